"""A driver process: generates, judges and minimises, so that the parent only schedules and stores."""

import contextlib
import gc
import signal
import sys
import warnings
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from harness.core.errors import HarnessError
from harness.execution.tasks import TaskRunner
from harness.plan.job import Job
from harness.worker import limits


def _answers(runner: TaskRunner, parent: Connection, verb: str, task: Any) -> Iterator[object]:
    if verb == "warm up":
        # The driver that is asked to start them reports any error.
        with contextlib.suppress(HarnessError):
            runner.warm_up(task)
    elif verb == "start":
        try:
            yield runner.start(task, parent.send)
        except HarnessError as error:
            yield error
    elif isinstance(task[0], Job):
        yield from runner.run(task)
    else:
        yield runner.answer(task[0])


def main(descriptor: int, seat: int) -> None:
    """Answers a list of targets with their backends, and jobs with events."""
    # When a driver dies, its fork servers see their sockets close and kill the workers.
    limits.signal_on_parent_death(signal.SIGKILL)
    limits.forbid_core_dumps()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    gc.freeze()
    parent = Connection(descriptor)
    runner = TaskRunner(seat, parent.send)
    try:
        while True:
            for answer in _answers(runner, parent, *parent.recv()):
                parent.send(answer)
    except (EOFError, ConnectionError):
        pass
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        runner.close()
