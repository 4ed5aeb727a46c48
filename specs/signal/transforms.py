"""What the name and the arguments of a Fourier transform say about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Transform:
    """What one call of an FFT function transforms, with its defaults filled in."""

    axes: tuple[int, ...]
    # The length that the call gives for each of those, if it does.
    lengths: tuple[int, ...] | None
    is_inverse: bool
    # Whether the input is half of a Hermitian array, cut along the last of the axes.
    from_half: bool


def transform(op: str, rank: int, args: Mapping[str, Any]) -> Transform:
    name = op.removeprefix("fft.")
    if name.endswith("fft"):
        axes: Any = (-1 if args.get("axis") is None else args["axis"],)
        lengths = None if args.get("n") is None else (args["n"],)
    else:
        lengths = args.get("s")
        count = 2 if name.endswith("2") else len(lengths) if lengths else rank
        axes = args.get("axes") or range(-count, 0)
    return Transform(
        tuple(axis % rank for axis in axes), lengths, name.startswith("i"), name.startswith(("irfft", "hfft"))
    )
