"""python -m benchmarks.yardstick PART [GROUP...]

Holds the structural specs against the test harnesses that JAX ships. It needs absl-py.

values  Judges each of their calls, as JAX and StableHLO's interpreter compute it. Exits 1 at a disagreement.
forms   Lists the traits of their calls that no call of ours has.
"""

import argparse
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import jax
import numpy as np
from jax._src.internal_test_util.test_harnesses import all_harnesses

from benchmarks.yardstick.cases import case_of, with_one_answer
from benchmarks.yardstick.equations import GRADIENTS, STRUCTURAL, Applied, applied_in, equations_in
from benchmarks.yardstick.forms import generated_traits, traits_of
from harness.checks.modules import interpreted
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.outcome import Returned
from harness.execution.sandboxes import Sandboxes
from harness.isolation.sandbox import Sandbox
from harness.oracle.evidence import Evidence, Undecided
from harness.oracle.judge import judge
from harness.session.options import RunOptions
from harness.session.setup import resolve
from harness.spec.backend import Backend
from harness.spec.catalogue import load_catalogue
from harness.worker.terms import evaluate, form_of, leaves

_OPS = load_catalogue().ops
_OTHER_GROUPS = ("reduce_window_add", "reduce_window_mul")
_GROUPS = {*(name.replace("-", "_") for name in STRUCTURAL), *_OTHER_GROUPS}
_GENERATORS = [name for name in (f"lax.{group}" for group in sorted(_GROUPS)) if name in _OPS]
# These call the same primitives, in other dtypes.
_GENERATORS += ["lax.sort_key_val", "sort", "matmul", "at.max", "at.min"]
_SEEDS = range(3)


def _harnesses(groups: Sequence[str]) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Those that JAX implements on a CPU, each with its inputs."""
    for each in all_harnesses:
        if each.group_name in (groups or _GROUPS) and each.filter("cpu"):
            yield each, each.dyn_args_maker(np.random.RandomState(0))


def _returned(result: Any) -> Returned:
    return Returned(form_of(result), [np.asarray(item) for item in leaves(result)])


def _reference(case: Case, arrays: Sequence[Array]) -> Returned:
    return _returned(evaluate(np, case.request()["calls"], [array.copy() for array in arrays]))


def _verdict(backend: Backend, applied: Applied, results: Sequence[Any]) -> str:
    spec, case, arrays = case_of(applied, _OPS)
    evidence = Evidence(spec, backend, case, arrays, _reference)
    try:
        deviations = judge(evidence, _returned(results if len(results) > 1 else results[0]))
    except Undecided:
        return "undecided"
    return f"disagrees in {deviations[0].aspect}" if deviations else "agrees"


def _interpreters_verdict(backend: Backend, sandbox: Sandbox, applied: Applied) -> str:
    text = jax.jit(applied, keep_unused=True).lower(*applied.arrays).as_text()
    outcome, operand = interpreted(sandbox, text, applied.arrays), applied.arrays[0]
    if not isinstance(outcome, Returned):
        return "has no answer"
    verdict = _verdict(backend, applied, outcome.arrays)
    if verdict == "disagrees in elements":
        if applied.name == "sort" and (operand != operand).any():
            return "is wrong (it ignores TOTALORDER)"
        if applied.name == "conv_general_dilated" and outcome.arrays[0].dtype != operand.dtype:
            return "is wrong (it convolves in the operands' dtype)"
    return verdict


def values(groups: Sequence[str]) -> bool:
    tallies = defaultdict[str, Counter[str]](Counter)
    with closing(Sandboxes()) as sandboxes:
        (target,) = resolve(RunOptions()).all_targets
        sandbox = sandboxes.of(target)
        backend = Backend.described(target, sandbox.describe())
        for harness, inputs in _harnesses(groups):
            try:
                calls = applied_in(harness.dyn_fun, inputs)
            except (TypeError, ValueError):
                tallies["JAX"]["refuses the call"] += 1
                continue
            for applied in (with_one_answer(each) for each in calls if each.name not in GRADIENTS):
                verdicts = {
                    "JAX": _verdict(backend, applied, applied(*applied.arrays)),
                    "interpreter": _interpreters_verdict(backend, sandbox, applied),
                }
                for who, verdict in verdicts.items():
                    tallies[who][verdict] += 1
                    if verdict.startswith("disagrees"):
                        print(f"{who} {verdict}: {harness.fullname}", flush=True)
    for who, tally in tallies.items():
        print(f"{who}: {', '.join(f'{verdict} {n}' for verdict, n in tally.most_common())}")
    return not any(verdict.startswith("disagrees") for tally in tallies.values() for verdict in tally)


def forms(groups: Sequence[str]) -> bool:
    ours = {trait for op in _GENERATORS for trait in generated_traits(_OPS[op], _SEEDS)}
    theirs, calls, made = Counter[tuple[str, str]](), 0, 0
    for harness, inputs in _harnesses(groups):
        try:
            jaxpr = jax.make_jaxpr(harness.dyn_fun)(*inputs).jaxpr
        except (TypeError, ValueError):
            continue
        for traits in (traits_of(e) for e in equations_in(jaxpr) if e.primitive.name in STRUCTURAL):
            theirs.update(traits)
            calls, made = calls + 1, made + (traits <= ours)
    for primitive, text in sorted(theirs.keys() - ours):
        print(f"{primitive}: {text} ({theirs[primitive, text]} calls)")
    print(f"We make {len(theirs.keys() & ours)} of their {len(theirs)} traits.")
    print(f"We make every trait of {made} of their {calls} calls.")
    return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=("values", "forms"))
    parser.add_argument("groups", nargs="*", help="only these of JAX's groups, such as scatter_add")
    flags = parser.parse_args()
    with warnings.catch_warnings(action="ignore"):
        sys.exit(int(not {"values": values, "forms": forms}[flags.part](flags.groups)))
