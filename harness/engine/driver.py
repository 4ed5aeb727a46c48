"""A driver process: generates, judges and minimises, so that the parent only schedules and stores."""

import gc
import signal
import sys
import traceback
import warnings
from functools import partial
from multiprocessing.connection import Connection

from threadpoolctl import threadpool_limits

from harness.core.errors import HarnessError
from harness.engine.bench import Bench
from harness.engine.events import JobFailed, JobFinished, Replayed, StepFinished
from harness.engine.job import Job, Replay
from harness.worker import limits


def _answer(bench: Bench, parent: Connection, task: object) -> object:
    if isinstance(task, list):
        try:
            return bench.start(task)
        except HarnessError as error:
            return error
    assert isinstance(task, Job | Replay)
    try:
        if isinstance(task, Replay):
            return Replayed(task.id, bench.replay(task))
        return JobFinished(bench.run(task, partial(parent.send, StepFinished(task.id))))
    except HarnessError as error:
        return JobFailed(task.id, str(error))
    except Exception:
        bench.close()
        return JobFailed(task.id, traceback.format_exc())


def main(descriptor: int) -> None:
    """Answers a list of targets with their backends, and a job with events."""
    # When a driver dies, its fork servers see their sockets close and kill the workers.
    limits.signal_on_parent_death(signal.SIGKILL)
    limits.forbid_core_dumps()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    gc.freeze()
    parent, bench = Connection(descriptor), Bench()
    try:
        while True:
            parent.send(_answer(bench, parent, parent.recv()))
    except (EOFError, ConnectionError):
        pass
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        bench.close()
