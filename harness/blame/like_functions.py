"""Plans the jobs of `harness run --like` that run a program's compiled functions whole."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from harness.blame.cases import bare_spec
from harness.blame.cut import whole_of
from harness.blame.heard import FunctionRun, function_run
from harness.blame.module_file import ModuleFile
from harness.blame.script import Script
from harness.blame.steps import Equations
from harness.core import dtypes
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import UsageError
from harness.core.text import count
from harness.execution.sandboxes import Sandboxes
from harness.generate.build import Space
from harness.generate.modules import stored
from harness.plan.job import ModuleJob
from harness.plan.planner import Selection
from harness.spec.backend import Backend
from harness.spec.stock import lowers_as_stock, stock_jax_for

# Of a module's runs, the first and the latest are kept.
_KEPT_RUNS = 2
# The size of a program's arrays is its own affair.
_ANY_SIZE = 2**62


@dataclass
class FunctionPlanner:
    """Listens to a script as it runs on stock JAX."""

    # By a module's text.
    runs: dict[str, list[FunctionRun]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    _unjudged: dict[tuple[str, str], FunctionRun] = field(default_factory=dict)
    # By the place that runs them.
    _equations: dict[str, Case] = field(default_factory=dict)

    @staticmethod
    def hears(backends: Sequence[Backend]) -> tuple[str, ...]:
        compilers = [each for each in backends if each.takes_stablehlo]
        return ("module",) * bool(compilers) + ("equations",) * (not all(map(lowers_as_stock, compilers)))

    def hear(self, header: dict[str, Any], arrays: list[Array]) -> bool:
        if header["kind"] == "module":
            self._keep(function_run(header, arrays))
        elif whole := whole_of(program := Equations.of(header, arrays)):
            case, values = whole
            inputs = (replace(stored(a), name=data.name) for data, a in zip(case.inputs, values, strict=True))
            self._equations[program.place] = replace(case, inputs=tuple(inputs))
        return False

    def read(self, script: Script, backends: Sequence[Backend], seed: int) -> None:
        for backend in (each for each in backends if not each.takes_stablehlo):
            raise UsageError(
                f"--like: {script.program} cannot run on {backend.name}, which takes no StableHLO"
            )
        with contextlib.closing(Sandboxes()) as sandboxes:
            parser = sandboxes.of((stock_jax_for(backends[0]) or backends[0]).target)
            for run in ModuleFile(script).runs(parser, seed):
                self._keep(run)

    def _keep(self, run: FunctionRun) -> None:
        if run.sent is None:
            self._unjudged[run.op, run.place] = run
        else:
            self.runs[run.sent.text][_KEPT_RUNS - 1 :] = [replace(run, results=())]

    def jobs(self, selection: Selection, backend: Backend, reference: Backend | None) -> Iterator[ModuleJob]:
        """One for each module. A run whose flags choose among ops, dtypes or modes has none."""
        if not backend.takes_stablehlo or "values" not in selection.checks:
            return
        if selection.patterns or selection.dtypes or selection.modes or selection.max_size:
            self.notes.append(f"The flags leave out {count(len(self.runs), 'compiled function')}.")
            return
        has_eager = "eager" in backend.modes
        self.gaps += [
            f"{run.op} at {run.place} was not judged on {backend.name}: {run.obstacle}."
            for run in self._unjudged.values()
            if has_eager or not run.is_eager
        ]
        due = (runs for runs in self.runs.values() if has_eager or not all(run.is_eager for run in runs))
        # The script's own functions come first, from the largest.
        ordered = sorted(
            due, key=lambda runs: (runs[0].is_eager, -len(runs[0].sent.text if runs[0].sent else ""))
        )
        for number, runs in enumerate(ordered, 1):
            op, case = runs[0].op, self._equations.get(runs[0].place)
            yield ModuleJob(
                f"{backend.name}/{op}/{number}",
                backend,
                {op: Space(bare_spec(op), dtypes.ALL, ("jit",), _ANY_SIZE, _ANY_SIZE, "jax")},
                {},
                reference=reference,
                modules=tuple(run.sent for run in runs if run.sent),
                as_equations=(replace(case, op=op),) if case and not runs[0].is_eager else (),
            )
