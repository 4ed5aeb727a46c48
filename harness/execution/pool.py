"""The parent's side of a run: starts drivers and hands them jobs."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

from harness.core import dtypes
from harness.core.errors import HarnessError, RunError
from harness.execution.events import Ending, Event, JobFailed
from harness.execution.executor import Clock, batches
from harness.plan.job import Task
from harness.spec.backend import Backend, Target

# A driver imports exactly what its parent would, and nothing from the folder that it starts in.
_BOOT = (
    "import gc, json, sys; gc.set_threshold(50_000); sys.path[:] = json.loads(sys.argv[2]); "
    "from harness.execution.driver import main; main(int(sys.argv[1]), int(sys.argv[3]))"
)
_STOP_SECONDS = 5.0


class _Driver:
    def __init__(self, leases: int) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, so that Ctrl-C reaches only the parent.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, str(theirs.fileno()), json.dumps(sys.path), str(leases)],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), leases],
                start_new_session=True,
            )
        self.connection = Connection(ours.detach())

    def receive(self) -> Any:
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            return RunError(f"a driver process of the harness ended with status {self.process.wait()}")

    def send(self, task: object) -> None:
        try:
            self.connection.send(task)
        except ConnectionError:
            # The next `receive` reports it.
            self.process.kill()


class Pool:
    """The `Executor` whose drivers are subprocesses on this machine."""

    def __init__(self, size: int, leases: Path | None = None) -> None:
        """The pools of one run share the machine's devices through the file `leases`."""
        with leases.open("ab") if leases else tempfile.TemporaryFile() as file:
            self._leases = os.dup(file.fileno())
        weakref.finalize(self, os.close, self._leases)
        self._drivers = [_Driver(self._leases) for _ in range(size)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.shrink(0)

    def shrink(self, size: int) -> None:
        self._drivers, surplus = self._drivers[:size], self._drivers[size:]
        for driver in surplus:
            driver.process.terminate()
        for driver in surplus:
            try:
                driver.process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                driver.process.kill()
                driver.process.wait()
            driver.connection.close()

    def start(self, targets: Sequence[Target]) -> list[Backend]:
        """Raises RunError if one will not start. One driver tries, as a device may take only one process."""
        first, *others = self._drivers
        for driver in others:
            driver.send(("warm up", targets))
        first.send(("start", targets))
        while isinstance(answer := first.receive(), Backend):
            # Planning needs this slow import, which costs no time during the backend's trials.
            dtypes.register(answer.dtypes)
        if isinstance(answer, HarnessError):
            raise answer
        return list(answer)

    def run(self, tasks: Sequence[Task], deadline: float | None = None) -> Iterator[Event]:
        """Events as they happen. At the `deadline`, the drivers are stopped in the midst of their tasks."""
        waiting, idle, clock = deque(batches(tasks)), list(self._drivers), Clock(deadline)
        busy: dict[Any, tuple[_Driver, dict[str, Task]]] = {}
        while not clock.is_up:
            while waiting and idle:
                driver, batch = idle.pop(), waiting.popleft()
                driver.send(("run", batch))
                busy[driver.connection] = driver, {task.id: task for task in batch}
            if not busy:
                return
            for connection in wait(list(busy), clock.left):
                driver, unfinished = busy[connection]
                events = [driver.receive()]
                if isinstance(events[0], HarnessError):
                    events = [JobFailed(job, str(events[0])) for job in unfinished]
                    driver = self._replace(driver)
                for event in events:
                    clock.note(event)
                    if isinstance(event, Ending):
                        del unfinished[event.job]
                if not unfinished:
                    del busy[connection]
                    idle.append(driver)
                yield from events
        self.shrink(0)

    def _replace(self, dead: _Driver) -> _Driver:
        if dead not in self._drivers:
            raise RunError("the run was stopped")
        dead.connection.close()
        self._drivers[self._drivers.index(dead)] = fresh = _Driver(self._leases)
        return fresh
