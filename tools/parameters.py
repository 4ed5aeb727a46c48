"""python -m tools.parameters > specs/jax/parameters.tsv

Lists the computations of the installed jax.numpy, with their parameters. `harness list` reads that file,
because the harness's own process imports no backend.
"""

import inspect
from collections.abc import Iterator
from typing import Any

import jax.numpy as jnp
import numpy as np

# NumPy's namesakes that compute nothing on a device.
_NOT_COMPUTATIONS = {
    *("array_repr", "array_str", "get_printoptions", "printoptions", "set_printoptions"),
    *("can_cast", "isdtype", "issubdtype", "promote_types", "result_type", "finfo", "iinfo"),
    *("broadcast_shapes", "einsum_path", "iscomplexobj", "isrealobj", "isscalar", "iterable"),
    *("ndim", "shape", "size", "frompyfunc", "vectorize"),
    *("from_dlpack", "frombuffer", "fromfile", "fromiter", "fromstring", "load", "save", "savez"),
}


def _functions() -> Iterator[tuple[str, Any]]:
    for prefix, theirs, ours in (
        ("", jnp, np),
        ("linalg.", jnp.linalg, np.linalg),
        ("fft.", jnp.fft, np.fft),
    ):
        for name in dir(theirs):
            namesake = getattr(ours, name, None)
            is_function = callable(namesake) and not isinstance(namesake, type) and not name.startswith("_")
            if is_function and prefix + name not in _NOT_COMPUTATIONS:
                yield prefix + name, getattr(theirs, name)


def _parameters(function: Any) -> list[str]:
    if isinstance(function, jnp.ufunc):
        return ["x1", "x2"][: function.nin]
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [stars.get(p.kind, "") + name for name, p in inspect.signature(function).parameters.items()]  # type: ignore[call-overload]


def computations() -> dict[str, list[str]]:
    found = {name: _parameters(function) for name, function in _functions()}
    updates = jnp.zeros(1).at[0]
    for method in dir(updates):
        if not method.startswith("_") and inspect.ismethod(function := getattr(updates, method)):
            found[f"at.{method}"] = ["a", "key", *_parameters(function)]
    return dict(sorted((found | {"getitem": ["a", "key"]}).items()))


if __name__ == "__main__":
    for op, names in computations().items():
        print(op, *names, sep="\t")
