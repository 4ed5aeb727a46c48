"""`harness run`"""

import contextlib
import shlex
import signal
import time
from argparse import Namespace
from collections.abc import Iterator
from datetime import UTC, datetime

import numpy as np

from harness import __version__
from harness.cli import settings
from harness.cli.progress import progress_for
from harness.core.errors import RunError
from harness.engine.events import JobFailed, JobFinished
from harness.engine.job import Job
from harness.engine.plan import plan
from harness.engine.pool import Pool
from harness.engine.sandboxes import most_workers
from harness.spec.config import load_config
from harness.store import folder
from harness.store.writer import Writer


def _sweep(pool: Pool, jobs: list[Job], writer: Writer, deadline: float | None) -> None:
    writer.planned(jobs)
    with progress_for(jobs) as progress:
        for event in pool.run(jobs, deadline):
            if isinstance(event, JobFinished):
                writer.finished(event.result)
            elif isinstance(event, JobFailed):
                writer.failed(event.job, event.error)
            progress.show(event)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """A second Ctrl-C must not cost the reports."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def main(flags: Namespace) -> int:
    started = time.monotonic()
    config = settings.merged(flags, load_config(flags.config))
    selection = settings.selection(flags, config)
    targets = [settings.target(name, flags, config) for name in dict.fromkeys(flags.backend or ["jax"])]
    reference = settings.reference(flags, config, targets)
    if flags.out is not None:
        folder.require_free(flags.out)
    facts = {
        "command": shlex.join(["harness", *flags.argv]),
        "profile": config.profile,
        "seed": config.seed,
        "checks": selection.checks,
        "patience": selection.profile.patience,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "harness": __version__,
        "numpy": np.__version__,
    }
    # At `quick` an op is one job, and further drivers would only start up and idle.
    most_jobs = len(targets) * len(selection.specs) * (len(selection.checks) + 2 * selection.profile.rounds)
    writer = Writer(flags.out, facts)
    ending: dict[str, object] = {"state": "finished"}
    try:
        with Pool(min(settings.driver_count(config), most_jobs)) as pool:
            backends = pool.start([*targets, *filter(None, [reference])])
            if not config.jobs and (limits := [*filter(None, map(most_workers, backends))]):
                pool.shrink(min(limits))
            jobs = plan(selection, backends[: len(targets)], *backends[len(targets) :])
            _sweep(pool, jobs, writer, config.budget and started + config.budget)
    except KeyboardInterrupt:
        ending = {"state": "interrupted"}
    except RunError as error:
        ending = {"state": "failed", "error": str(error)}
    with _uninterrupted():
        out = writer.close(ending | {"seconds": time.monotonic() - started})
        # pandas is slow to import, and nothing before this needs it.
        from harness.cli.report import conclude

        return conclude(out)
