"""Puts the memory check's readings into words."""

from collections.abc import Callable, Sequence

from harness.core.units import format_bytes, format_memory
from harness.oracle import growth
from harness.oracle.growth import Reading
from harness.spec.op import OpSpec

_SHOWN = 4


def _unit(spec: OpSpec) -> str:
    return spec.unit


def _ladder(spec: OpSpec, readings: Sequence[Reading], text: Callable[[Reading], str]) -> str:
    steps = ", ".join(f"{text(reading)} at {reading.size:,}" for reading in readings[-_SHOWN:])
    return f"{steps} {_unit(spec)}" if _unit(spec).endswith("s") else f"{steps} ({_unit(spec)})"


def slow(spec: OpSpec, readings: Sequence[Reading]) -> str:
    return f"compile time grows with size: {_ladder(spec, readings, lambda r: f'{r.compile_seconds:.2g} s')}"


def over(gauge: str, value: float, allowance: float) -> str:
    if gauge == "compile_seconds":
        return f"compiling takes {value:.2g} s, where {allowance:.2g} s would pass"
    return f"it needs {format_bytes(value)} of temporary memory, where {format_bytes(allowance)} would pass"


def _trend(spec: OpSpec, readings: Sequence[Reading]) -> str:
    measurable = [reading for reading in readings[-3:] if reading.temporary > reading.noise]
    if len(measurable) < 2:
        return "is far above the data's size"
    low, top = measurable[0], measurable[-1]
    power = growth.exponent(low, top)
    if abs(power - 1) < 0.05:
        each = (top.temporary - low.temporary) / (top.size - low.size)
        text = f"grows by {format_bytes(each)} per {_unit(spec).removesuffix('s')}"
    else:
        text = f"grows as {_unit(spec)}**{power:.2f}"
    return f"{text}, where the spec allows {spec.memory}" if growth.is_steep(low, top, spec.memory) else text


def too_much(
    spec: OpSpec,
    readings: Sequence[Reading],
    limit: int,
    cause: str,
    counterpart: Reading | None,
    reference: int | None,
) -> str:
    top = readings[-1]
    subject = {"use": "temporary memory", "gradient": "the gradient's memory", "part": "a part's memory"}[
        cause
    ]
    amounts = _ladder(spec, readings, lambda reading: format_bytes(reading.temporary))
    parts = [f"{subject} {_trend(spec, readings)}: {amounts}, by {top.source}"]
    if counterpart:
        other = "its function" if cause == "gradient" else "the whole"
        parts.append(f"{other} needs {format_bytes(counterpart.temporary)} there")
    else:
        numpy = "" if reference is None else f", and NumPy needs {format_bytes(reference)}"
        parts.append(f"inputs and result take {format_bytes(top.data)} there{numpy}")
    if len(readings) > 1 and (size := growth.size_at(readings, limit)):
        parts.append(f"the limit of {format_memory(limit)} is reached at about {float(f'{size:.2g}'):,.0f}")
    return "; ".join(parts)
