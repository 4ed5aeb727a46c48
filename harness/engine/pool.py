"""The parent's side of a run: starts drivers and hands them jobs."""

import json
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any, Self

from harness.core.errors import HarnessError, RunError
from harness.engine.events import Event, JobFailed, StepFinished
from harness.engine.job import Job, Replay
from harness.spec.backend import Backend, Target

# A driver imports exactly what its parent would, and nothing from the folder that it starts in.
_BOOT = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[2]); "
    "from harness.engine.driver import main; main(int(sys.argv[1]), int(sys.argv[3]))"
)
_STOP_SECONDS = 5.0


class _Driver:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        ours, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, so that Ctrl-C reaches only the parent.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, str(theirs.fileno()), json.dumps(sys.path), str(seat)],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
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
    def __init__(self, size: int) -> None:
        self._drivers = [_Driver(seat) for seat in range(size)]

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
        if isinstance(answer := first.receive(), HarnessError):
            raise answer
        return list(answer)

    def run(self, jobs: Sequence[Job | Replay], deadline: float | None = None) -> Iterator[Event]:
        """Events as they happen. After `deadline`, on the monotonic clock, no further job starts."""
        batches: dict[str, dict[str, Job | Replay]] = {}
        for job in jobs:
            batches.setdefault(getattr(job, "inputs", "") or job.id, {})[job.id] = job
        waiting, idle = deque(batches.values()), list(self._drivers)
        busy: dict[Any, tuple[_Driver, dict[str, Job | Replay]]] = {}
        while True:
            while (
                waiting
                and idle
                and (deadline is None or time.monotonic() < deadline or len(waiting) == len(batches))
            ):
                driver, batch = idle.pop(), waiting.popleft()
                driver.send(("run", list(batch.values())))
                busy[driver.connection] = driver, batch
            if not busy:
                return
            for connection in wait(list(busy)):
                driver, batch = busy[connection]
                events = [driver.receive()]
                if isinstance(events[0], HarnessError):
                    events, driver = [JobFailed(job, str(events[0])) for job in batch], _Driver(driver.seat)
                    self._drivers.append(driver)
                for event in events:
                    if not isinstance(event, StepFinished):
                        del batch[event.job]
                if not batch:
                    del busy[connection]
                    idle.append(driver)
                yield from events
