"""`lax.fft`, over up to three last axes. The functions of `fft` give it all else that it can be asked."""

import math
from typing import Any

import numpy as np

from harness.authoring import Array, Context, Pick, Shape, Site, dtypes


def kind(context: Context, name: str, pick: Pick) -> str:
    return pick.one(["FFT", "IFFT"]) if dtypes.is_complex(context.dtype) else "RFFT"


def lengths(context: Context, name: str, pick: Pick) -> Shape:
    return context.shape[-pick.one([1, 2, 3]) :]


def fft(x: Array, fft_type: str, fft_lengths: Shape) -> Any:
    transforms: dict[str, Any] = {"FFT": np.fft.fftn, "IFFT": np.fft.ifftn, "RFFT": np.fft.rfftn}
    return transforms[fft_type](x, axes=range(-len(fft_lengths), 0))


def bound(site: Site) -> Any:
    """Each pass rounds every element, so the error is a share of the whole transform's length."""
    sides = site.evidence.args["fft_lengths"]
    length = np.sqrt(2 * (abs(site.truth) ** 2).sum(tuple(range(-len(sides), 0)), keepdims=True))
    return site.eps * (4 + 2 * math.log2(math.prod(sides))) * length + math.prod(sides) * site.underflow
