"""Finds out by trial which dtypes, modes and checks a backend has."""

from collections.abc import Sequence
from dataclasses import replace

from harness.checks.errors import lacking, lacking_dtype
from harness.core.case import Call, Case, Data, Derivative
from harness.core.dtypes import ALL, DEFAULT, Array
from harness.core.errors import RunError
from harness.core.modes import BASIC_MODES, SHARDED, mode_info
from harness.core.outcome import Died, Outcome, Raised, Returned
from harness.core.probes import CHECK_OF
from harness.core.text import one_line
from harness.generate.arrays import expand_all
from harness.isolation.sandbox import Sandbox
from harness.plan.dtype_trials import SHAPE, plainest_mode
from harness.spec.backend import Backend

# A plugin can be a gigabyte, on a network's disk.
_READING_SECONDS = 600.0


def _case(expression: str, dtype: str, mode: str = "eager", probe: str = "values") -> Case:
    lanes = {"lanes": 2, "lane_axis": 0} if mode_info(mode).maps else {}
    call = Call("trial", {"x": {"input": 0}}, 1, source=f"def trial(x):\n    return {expression}")
    derivative = Derivative("reverse", (0,)) if mode_info(mode).differentiates else None
    data = Data("x", SHAPE, dtype, **lanes)  # type: ignore[arg-type]
    return Case(expression, dtype, mode, (data,), (call,), derivative=derivative, probe=probe)


def health_call(backend: Backend) -> tuple[Case, Sequence[Array]] | None:
    """One of the trials that it has passed."""
    mode = plainest_mode(backend)
    if "float32" not in backend.dtypes or mode not in backend.modes or mode in backend.troubles:
        return None
    case = _case("x + x", "float32", mode)
    return case, expand_all(case)


def _trouble(outcome: Outcome) -> str:
    if isinstance(outcome, Died):
        return outcome.detail
    return one_line(f"{outcome.types[0]}: {outcome.message}") if isinstance(outcome, Raised) else ""


def _files(backend: Backend, sandbox: Sandbox) -> dict[str, str]:
    """Digests of the backend's own files. Only this request reads them, so no worker is slower to start."""
    case = _case("x", "float32", probe="memory")
    outcome = sandbox.run(case, expand_all(case), timeout=max(_READING_SECONDS, sandbox.timeout), files=True)
    if not isinstance(outcome, Returned):
        raise RunError(f"the files of backend {backend.name} could not be read: {_trouble(outcome)}")
    return dict(outcome.measurements)


def with_capabilities(backend: Backend, sandbox: Sandbox) -> Backend:
    """What fails its trial is one of the backend's `lacks` if the error says so, and else of its `troubles`.

    A mode with trouble is kept, so that the run makes findings of it. For a dtype, see `dtype_trials`.
    """
    files, lacks, troubles = _files(backend, sandbox), dict(backend.lacks), dict[str, str]()

    def attempt(name: str, case: Case, **settings: bool) -> Outcome:
        outcome, reason = sandbox.run(case, expand_all(case), **settings), ""
        if isinstance(outcome, Raised) and not outcome.sticky:
            reason = lacking(backend, case, outcome) or (lacking_dtype(outcome, name) if name in ALL else "")
        if reason:
            lacks[name] = reason
        elif trouble := _trouble(outcome):
            troubles[name] = trouble
        return outcome

    for dtype in (dtype for dtype in ALL if dtype not in lacks and dtype in backend.dtypes):
        outcome = attempt(dtype, _case("x", dtype, plainest_mode(backend)))
        if isinstance(outcome, Returned) and (got := [a.dtype.name for a in outcome.arrays]) != [dtype]:
            troubles[dtype] = f"it comes back as {', '.join(got) or outcome.form}"
        if dtype in troubles and dtype not in (*DEFAULT, *(backend.target.settings.dtypes or ())):
            # A backend need not have an optional dtype, unless its settings say that it does.
            lacks[dtype] = troubles.pop(dtype)
    dtypes = tuple(dtype for dtype in backend.dtypes if dtype not in lacks | troubles)
    for mode in backend.modes if "float32" in dtypes else ():
        if mode in BASIC_MODES:
            attempt(mode, _case("x + x", "float32", mode))
    if SHARDED in backend.modes and backend.mesh_devices < 2:
        lacks[SHARDED] = "it has only one device"
    for probe in (probe for probe in CHECK_OF if probe != "values"):
        attempt(probe, _case("x", "float32", probe=probe), is_trial=True)
    modes = tuple(mode for mode in backend.modes if mode not in lacks)
    return replace(backend, dtypes=dtypes, modes=modes, lacks=lacks, troubles=troubles, files=files)
