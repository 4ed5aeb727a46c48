"""MLX."""

from __future__ import annotations

import os
import re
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


def platform_name() -> str:
    kind = platform_of(None)
    return "cuda" if kind == "gpu" and hasattr(xp, "cuda") and xp.cuda.is_available() else kind


def devices() -> list[str]:
    count = xp.device_count(xp.default_device().type) if hasattr(xp, "device_count") else 1
    return [f"{platform_name()}:{n}" for n in range(count)]


def matmul_precision() -> str:
    """CUDA and Apple's GPUs from the 17th generation on (M5) have TF32, which MLX uses by default."""
    if platform_name() == "cpu" or os.environ.get("MLX_ENABLE_TF32") == "0":
        return "float32"
    if platform_name() == "cuda":
        return "tf32"
    architecture = getattr(xp, "device_info", None) or xp.metal.device_info
    generation = re.search(r"_g(\d+)", str(architecture()["architecture"]))
    return "tf32" if generation and int(generation[1]) >= 17 else "float32"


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
