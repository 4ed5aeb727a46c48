"""What the charts of resource findings and of history show. `scripts/charts.js` draws them."""

import itertools
import math
import statistics
from collections.abc import Sequence
from typing import Any

from harness.core.finding import STATUSES, Finding, Measure
from harness.core.units import format_bytes, format_memory
from harness.oracle.growth import EXPONENTS
from harness.oracle.trends import slope, slowdown
from harness.report.history import Night
from harness.store.run import Run

Chart = dict[str, Any]
Points = Sequence[tuple[float, float]]
_COUNTED = ("device buffers", "Python objects")


def _line(name: str, role: str, points: Sequence[tuple[Any, float]]) -> dict[str, Any]:
    """`role` says how it is drawn."""
    return {"name": name, "role": role, "points": points}


def _axis(label: str, scale: str = "linear", unit: str = "") -> dict[str, str]:
    return {"label": label, "scale": scale, "unit": unit}


def _chart(title: str, caption: str, x: dict[str, str], y: dict[str, str], lines: list[Any]) -> Chart:
    return {
        "title": title,
        "caption": caption,
        "x": x,
        "y": y,
        "lines": [*filter(lambda n: n["points"], lines)],
    }


def _positive(points: Points) -> Points:
    """Those that log axes can show."""
    return [(x, y) for x, y in points if x > 0 and y > 0]


def _power(points: Points) -> str:
    """The slope on log axes, of the last readings: the check judges by those."""
    logs = {math.log(x): math.log(y) for x, y in points[-3:]}
    return f"The slope of the last readings is {slope([*logs.items()]):.2f}. " if len(logs) > 1 else ""


def _allowed(used: Points, data: dict[float, float], growth: str) -> Points:
    """From the first reading, as steeply as the spec allows, or as the data grows if that is more."""
    line = list(used[:1])
    for (low, _), (high, _) in itertools.pairwise(used):
        factor = (high / low) ** EXPONENTS[growth]
        if growth != "constant" and data.get(low):
            factor = max(factor, data[high] / data[low])
        line.append((high, line[-1][1] * factor))
    return line


def _memory(run: Run, finding: Finding, measure: Measure, size: dict[str, str]) -> Chart:
    readings = {series.label: series.points for series in measure.series}
    used, data = _positive(measure.series[0].points), readings.get("data bytes", ())
    limit, spec = run.backends[finding.backend].target.memory_limit, run.specs.get(finding.case.op)
    lines = [
        _line("temporary memory", "measured", used),
        _line("inputs and result", "other", _positive(data)),
    ]
    if spec:
        lines.append(
            _line(f"allowed growth ({spec.memory})", "allowed", _allowed(used, dict(data), spec.memory))
        )
    lines += [
        _line(f"limit ({format_memory(limit)})", "limit", [(x, limit) for x, _ in used]),
        _line("what the reproducer allows", "target", _positive([(finding.case.size, measure.allowance)])),
    ]
    caption = f"{_power(used)}Both axes are logarithmic, so a reading of zero is left out."
    return _chart("Memory against size", caption, size, _axis("memory", "log", "B"), lines)


def _compile_time(finding: Finding, measure: Measure, size: dict[str, str]) -> Chart:
    times = _positive(measure.series[0].points)
    lines = [
        _line("compile time", "measured", times),
        _line("what the reproducer allows", "target", _positive([(finding.case.size, measure.allowance)])),
    ]
    caption = f"{_power(times)}A compile should take as long at any size, which is a slope of 0."
    return _chart("Compile time against size", caption, size, _axis("time", "log", "s"), lines)


def _leak(label: str, points: Points, noun: str) -> Chart:
    points = [(x, y - points[0][1]) for x, y in points]
    rate = slope(points)
    start = statistics.median(y - rate * x for x, y in points)
    amount = f"{rate:.3g}" if label in _COUNTED else format_bytes(rate)
    lines = [
        _line(label, "measured", points),
        _line(f"slope: {amount} per {noun}", "fit", [(x, start + rate * x) for x, _ in points]),
    ]
    caption = f"The slope is {amount} per {noun}: the median of the slopes between any two readings."
    gain = _axis("gain since the first reading", unit="" if label in _COUNTED else "B")
    return _chart(f"Growth of {label}", caption, _axis(f"{noun}s"), gain, lines)


def _slowdown(measure: Measure) -> list[Chart]:
    aged, fresh = (series.points for series in measure.series)
    times = [_line("aged worker", "within", aged), _line("fresh worker", "control", fresh)]
    pairs = [(slow, quick) for (_, slow), (_, quick) in zip(aged, fresh, strict=True)]
    gaps = [(turn, 100 * (slow / quick - 1)) for turn, (slow, quick) in enumerate(pairs)]
    gap, ends = slowdown(pairs).estimate, (0, len(pairs) - 1)
    lines = [
        _line("each turn", "within", gaps),
        _line(f"typical: {gap:.1%}", "fit", [(turn, 100 * gap) for turn in ends]),
        _line("no slowdown", "level", [(turn, 0) for turn in ends]),
    ]
    slope_text = f"The slope is {measure.value:.1%} per 100 compiles: the typical gap, over the worker's age."
    turns = "An aged worker and a fresh one take turns, so that the machine's load slows both."
    return [
        _chart("How much slower an aged worker compiles", slope_text, _axis("turn"), _axis("gap (%)"), lines),
        _chart("Compile times", turns, _axis("turn"), _axis("time", unit="s"), times),
    ]


def resources(run: Run, finding: Finding) -> list[Chart]:
    measure, spec = finding.failure.measure, run.specs.get(finding.case.op)
    if measure is None or not measure.series:
        return []
    if measure.gauge == "slowdown":
        return _slowdown(measure)
    if finding.failure.kind == "leak":
        noun = "compile" if finding.case.probe == "recompiles" else "call"
        return [_leak(series.label, series.points, noun) for series in measure.series]
    size = _axis(spec.unit if spec else "elements", "log")
    if measure.gauge == "compile_seconds":
        return [_compile_time(finding, measure, size)]
    return [_memory(run, finding, measure, size)]


def trend(nights: Sequence[Night]) -> Chart:
    labels = [f"{number}: {night.started:%b %d}" for number, night in enumerate(nights, 1)]
    lines = [
        _line(
            status,
            status,
            [(label, night.count(status)) for label, night in zip(labels, nights, strict=True)],
        )
        for status in STATUSES
    ]
    caption = "A run that was incomplete, or had other ops, may have fewer findings for that reason alone."
    return _chart("Findings by run", caption, _axis("run", "category"), _axis("findings", "count"), lines)
