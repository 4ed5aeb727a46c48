"""A driver process: generates, judges and minimises, so that the parent only schedules and stores."""

import contextlib
import gc
import signal
import sys
import time
import warnings
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from harness.core.errors import HarnessError
from harness.execution.sandboxes import Sandboxes
from harness.execution.tasks import TaskRunner
from harness.isolation.leases import Lease
from harness.plan.job import Job
from harness.worker import limits

# A driver that has work keeps its device this long though others wait, as handing it over costs a start.
_TURN_SECONDS = 30.0
# One that has none gives it up as soon as another wants it, and in any case after this long.
_IDLE_SECONDS = 10.0
_POLL_SECONDS = 0.1


def _next_message(parent: Connection, sandboxes: Sandboxes) -> Any:
    """Between tasks, the device may go to another process."""
    lease, deadline = sandboxes.lease, time.monotonic() + _IDLE_SECONDS
    if lease.held is not None and lease.seconds_held > _TURN_SECONDS and lease.is_wanted:
        sandboxes.leave_devices()
    while lease.held is not None and not parent.poll(_POLL_SECONDS):
        if lease.is_wanted or time.monotonic() > deadline:
            sandboxes.leave_devices()
    return parent.recv()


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


def main(descriptor: int, leases: int) -> None:
    """Answers a list of targets with their backends, and jobs with events. `leases` is a descriptor too."""
    # When a driver dies, its fork servers see their sockets close and kill the workers.
    limits.signal_on_parent_death(signal.SIGKILL)
    limits.forbid_core_dumps()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    gc.freeze()
    parent = Connection(descriptor)
    runner = TaskRunner(Lease(leases), parent.send)
    try:
        while True:
            for answer in _answers(runner, parent, *_next_message(parent, runner.sandboxes)):
                parent.send(answer)
    except (EOFError, ConnectionError):
        pass
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        runner.close()
