"""Several runs in order of time: the trend, and when each finding first appeared."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from harness.core.finding import STATUSES, Finding
from harness.core.impact import gravity
from harness.store.run import Run, load_run


@dataclass(frozen=True)
class Night:
    """What history keeps of a run. A month of whole runs would not fit in memory."""

    name: str
    started: datetime
    seed: int
    profile: str
    complete: bool
    cases: int
    # Each backend's libraries and their versions.
    versions: dict[str, str]
    # By backend, op, probe, dtype and mode: the largest size that got a verdict.
    reached: dict[Hashable, int]
    findings: dict[str, Finding]

    @classmethod
    def of(cls, run: Run) -> "Night":
        decided = run.groups[run.groups["verdict"].isin(["pass", "fail"])]
        is_done = run.facts["state"] == "finished" and bool((run.jobs["state"] == "done").all())
        return cls(
            name=run.folder.resolve().name,
            started=datetime.fromisoformat(run.facts["started"]),
            seed=run.facts["seed"],
            profile=run.facts["profile"],
            complete=is_done and not run.facts.get("shard"),
            cases=run.case_count,
            versions={name: backend.title for name, backend in run.backends.items()},
            reached=decided.groupby(["backend", "op", "probe", "dtype", "mode"])["size"].max().to_dict(),
            findings={finding.id: finding for finding in run.findings},
        )

    def count(self, status: str) -> int:
        return sum(finding.failure.status == status for finding in self.findings.values())

    def sighting(self, finding: Finding) -> str:
        """Its status in this run; or `pass` if the run could have seen it, and otherwise `not-run`."""
        if finding.id in self.findings:
            return self.findings[finding.id].failure.status
        case = finding.case
        sizes = (
            self.reached.get((finding.backend, case.op, case.probe, *pair), -1) for pair in finding.pairs
        )
        return "pass" if any(size >= case.size for size in sizes) else "not-run"


@dataclass(frozen=True)
class Life:
    """A finding across the runs."""

    # As it was last seen.
    finding: Finding
    sightings: list[str]
    first: Night
    # The first's place among the runs, from 1.
    number: int
    # The latest earlier run that could have seen it. Without one, it may be older than it seems.
    absent: Night | None


def lives(nights: Sequence[Night]) -> list[Life]:
    """The latest to appear come first."""
    latest = {name: finding for night in nights for name, finding in night.findings.items()}
    found = []
    for finding in latest.values():
        sightings = [night.sighting(finding) for night in nights]
        first = next(index for index, sighting in enumerate(sightings) if sighting in STATUSES)
        clean = [nights[index] for index in range(first) if sightings[index] == "pass"]
        found.append(Life(finding, sightings, nights[first], first + 1, clean[-1] if clean else None))
    return sorted(found, key=lambda life: (-life.number, gravity(life.finding)))


def latest_and_earlier(folders: Sequence[Path]) -> tuple[Path, list[Night]]:
    """The run that started last, and the others, oldest first. A folder that is named twice counts once."""
    distinct = list({folder.resolve(): folder for folder in folders}.values())
    if len(distinct) == 1:
        return distinct[0], []
    runs = sorted(((folder, Night.of(load_run(folder))) for folder in distinct), key=lambda r: r[1].started)
    return runs[-1][0], [night for _, night in runs[:-1]]
