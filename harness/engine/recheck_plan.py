"""Gives jobs the faults that they should expect, and plans the jobs that run those again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from harness.checks.leak import Soak
from harness.core.chains import owner
from harness.core.expected import Expected
from harness.core.finding import FATAL
from harness.core.probes import CHECK_OF
from harness.engine.job import Job
from harness.generate.build import Space


def _holds(space: Space, expected: Expected) -> bool:
    case = expected.finding.case
    return case.dtype in space.dtypes and case.mode in space.modes and case.elements <= space.cap


def with_expected(
    jobs: Sequence[Job], expected: Sequence[Expected], checks: Sequence[str], soak: Soak
) -> list[Job]:
    """The rechecks come first. A fault outside the run's ops, dtypes, modes, sizes and checks gets none."""
    by_op = defaultdict(list)
    for each in expected:
        by_op[each.finding.backend, owner(each.finding.case.op)].append(each)
    jobs = [
        replace(job, expected=tuple(each for op in job.specs for each in by_op[job.backend.name, owner(op)]))
        for job in jobs
    ]
    # Of a backend's jobs for an op, some may have another backend's narrower inputs.
    widest: dict[tuple[str, str], Job] = {}
    for job in sorted(jobs, key=lambda job: "@" in job.id):
        if job.op:
            widest.setdefault((job.backend.name, job.op), job)
    rechecks = []
    for (backend, op), job in widest.items():
        by_probe = defaultdict(list)
        for each in (each for each in job.expected if each.finding.case.op == op):
            case, kind = each.finding.case, each.finding.failure.kind
            is_checked = CHECK_OF[case.probe] in checks or (kind in FATAL and not case.scale)
            if is_checked and (case.scale or _holds(job.spaces[op], each)):
                by_probe[case.probe].append(each.id)
        for probe, ids in by_probe.items():
            spaces = {op: replace(job.spaces[op], probe=probe)}
            bare = Job(f"{backend}/{op}/recheck-{probe}", job.backend, spaces, job.entries, (), "", soak=soak)
            rechecks.append(
                replace(bare, reference=job.reference, expected=job.expected, rechecks=tuple(ids))
            )
    return rechecks + jobs
