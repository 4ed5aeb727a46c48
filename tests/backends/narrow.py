"""NumPy, but for the dtypes in NARROW: a JSON mapping from each to what making an array of it does."""

import json
import os

import numpy as np

_effects = json.loads(os.environ["NARROW"])


def asarray(a, *args, **options):
    result = np.asarray(a, *args, **options)
    effect = _effects.get(result.dtype.name, result.dtype.name)
    if effect == "aborts":
        os.abort()
    if " " in effect:
        raise RuntimeError(effect)
    return result.astype(effect, copy=False)


def __getattr__(name):
    return getattr(np, name)
