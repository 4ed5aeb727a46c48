"""Shows a run's progress: a bar on a terminal, and plain lines anywhere else."""

import contextlib
import math
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from harness.core.finding import Finding
from harness.core.text import count, names_text, one_line, printable
from harness.execution.events import Event, JobFailed, JobFinished, StepFinished
from harness.plan.job import Job
from harness.plan.shards import cost
from harness.reproducer.files import files_of, reproducer_path, write_reproducers
from harness.triage.results import Sighted

# In a log, a line this often shows that the run is alive without burying its findings.
_LINE_SECONDS = 10.0


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02d}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02d}:{rest:02d}"


class Tracker:
    """Turns events into the share that is done, and announces each new finding once."""

    def __init__(
        self,
        jobs: Sequence[Job],
        folder: Path,
        deadline: float | None,
        say: Callable[[str], None],
        draw: Callable[[float, str], None],
    ) -> None:
        self._steps = {job.id: max(job.steps, 1) for job in jobs}
        self._backends = {job.backend.name: job.backend for job in jobs}
        self._folder = folder
        # By estimated cost, since one step of the leak check takes as long as hundreds of others.
        costs = {job.id: max(cost(job), 1.0) for job in jobs}
        total = sum(costs.values())
        self._step_shares = {job: own / total / self._steps[job] for job, own in costs.items()}
        self._share = 0.0
        self._deadline = deadline or math.inf
        self._done: Counter[str] = Counter()
        self._ops = {job.id: job.op or "all ops in turn" for job in jobs}
        # By job: its op, and what is being done to that.
        self._under_way: dict[str, tuple[str, str]] = {}
        self._announced: set[str] = set()
        self._started = time.monotonic()
        self._say = say
        self._draw = draw

    def _announce(self, findings: Sequence[Finding]) -> None:
        for finding in (finding for finding in findings if finding.failure.status == "new"):
            text = f"found: {finding.failure.kind} in {finding.case.op} on {finding.backend}"
            if text not in self._announced:
                self._announced.add(text)
                self._say(text)
            if not finding.provisional and finding.id not in self._announced:
                self._announced.add(finding.id)
                self._hand_over(finding)

    def _hand_over(self, finding: Finding) -> None:
        """A finding can be acted on while the run goes on."""
        files = files_of(finding, self._backends[finding.backend].for_the_record())
        # The reports will say so if the disk is full.
        with contextlib.suppress(OSError):
            write_reproducers(self._folder, files, are_all=False)
            how = "written" if finding.is_brief else "minimised"
            self._say(f"{how}: {self._folder / reproducer_path(finding)}: {finding.message}")

    def show(self, event: Event) -> None:
        job = event.job
        if isinstance(event, Sighted):
            self._announce(event.findings)
            self._under_way[job] = self._ops[job], "minimising a fault in"
            self._draw(self._share, self._doing().removeprefix("; "))
            return
        steps_left = self._steps[job] - self._done[job]
        steps = min(1, steps_left) if isinstance(event, StepFinished) else steps_left
        self._done[job] += steps
        self._share += steps * self._step_shares[job]
        self._under_way[job] = self._ops[job], "checking"
        if not isinstance(event, StepFinished):
            del self._under_way[job]
        if isinstance(event, JobFailed):
            self._say(f"could not do job {job}")
        if isinstance(event, JobFinished):
            self._announce(event.result.findings)
        share = round(self._share, 9)
        left = (time.monotonic() - self._started) * (1 - share) / share
        left = min(left, max(0, self._deadline - time.monotonic()))
        self._draw(share, (f"about {_clock(left)} left" if share < 1 else "finishing") + self._doing())

    def _doing(self) -> str:
        ops = [f"{verb} {op}" for op, verb in dict(self._under_way.values()).items()]
        return f"; {names_text(ops, 3)}" if ops else ""


def warn(text: str) -> None:
    # A full disk, or a reader that has gone, such as `head`, is no reason to lose the run.
    with contextlib.suppress(OSError):
        print(f"{printable(text)}\n", end="", file=sys.stderr, flush=True)


def _say_plainly(text: str) -> None:
    warn(one_line(text))


@contextlib.contextmanager
def progress_for(jobs: Sequence[Job], folder: Path, deadline: float | None = None) -> Iterator[Tracker]:
    backends = {f"{b.name} ({b.title}, {b.platform})" for b in (job.backend for job in jobs)}
    ops = {op for job in jobs for op in job.spaces}
    _say_plainly(f"Checking {count(len(ops), 'op')} on {', '.join(sorted(backends))}")
    if sys.stderr.isatty():
        console = Console(stderr=True, markup=False, emoji=False, highlight=False)
        columns = (
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
            task = bar.add_task("starting", total=1)
            yield Tracker(
                jobs,
                folder,
                deadline,
                lambda text: console.print(one_line(text)),
                lambda share, text: bar.update(task, completed=share, description=text),
            )
        return
    latest, ended, started = ["0% done"], threading.Event(), time.monotonic()

    def draw(share: float, text: str) -> None:
        latest[0] = f"{int(share * 100)}% done, {text}"

    def beat() -> None:
        """On a thread, as one call or one minimising may take minutes, with no event."""
        while not ended.wait(_LINE_SECONDS):
            _say_plainly(f"[{_clock(time.monotonic() - started)}] {latest[0]}")

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield Tracker(jobs, folder, deadline, _say_plainly, draw)
    finally:
        ended.set()
