"""What a finding's page says, beyond the fields of the finding."""

from collections.abc import Collection, Mapping
from typing import Any

from harness.checks.runtime import NONDETERMINISTIC
from harness.core.finding import Finding
from harness.core.text import count
from harness.report.page import bug_report, plots
from harness.report.summary import ops_text, replay_command
from harness.report.support import Pair
from harness.reproducer import setup
from harness.reproducer.code import Namespace, call_code, input_code
from harness.reproducer.files import module_path, reproducer_path
from harness.spec.backend import Backend
from harness.store.run import Run

# A longer one is left to its file.
_LONGEST_MODULE = 20_000
_VERBS = {
    "crash": "crashes",
    "timeout": "times out",
    "oom": "runs out of memory",
    "mismatch": "gives a wrong result",
    "error": "raises an error",
    "runtime": "breaks a promise of the runtime",
    "memory": "takes too much memory",
    "leak": "leaks",
    "placement": "puts its result on the wrong device",
    "transfer": "makes a hidden transfer",
}
# By a mismatch's grade, or by the cause.
_NARROWER = {
    "inaccurate": "is inaccurate",
    "sign of zero": "gives a zero the wrong sign",
    "gradient": "has a wrong derivative",
    "second derivative": "has a wrong second derivative",
    "input changed": "changes its input",
    "result overwritten": "overwrites an earlier result",
    "copy shares memory": "makes no copy",
    NONDETERMINISTIC: "is not deterministic",
    "compile time": "compiles slowly at large sizes",
    "slowdown": "compiles ever more slowly",
}


def title(finding: Finding) -> str:
    failure = finding.failure
    verb = _NARROWER.get(failure.cause) or _NARROWER.get(failure.grade) or _VERBS[failure.kind]
    if failure.status == "intended" and failure.kind == "mismatch":
        verb = "differs from NumPy"
    others = f", like {ops_text(finding).partition(' and ')[2]}" if finding.other_ops else ""
    return f"{finding.case.op} {verb} on {finding.backend}{others}"


def smallest_call(finding: Finding, backend: Backend) -> str:
    """For reading. The reproducer is the one that runs."""
    case, namespace = finding.case, Namespace(setup.namespace_of(backend))
    names, helpers = [data.name for data in case.inputs], dict[str, str]()
    lines = [f"# after {count(earlier.repeat, 'call')} of {earlier.op}" for earlier in finding.earlier_calls]
    lines += [f"{source.strip()}\n" for source in dict.fromkeys(call.source for call in case.calls) if source]
    for name, data in zip(names, case.inputs, strict=True):
        lines += input_code(name, data, helpers)
    *steps, last = (call_code(call, namespace, names) for call in case.calls)
    lines += [f"r{number} = {step}" for number, step in enumerate(steps)]
    lines.append(f"{last}  # under {' of '.join(case.transforms)}" if case.transforms else last)
    return "\n".join([f"# the reproducer defines {', '.join(helpers)}"] * bool(helpers) + lines)


def evidence(run: Run, finding: Finding, files: Mapping[str, str], pairs: Collection[Pair]) -> dict[str, Any]:
    reproducer, module = files[reproducer_path(finding)], files.get(module_path(finding) or "", "")
    heading, call = title(finding), smallest_call(finding, run.backends[finding.backend])
    return {
        "title": heading,
        "call": call,
        "entry": run.entries.get(finding.failure.entry),
        "charts": plots.resources(run, finding),
        "reproducer": reproducer,
        "module_path": module_path(finding),
        "module": module if len(module) <= _LONGEST_MODULE else "",
        "replay": replay_command(run, finding),
        "bug_report": bug_report.render(run, finding, heading, call, reproducer, pairs),
    }
