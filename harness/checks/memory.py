"""The memory check: reads what a call needs at each rung of a ladder, and judges the readings together.

Each signature climbs from 2,048 elements to the profile's top size, in shorter strides once it needs 1 MiB,
and stops at the first fault. So quadratic growth is reported at tens of megabytes, and not when it fills the
machine. A fault has to recur in a new worker. Its cause is one of these:

- `use`, if over two steps in a row memory grows by a power of the size that is 0.4 above what the spec's
  `memory` allows. It has to reach 8 MiB (256 KiB by analysis) and, unless the spec says `constant`, four
  times the data. Growing as the result does is allowed.
- `use` too, if memory is above 8 MiB, and above 16 times the inputs, the result and NumPy's own temporary
  memory together.
- `part` or `gradient`: either of those, but against the whole or the function in place of NumPy, and only if
  that does not share the fault.
- `compile time`, if outside eager mode a compile takes over 0.5 s and four times the ladder's quickest, and
  grows faster than the square root of the size. Ops with `cost: unrolled` are exempt.

Under this check, `grad` is the reverse-mode gradient of half the squared norm of the result.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from harness.checks import memory_text
from harness.checks.base import Check, Unmeasured
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.finding import Failure, Finding, Kind, Measure, Series, Verdict
from harness.core.outcome import Returned
from harness.generate.arrays import expand_all
from harness.generate.programs import program_call
from harness.isolation.sandbox import Sandbox
from harness.known.entries import Entries
from harness.oracle import growth
from harness.oracle.evidence import Evidence, Undecided
from harness.oracle.growth import Reading
from harness.spec.backend import Backend
from harness.spec.op import OpSpec, ProgramSpec


@dataclass(frozen=True)
class Rung:
    """One size of a ladder, and the memory that the call needed there."""

    case: Case
    reading: Reading


class MemoryCheck(Check):
    """Fails a call that needs far more memory than its inputs and results account for."""

    def __init__(
        self, spec: OpSpec, backend: Backend, entries: Entries, sandbox: Sandbox, reference: Sandbox
    ) -> None:
        super().__init__(spec, backend, entries, sandbox)
        self._reference = reference
        self._readings: dict[str, Reading] = {}
        self._references: dict[str, int | None] = {}

    def _judge(self, case: Case, arrays: Sequence[Array], expecting: Kind | None) -> Verdict:
        """One case alone can fail only by not returning."""
        self._read(case, arrays, expecting)
        return Verdict("pass")

    def _read(self, case: Case, arrays: Sequence[Array], expecting: Kind | None = None) -> Reading:
        measured = self._measurements(case, arrays, self._run(case, arrays, expecting))
        if measured.get("is_hidden"):
            self.sandbox.restart()
            measured = self._measurements(case, arrays, self._run(case, arrays, expecting))
        reading = self._readings[repr(case)] = Reading(
            case.size,
            measured["temporary"],
            measured["result"] + sum(array.nbytes for array in arrays),
            measured["result"],
            measured["source"],
            measured.get("compile_seconds", 0.0),
        )
        return reading

    def reading(self, case: Case) -> Reading:
        """Raises Unmeasured."""
        return self._readings.get(repr(case)) or self._read(case, expand_all(case))

    def forget(self) -> None:
        """Take every further reading anew, in a new worker."""
        self._readings.clear()
        self.sandbox.restart()

    def replay(self, finding: Finding) -> Verdict:
        verdict, measure = super().replay(finding), finding.failure.measure
        if verdict.name != "pass" or measure is None:
            return verdict
        value = getattr(self.reading(finding.case), measure.gauge)
        if value <= measure.allowance:
            return verdict
        detail = memory_text.over(measure.gauge, value, measure.allowance)
        failure = replace(finding.failure, detail=detail, measure=replace(measure, value=value))
        return Verdict("fail", failures=(failure,))

    def is_suspect(self, rungs: Sequence[Rung]) -> bool:
        """Whether the top rung is worth a closer look, with rungs just below it."""
        readings, spec = [rung.reading for rung in rungs], self.spec
        top = readings[-1]
        steep = len(readings) < 2 or growth.is_steep(readings[-2], top, spec.memory)
        return (
            (steep and growth.is_notable(top, spec.memory))
            or self.is_vast(rungs[-1])
            or (spec.cost != "unrolled" and growth.is_slow(readings))
        )

    def judge(self, rungs: Sequence[Rung]) -> Verdict:
        """The verdict on the top rung, given those below it."""
        readings, case = [rung.reading for rung in rungs], rungs[-1].case
        top = readings[-1]
        if growth.too_steep(readings, self.spec.memory) or self.is_vast(rungs[-1]):
            failure = self._too_much(rungs)
        elif self.spec.cost != "unrolled" and growth.compile_time_grows(readings):
            series = Series("compile seconds", tuple((r.size, r.compile_seconds) for r in readings))
            measure = Measure("compile_seconds", top.compile_seconds, top.compile_seconds / 2, (series,))
            failure = Failure(
                "memory", "compile time", memory_text.slow(self.spec, readings), measure=measure
            )
        else:
            return Verdict("pass")
        return self._measured_too_much(case, expand_all(case), failure, top)

    def _counterpart(self, case: Case) -> tuple[str, Reading] | None:
        """For a gradient, its function's reading; for a part, that of the whole."""
        program = self.spec.program if isinstance(self.spec, ProgramSpec) else None
        if case.derivative:
            cause, other = "gradient", case.primal
        elif case.probe == "part":
            cause, other = "part", replace(case, probe="memory")
        elif program and program.whole:
            cause, other = "part", replace(case, calls=(program_call(program.whole, case.call.args),))
        else:
            return None
        try:
            return cause, self.reading(other)
        except Unmeasured:
            return None

    def is_vast(self, rung: Rung) -> bool:
        reading = rung.reading
        if reading.temporary <= growth.ceiling(reading.data):
            return False
        if counterpart := self._counterpart(rung.case):
            return reading.temporary > growth.ceiling(max(reading.data, counterpart[1].total))
        reference = self._reference_need(rung.case)
        return reference is not None and reading.temporary > growth.ceiling(reading.data + reference)

    def _reference_need(self, case: Case) -> int | None:
        """NumPy's temporary bytes; None if it cannot make the call within the backend's own limits."""
        if repr(case) not in self._references:
            lane, arrays = case.lane(0, expand_all(case))
            try:
                if isinstance(self.spec, ProgramSpec):
                    result = self._ask_reference(lane, arrays)
                else:
                    result = Evidence(self.spec, self.backend, lane, arrays, self._ask_reference).native
                self._references[repr(case)] = result.measurements["temporary"] * case.lanes
            except Undecided:
                self._references[repr(case)] = None
        return self._references[repr(case)]

    def _ask_reference(self, case: Case, arrays: Sequence[Array]) -> Returned:
        if isinstance(self.spec, ProgramSpec) and self.spec.program.library == "jax":
            raise Undecided("NumPy cannot run it")
        plain, target = replace(case.plain, probe="memory"), self.backend.target
        outcome = self._reference.run(plain, arrays, timeout=target.timeout, headroom=target.memory_limit)
        if not isinstance(outcome, Returned):
            raise Undecided("NumPy does not return")
        return outcome

    def _too_much(self, rungs: Sequence[Rung]) -> Failure:
        readings, case = [rung.reading for rung in rungs], rungs[-1].case
        top, counterpart = readings[-1], self._counterpart(case)
        cause, other = counterpart or ("use", None)
        if other and top.temporary <= growth.ceiling(other.temporary) and other.temporary > other.noise:
            # It only inherits the fault of its function, or of the whole.
            cause, other = "use", None
        reference = None if counterpart else self._reference_need(case)
        limit = self.backend.target.memory_limit
        series = (
            Series("temporary bytes", tuple((r.size, r.temporary) for r in readings)),
            Series("data bytes", tuple((r.size, r.data) for r in readings)),
        )
        detail = memory_text.too_much(self.spec, readings, limit, cause, other, reference)
        return Failure("memory", cause, detail, measure=bounded(Measure("temporary", 0, 0, series), top))


def bounded(measure: Measure, reading: Reading) -> Measure:
    """The measure at a failing rung. Its allowance leaves room for noise on either side."""
    allowance = min(reading.temporary / 2, growth.ceiling(reading.data))
    return replace(measure, value=reading.temporary, allowance=allowance)
