"""PyTorch, through array-api-compat: its own functions share NumPy's names, but often not their meaning."""

from __future__ import annotations

from typing import Any

import array_api_compat.torch as xp  # noqa: F401
import numpy as np
import torch
import torch._dynamo

NAME = "torch"
API = "array-api"
# Outside the standard, but NumPy's in meaning.
BEYOND_THE_STANDARD = (
    "absolute angle arccos arccosh arcsin arcsinh arctan arctan2 arctanh bitwise_not deg2rad exp2 fmax fmin "
    "fmod frexp gcd heaviside i0 inner isneginf isposinf isreal kron lcm logaddexp2 nan_to_num nanmean "
    "nansum rad2deg ravel sinc true_divide"
)
# torch.compile quotes the error that it met below a heading of its own.
UNSUPPORTED = (
    r"not supported|(do|does)( not|n't) (support|handle types)|[Uu]nsupported|cannot be traced into"
    r"|[Nn]ot (yet )?implemented|only supports?\b|unexpected keyword argument"
)
OPTIONS = {"backend": "aot_eager"}


def start(platform: str, config: dict[str, Any]) -> None:
    """`config` is for torch.compile."""
    torch.set_default_device(platform or "cpu")
    OPTIONS.update(config)


def platform_of(array: Any) -> str:
    return str(array.device.type)


def devices() -> list[str]:
    kind = torch.empty(0).device.type
    return [kind] if kind == "cpu" else [f"{kind}:{n}" for n in range(getattr(torch, kind).device_count())]


def matmul_precision() -> str:
    return "tf32" if torch.empty(0).is_cuda and torch.backends.cuda.matmul.allow_tf32 else "float32"


def dtype(name: str) -> Any:
    return getattr(torch, name)


def put(array: Any) -> Any:
    if array.dtype.name == "bfloat16":
        return torch.tensor(array.view(np.int16)).view(torch.bfloat16)
    return torch.tensor(array)


def get(array: Any) -> Any:
    if array.dtype != torch.bfloat16:
        return array.numpy(force=True)
    import ml_dtypes

    return array.detach().view(torch.int16).numpy(force=True).view(ml_dtypes.bfloat16)


def jit(f: Any) -> Any:
    # After a few compiles of one function, or at a break in the graph, torch would run it eagerly.
    torch.compiler.reset()
    return torch.compile(f, fullgraph=True, dynamic=False, **OPTIONS)


def vmap(f: Any, axes: tuple[int | None, ...]) -> Any:
    return torch.func.vmap(f, axes)


def vjp(f: Any, primals: list[Any], cotangents: list[Any]) -> Any:
    return torch.func.vjp(f, *primals)[1](cotangents)


def jvp(f: Any, primals: list[Any], tangents: list[Any]) -> Any:
    return torch.func.jvp(f, tuple(primals), tuple(tangents))[1]
