"""MLX."""

from __future__ import annotations

from typing import Any

import mlx.core as xp
import numpy as np

NAME = "mlx"
UNSUPPORTED = (
    r"incompatible function arguments|NYI|[Nn]ot (yet )?support|[Uu]nsupported|types are supported"
    r"|must (have type|promote to)|Invalid (padding mode|type tuple)|the given type yet|should not be `None`"
    r"|Cannot vmap"
)


def start(platform: str, config: dict[str, Any]) -> None:
    if platform:
        xp.set_default_device(xp.Device(getattr(xp, platform)))


def platform_of(array: Any) -> str:
    """Memory is unified, so the device is that of the stream that computes."""
    return str(xp.default_device().type.name)


def dtype(name: str) -> Any:
    return getattr(xp, "bool_" if name == "bool" else name)


def put(array: Any) -> Any:
    # Without a dtype, float64 would become float32.
    return xp.array(array, dtype(array.dtype.name))


def get(array: Any) -> Any:
    # An error in a lazy computation aborts the process if it is NumPy that asks for the buffer.
    xp.eval(array)
    if array.dtype != xp.bfloat16:
        return np.array(array)
    import ml_dtypes

    return np.array(array.view(xp.uint16)).view(ml_dtypes.bfloat16)


def jit(f: Any) -> Any:
    return xp.compile(f)


def vmap(f: Any, axes: tuple[int | None, ...]) -> Any:
    return xp.vmap(f, axes)


def vjp(f: Any, primals: list[Any], cotangents: list[Any]) -> Any:
    return xp.vjp(f, primals, cotangents)[1]


def jvp(f: Any, primals: list[Any], tangents: list[Any]) -> Any:
    return xp.jvp(f, primals, tangents)[1]
