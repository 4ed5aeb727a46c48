"""Finds out by trial which dtypes, modes and checks a backend has."""

from dataclasses import replace

from harness.checks.errors import lacking
from harness.core.case import Call, Case, Data, Derivative
from harness.core.dtypes import ALL
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.probes import CHECK_OF
from harness.core.text import one_line
from harness.generate.arrays import expand_all
from harness.isolation.sandbox import Sandbox
from harness.spec.backend import Backend


def _case(expression: str, dtype: str, mode: str = "eager", probe: str = "values") -> Case:
    lanes = {"lanes": 2, "lane_axis": 0} if mode == "vmap" else {}
    call = Call("trial", {"x": {"input": 0}}, 1, source=f"def trial(x):\n    return {expression}")
    derivative = Derivative("reverse", (0,)) if mode == "grad" else None
    data = Data("x", (2,), dtype, **lanes)  # type: ignore[arg-type]
    return Case(expression, dtype, mode, (data,), (call,), derivative=derivative, probe=probe)


def _trouble(outcome: Outcome) -> str:
    if isinstance(outcome, Died):
        return outcome.detail
    return one_line(f"{outcome.types[0]}: {outcome.message}") if isinstance(outcome, Raised) else ""


def surveyed(backend: Backend, sandbox: Sandbox) -> Backend:
    """What crashes on trial is kept, so that the run makes a finding of it."""
    lacks, troubles = dict(backend.lacks), {}

    def attempt(name: str, case: Case, **settings: bool) -> Outcome:
        outcome = sandbox.run(case, expand_all(case), **settings)
        if isinstance(outcome, Raised) and (reason := lacking(backend, case, outcome)):
            lacks[name] = reason
        elif trouble := _trouble(outcome):
            troubles[name] = trouble
        return outcome

    # Where there is no eager mode, it is the compiler that has to take the dtype.
    plainest = "jit" if "eager" not in backend.modes and "jit" in backend.modes else "eager"
    for dtype in (dtype for dtype in ALL if dtype not in lacks and dtype in backend.dtypes):
        outcome = attempt(dtype, _case("x", dtype, plainest))
        if isinstance(outcome, Raised) and dtype in troubles:
            lacks[dtype] = troubles.pop(dtype)
        elif isinstance(outcome, Returned) and (got := [a.dtype.name for a in outcome.arrays]) != [dtype]:
            lacks[dtype] = f"it comes back as {', '.join(got) or outcome.form}"
    dtypes = tuple(dtype for dtype in backend.dtypes if dtype not in lacks)
    for mode in backend.modes if "float32" in dtypes else ():
        attempt(mode, _case("x + x", "float32", mode))
    for probe in (probe for probe in CHECK_OF if probe != "values"):
        attempt(probe, _case("x", "float32", probe=probe), survey=True)
    sandbox.restart()
    modes = tuple(mode for mode in backend.modes if mode not in lacks)
    return replace(backend, dtypes=dtypes, modes=modes, lacks=lacks, troubles=troubles)
