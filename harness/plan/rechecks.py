"""Gives jobs what their failures are held against, and plans the jobs that run expected faults again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.checks.leak import LeakRepeats
from harness.core.chains import owner
from harness.core.expected import ExpectedFault
from harness.core.finding import FATAL
from harness.core.probes import CHECK_OF
from harness.generate.build import Space
from harness.plan.job import Job, RecheckJob


def _holds(space: Space, expected: ExpectedFault) -> bool:
    case = expected.finding.case
    return case.dtype in space.dtypes and case.mode in space.modes and case.elements <= space.cap


def with_passed(jobs: Sequence[Job], passed: Mapping[tuple[str, str], frozenset[str]]) -> list[Job]:
    """`passed` has the baseline's passing inputs, by backend and op."""
    return [
        replace(job, passed={job.op: passed.get((job.backend.name, job.op), frozenset())}) if job.op else job
        for job in jobs
    ]


def with_expected(
    jobs: Sequence[Job], expected: Sequence[ExpectedFault], checks: Sequence[str], leak_repeats: LeakRepeats
) -> list[Job]:
    """The rechecks come first. A fault outside the run's ops, dtypes, modes, sizes and checks gets none."""
    by_op, specs = defaultdict(list), {op: spec for job in jobs for op, spec in job.specs.items()}
    for each in expected:
        if (spec := specs.get(each.finding.case.op)) and not spec.tells_results_apart:
            each = replace(
                each, finding=replace(each.finding, failure=replace(each.finding.failure, result=0))
            )
        # One finding for all ops is expected in each.
        for op in {owner(op) for op in (specs if each.finding.failure.shared else ())} | {
            owner(each.finding.case.op)
        }:
            by_op[each.finding.backend, op].append(each)
    jobs = [
        replace(job, expected=tuple(each for op in job.specs for each in by_op[job.backend.name, owner(op)]))
        for job in jobs
    ]
    # Of a backend's jobs for an op, some may have another backend's narrower inputs.
    widest: dict[tuple[str, str], Job] = {}
    for job in sorted(jobs, key=lambda job: job.is_narrowed):
        if job.op:
            widest.setdefault((job.backend.name, job.op), job)
    rechecks: list[Job] = []
    for (backend, op), job in widest.items():
        by_probe = defaultdict(list)
        for each in (each for each in job.expected if each.finding.case.op == op):
            case, kind = each.finding.case, each.finding.failure.kind
            is_checked = CHECK_OF[case.probe] in checks or (kind in FATAL and not case.scale)
            further = (case.mode,) * (case.mode in job.further_modes)
            space = replace(job.spaces[op], modes=job.spaces[op].modes + further, probe=case.probe)
            if is_checked and (case.scale or _holds(space, each)):
                by_probe["-".join([case.probe, *further])].append((space, each.id))
        for probe, own in by_probe.items():
            spaces, ids = {op: own[0][0]}, [name for _, name in own]
            rechecks.append(
                RecheckJob(
                    f"{backend}/{op}/recheck-{probe}",
                    job.backend,
                    spaces,
                    job.entries,
                    leak_repeats=leak_repeats,
                    reference=job.reference,
                    expected=job.expected,
                    rechecks=tuple(ids),
                )
            )
    return rechecks + jobs
