"""The leak check: repeats a call, or a compile, and watches what the worker keeps and how long it takes.

After 16 repeats to warm up, nine readings are taken of each gauge, and a Theil-Sen slope is fitted. The
gauges:

- `heap`: the bytes in use by `malloc`, on glibc 2.33 or later.
- `Python objects`, and `resident memory`, which without /proc is its peak.
- `device buffers`: JAX's live arrays. `device memory`, on a device that keeps statistics.
- `allocations`: the peak of Python's and NumPy's during one compile, and `recompiles`. These are read only
  before and after, as tracing leaves memory behind.

Under load, a slope of compile time against age is mostly noise. So the aged worker takes turns with a fresh
one, 40 to 200 times, and the ratios get a signed-rank interval. A slowdown of over 2% whose interval is above
1% is reported if it recurs between two new workers. If the interval never narrows enough, the case is
`undecided`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from harness.checks.base import Check
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import RunError
from harness.core.finding import Failure, Kind, Measure, Series, Verdict
from harness.core.outcome import Returned
from harness.core.units import format_bytes
from harness.isolation.sandbox import Sandbox
from harness.known.entries import Entries
from harness.oracle.trends import slope, slowdown
from harness.spec.backend import Backend
from harness.spec.op import OpSpec

WARM_UP = 16
SAMPLES = 8
# Growth counts as a leak only if it lasts this long, so that a cache of 4,096 or 1,024 entries has filled.
_HORIZON = {"calls": 12_000, "recompiles": 1_280}
# A fast leak is followed only until it holds this much, or a quarter of the memory limit.
_ROOM = 512 * 2**20
# The smallest slowdown of an aged worker that is reported. Two equal workers differ by less.
_LEAST_SLOWDOWN = 0.02
_PAIRS_A_ROUND = 40
_MOST_ROUNDS = 5
# Most telling first. Resident memory comes last, as it moves by whole pages and with fragmentation.
_GAUGES = ("device memory", "heap", "device buffers", "Python objects", "resident memory")
_COUNTS = ("device buffers", "Python objects")
_NOUNS = {"calls": "call", "recompiles": "compile"}

Points = list[tuple[float, float]]


@dataclass(frozen=True)
class LeakRepeats:
    """How many repeats are watched. That sets the smallest leak and slowdown that can be told from noise."""

    patience: int = 1

    @property
    def calls(self) -> int:
        return 192 * self.patience

    @property
    def recompiles(self) -> int:
        return 256 * self.patience

    def repeats(self, probe: str) -> int:
        return self.calls if probe == "calls" else self.recompiles

    def least(self, probe: str, gauge: str) -> float:
        """The smallest growth of a gauge, per repeat, that is a leak."""
        # With each compile, stock JAX's heap and resident memory creep by up to 2 kB.
        exact = 192_000 / self.calls if probe == "calls" else 4000
        return {
            "device buffers": 8 / self.repeats(probe),
            "Python objects": exact / 64,
            "resident memory": exact * (8 if probe == "calls" else 2),
        }.get(gauge, exact)

    @property
    def sensitivity(self) -> str:
        call, compile_ = (format_bytes(self.least(probe, "heap")) for probe in ("calls", "recompiles"))
        percent = _LEAST_SLOWDOWN / self.recompiles * 10_000
        return f"{call} kept per call, {compile_} per compile, and {percent:.1g}% slower per 100 compiles"


class LeakCheck(Check):
    """Fails a call whose worker keeps more memory, or gets slower, with each repeat."""

    def __init__(
        self,
        spec: OpSpec,
        backend: Backend,
        entries: Entries,
        sandbox: Sandbox,
        twin: Sandbox,
        leak_repeats: LeakRepeats,
    ) -> None:
        super().__init__(spec, backend, entries, sandbox)
        self._twin = twin
        self._leak_repeats = leak_repeats
        # The probes under which this op's growth has been seen to last; other signatures need not show it.
        self._lasting: set[str] = set()

    def is_final(self, case: Case, failure: Failure) -> bool:
        # The case is the op's plainest, and each further try would cost hundreds of compiles.
        return failure.kind == "leak" and case.probe == "recompiles"

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        if case.probe == "recompiles" and case.probe not in self.backend.lacks:
            self.sandbox.restart()
        self._warm_up(self.sandbox, case, arrays, expecting)
        growing = self._growing(case, arrays, self._leak_repeats.repeats(case.probe))
        verdicts = [self._slowdown(case, arrays)] if case.probe == "recompiles" else []
        if growing and case.probe not in self._lasting:
            growing = self._confirmed(case, arrays, growing)
        if growing:
            self._lasting.add(case.probe)
            verdicts.append(self._leaking(case, arrays, growing))
        if failures := tuple(failure for verdict in verdicts for failure in verdict.failures):
            return Verdict("fail", failures=failures)
        return verdicts[0] if verdicts else Verdict("pass")

    def _repeat(self, sandbox: Sandbox, case: Case, arrays: Sequence[Array], times: int, reading: str) -> Any:
        """The `reading` after that many more repeats: held, seconds or allocations."""
        # The time limit is for one call, and the first has shown how long one takes.
        timeout = sandbox.timeout + 4 * times * self._slowest
        outcome = sandbox.run(case, arrays, timeout=timeout, times=times, reading=reading)
        return self._measurements(case, arrays, outcome)[reading]

    def _warm_up(
        self, sandbox: Sandbox, case: Case, arrays: Sequence[Array], expecting: Kind | None = None
    ) -> None:
        first = self._run(case, arrays, expecting) if sandbox is self.sandbox else sandbox.run(case, arrays)
        if isinstance(first, Returned):
            self._slowest = max(self._slowest, first.measurements["seconds"])
        self._measurements(case, arrays, first)
        self._repeat(sandbox, case, arrays, WARM_UP, "held")

    @property
    def _room(self) -> int:
        return min(_ROOM, self.backend.target.memory_limit // 4)

    def _growing(self, case: Case, arrays: Sequence[Array], repeats: int) -> dict[str, Points]:
        """The readings of each gauge that grows over that many more repeats."""
        step, samples = max(1, repeats // SAMPLES), []
        take = partial(self._repeat, self.sandbox, case, arrays)
        allocated = take(1, "allocations") if case.probe == "recompiles" else None
        for index in range(SAMPLES + 1):
            samples.append(take(step if index else 1, "held"))
            if index > 1 and samples[-1]["resident memory"] - samples[0]["resident memory"] > self._room:
                break
        readings = {
            gauge: [(float(index * step), float(held[gauge])) for index, held in enumerate(samples)]
            for gauge in _GAUGES
            if all(gauge in held for held in samples)
        }
        if allocated is not None:
            readings["allocations"] = [(0, allocated), (index * step, take(1, "allocations"))]
        return {
            g: points
            for g, points in readings.items()
            if slope(points) > self._leak_repeats.least(case.probe, g)
        }

    def _confirmed(
        self, case: Case, arrays: Sequence[Array], suspects: dict[str, Points]
    ) -> dict[str, Points]:
        """Those that keep growing in a new worker, window after window. A cache stops when it is full."""
        rate = max([1.0, *(slope(points) for gauge, points in suspects.items() if gauge not in _COUNTS)])
        horizon = min(_HORIZON[case.probe], self._room / rate)
        self.sandbox.restart()
        self._warm_up(self.sandbox, case, arrays)
        done, window = 0, min(self._leak_repeats.repeats(case.probe), max(SAMPLES, int(horizon) // 2))
        while suspects and done < horizon:
            suspects = {
                g: points for g, points in self._growing(case, arrays, window).items() if g in suspects
            }
            done += window
            window = max(window, int(min(done, horizon - done))) if case.probe == "calls" else window
        self.sandbox.restart()
        return suspects

    def _leaking(self, case: Case, arrays: Sequence[Array], growing: dict[str, Points]) -> Verdict:
        rates = {gauge: slope(points) for gauge, points in growing.items()}
        texts = [
            f"{rate:.3g} {gauge}" if gauge in _COUNTS else f"{format_bytes(rate)} of {gauge}"
            for gauge, rate in rates.items()
        ]
        gauge, noun = next(iter(rates)), _NOUNS[case.probe]
        series = tuple(Series(name, tuple(points)) for name, points in growing.items())
        measure = Measure(gauge, rates[gauge], rates[gauge] / 2, series)
        failure = Failure("leak", f"per {noun}", f"each {noun} adds {', '.join(texts)}", measure=measure)
        return self._measured_too_much(case, arrays, failure, rates)

    def _slowdown(self, case: Case, arrays: Sequence[Array]) -> Verdict:
        """The worker has aged. A failure has to recur between two new workers."""
        verdict = self._against_a_fresh_worker(case, arrays)
        if not verdict.failures:
            return verdict
        self.sandbox.restart()
        self._warm_up(self.sandbox, case, arrays)
        self._growing(case, arrays, self._leak_repeats.recompiles)
        return self._against_a_fresh_worker(case, arrays)

    def _against_a_fresh_worker(self, case: Case, arrays: Sequence[Array]) -> Verdict:
        """Load comes and goes, so a slope of time against age shows nothing. Taking turns cancels it."""
        age, pairs = self._leak_repeats.recompiles, list[tuple[float, float]]()
        if self.backend.is_exclusive:
            return Verdict(
                "undecided", "nothing leaks, but slowdown takes a `workers_per_device` of 2 or more"
            )
        try:
            self._twin.describe()
        except RunError:
            return Verdict(
                "undecided", "nothing leaks, but slowdown takes a second worker, which won't start"
            )
        try:
            self._warm_up(self._twin, case, arrays)
            for _ in range(_MOST_ROUNDS):
                pairs += [self._pair(case, arrays, turn) for turn in range(_PAIRS_A_ROUND)]
                found = slowdown(pairs)
                if found.estimate > _LEAST_SLOWDOWN and found.low > _LEAST_SLOWDOWN / 2:
                    break
                if found.estimate <= _LEAST_SLOWDOWN and found.high < 2 * _LEAST_SLOWDOWN:
                    return Verdict("pass")
            else:
                return Verdict("undecided", "nothing leaks, but the machine is too noisy to judge slowdown")
        finally:
            self._twin.restart()
        rate = found.estimate / age * 100
        series = tuple(
            Series(label, tuple(enumerate(times)))
            for label, times in zip(("aged seconds", "fresh seconds"), zip(*pairs, strict=True), strict=True)
        )
        detail = (
            f"compiling slows by {rate:.1%} per 100 compiles ({found.estimate:.1%} after {age}, "
            f"over {len(pairs)} turns with a fresh worker)"
        )
        failure = Failure("leak", "slowdown", detail, measure=Measure("slowdown", rate, rate / 2, series))
        return self._measured_too_much(case, arrays, failure, {"slowdown": rate})

    def _pair(self, case: Case, arrays: Sequence[Array], turn: int) -> tuple[float, float]:
        order = (self.sandbox, self._twin) if turn % 2 else (self._twin, self.sandbox)
        seconds = {each: self._repeat(each, case, arrays, 1, "seconds") for each in order}
        return seconds[self.sandbox], seconds[self._twin]
