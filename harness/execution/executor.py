"""What the pool of drivers and a cluster share: which tasks go together, and when time is up."""

import time
from collections.abc import Iterator, Sequence
from typing import Protocol

from harness.execution.events import Bounded, Event, JobFinished
from harness.plan.job import Job, Task
from harness.spec.backend import Backend, Target
from harness.triage.results import Phase


class Executor(Protocol):
    """Runs tasks on drivers: `Pool` on this machine, and `Cluster` on Dask."""

    def start(self, targets: Sequence[Target]) -> list[Backend]: ...

    def shrink(self, size: int) -> None: ...

    def run(self, tasks: Sequence[Task], deadline: float | None = None) -> Iterator[Event]: ...


def batches(tasks: Sequence[Task]) -> list[list[Task]]:
    """Jobs with the same inputs go to one driver together."""
    grouped: dict[str, list[Task]] = {}
    for task in tasks:
        grouped.setdefault(task.batch if isinstance(task, Job) else task.id, []).append(task)
    return list(grouped.values())


class Clock:
    """A deadline on the monotonic clock. It waits for the first case, so that every run checks something."""

    def __init__(self, deadline: float | None) -> None:
        self._deadline = deadline
        self._has_checked = False

    def note(self, event: Event) -> None:
        self._has_checked |= isinstance(event, Bounded)
        if isinstance(event, JobFinished):
            self._has_checked |= any(each.phase != Phase.RECHECK for each in event.result.signatures)

    @property
    def left(self) -> float | None:
        if self._deadline is None or not self._has_checked:
            return None
        return max(0.0, self._deadline - time.monotonic())

    @property
    def is_up(self) -> bool:
        return self.left == 0
