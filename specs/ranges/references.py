"""NumPy's ranges, without the roundings and the dtypes that come from its use of Python floats."""

from typing import Any

import numpy as np


def arange(*limits: Any, dtype: Any = None) -> Any:
    plain = np.arange(*limits, dtype=dtype)
    if plain.dtype.kind in "iu":
        return plain
    start, _, step = (0, *limits, 1) if len(limits) == 1 else (*limits, 1)[:3]
    return start + step * np.arange(plain.size).astype(np.result_type(plain, np.longdouble))


def linspace(*args: Any, **options: Any) -> Any:
    result = np.linspace(*args, **options)
    return (result[0], np.asarray(result[1], result[0].dtype)) if options.get("retstep") else result
