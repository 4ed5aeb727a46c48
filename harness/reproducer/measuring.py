"""Writes the lines of a reproducer that measure `call` on `inputs`, with the meters that the run used."""

import inspect
import re
from collections.abc import Sequence

from harness.checks.leak import SAMPLES, WARM_UP, LeakRepeats
from harness.core.case import Case
from harness.core.finding import Failure, Finding
from harness.core.probes import CHECK_OF
from harness.core.source import quoted_source
from harness.worker import contracts, meters

# The variables of these lines.
NAMES = (
    "call",
    "inputs",
    "program",
    "held",
    "rate",
    "seconds",
    "pipes",
    "aged",
    "fresh",
    "turns",
    "times",
    "inputs_of",
    "lane",
    "what",
)

_SLOWDOWN = """\
if sys.argv[1:]:  # one of the two workers
    for times in sys.stdin:
        print("seconds", repeated(jax, call, inputs, int(times), True), flush=True)
    sys.exit()
pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, universal_newlines=True)
aged, fresh = (subprocess.Popen([sys.executable, __file__, "worker"], **pipes) for _ in range(2))
def seconds(worker, times):
    print(times, file=worker.stdin, flush=True)
    return next(float(line.split()[1]) for line in worker.stdout if line.startswith("seconds "))
seconds(aged, {warm_up} + {age}), seconds(fresh, {warm_up})
# They take turns, so that both meet the same load.
turns = [{{w: seconds(w, 1) for w in (aged, fresh)[:: 1 if turn % 2 else -1]}} for turn in range(120)]
aged.communicate(), fresh.communicate()
rate = (np.median([turn[aged] / turn[fresh] for turn in turns]) - 1) * 100 / {age}
assert rate <= {allowance:.3g}, f"compiling slows by {{rate:.1%}} per 100 compiles\""""


def _leak(case: Case, failure: Failure | None, jax: str) -> list[str]:
    measure, recompile = failure and failure.measure, case.probe == "recompiles"
    if measure and measure.gauge == "slowdown":
        age = 2 * LeakRepeats().recompiles
        return _SLOWDOWN.format(warm_up=WARM_UP, age=age, allowance=measure.allowance).splitlines()
    if measure and measure.gauge == "allocations":
        times = int(measure.series[0].points[1][0])
        return [
            f"repeated(jax, call, inputs, {WARM_UP}, True)",
            "held = allocations(jax, call, inputs)",
            f"repeated(jax, call, inputs, {times}, True)",
            f"rate = (allocations(jax, call, inputs) - held) / {times}",
            f'assert rate <= {measure.allowance:.3g}, f"each compile allocates {{rate:.3g}} bytes more"',
        ]
    step, half = LeakRepeats().repeats(case.probe) // SAMPLES, SAMPLES // 2
    if measure:
        # The run's own step is as long as it took to see the leak, and as short as memory demands.
        step = min(int(measure.series[0].points[1][0]), 4 * step)
    lines = [
        f"held_after({jax}, call, inputs, {WARM_UP}, {recompile})",
        f"held = [held_after({jax}, call, inputs, {step}, {recompile}) for _ in range({SAMPLES + 1})]",
    ]
    if measure:
        lines += [
            f"held = [each[{measure.gauge!r}] for each in held]",
            f"rate = np.median(np.subtract(held[{half}:], held[:-{half}])) / {half * step}",
            f'assert rate <= {measure.allowance:.3g}, f"{measure.gauge}: {{rate:.3g}} more with each repeat"',
        ]
    return lines


def _trial(case: Case, failure: Failure | None, jax: str) -> list[str]:
    """A race need not show in one trial."""
    lines = [
        "for _ in range(5):",
        f"    for what, _, got, want in {case.probe}({jax}, call, inputs_of, {case.lanes}):",
    ]
    if not (measure := failure and failure.measure):
        return [*lines, "        pass"]
    test = f"distance(got, want) <= {measure.allowance:.3g}"
    return [
        *lines,
        f"        if what == {measure.gauge!r}:",
        f'            assert {test}, f"{{what}}: got {{got}}, want {{want}}"',
    ]


def lines(case: Case, failure: Failure | None, *, is_jax: bool) -> list[str]:
    """A failure with no measure is a death, which taking the measurement brings on."""
    jax, measure = "jax" if is_jax else "None", failure and failure.measure
    allowance = measure.allowance if measure else 0
    match CHECK_OF[case.probe]:
        case "leak":
            return _leak(case, failure, jax)
        case "memory":
            taking = f"got = need({jax}, call, inputs, {case.run_up_to})"
            if not case.transforms or case.native:
                taking = f"got = observed_need({jax}, call, inputs)"
            test = f"got[{measure and measure.gauge!r}] <= {allowance:.3g}, got"
        case "runtime":
            return _trial(case, failure, jax)
        case "transfer":
            taking = f"got = transfers(jax, {case.probe!r}, call, inputs)"
            test = f"len(got) <= {int(allowance)}, got"
        case _:
            taking = f"want, got = landings(jax, {case.probe!r}, call, inputs)"
            test = f"sum(device != want for device, size in got) <= {int(allowance)}, (want, got)"
    return [taking, f"assert {test}"] if measure else [taking]


def meters_of(finding: Finding, body: Sequence[str]) -> str:
    """The source of the meters that the lines call."""
    if finding.case.probe == "values":
        return ""
    called = set(re.findall(r"(?<![\w.])(\w+)\(", "\n".join(body)))
    module = contracts if CHECK_OF[finding.case.probe] == "runtime" else meters
    return quoted_source(*(f for name, f in inspect.getmembers(module, inspect.isfunction) if name in called))
