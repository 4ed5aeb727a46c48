"""Keeps one backend supplied with a worker: starts it, replaces it, and tells when the device is wedged.

After a call has cost a worker, the `reset` command runs, if there is one. The next worker then has to start
and to make a trivial call. If it cannot, the device is wedged, and every later call raises DeviceWedged.
"""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import DeviceWedged, RunError
from harness.core.lowering import Lowering
from harness.core.outcome import Died, Outcome
from harness.core.redaction import Redactor
from harness.core.text import encodable, one_line, with_texts
from harness.core.units import format_memory
from harness.isolation.output import start_of
from harness.isolation.reset import reset_device
from harness.isolation.server import ForkServer, Launch
from harness.isolation.worker import Worker, WorkerDied

# Starting a device can take far longer than any call, so `--timeout` only ever raises this.
_START_SECONDS = 120.0
# After a crash, a start gets this long, or so many times as long as the slowest start before.
_RESTART_SECONDS = 30.0
_RESTART_MULTIPLE = 5
# A driver may take a moment to let go of a dead process, so a failed start is tried again after these.
_PAUSES = (1.0, 4.0)
# JAX keeps about 1.4 MB a compiled signature; left alone, that would end as a false OOM.
_MOST_GROWTH = 600 * 2**20
# The parts of a description that are parsed, compared or run. Secrets are taken out of the others.
_VERBATIM = frozenset(
    {"library", "version", "jaxlib", "python", "numpy", "platform", "registered_as", "matmul_precision"}
    | {"modes", "adapter", "found_in", "files"}
)


class Supervisor:
    """The life of a backend's workers. `Sandbox` adds the calls."""

    def __init__(self, name: str, launch: Launch, timeout: float) -> None:
        self.name = name
        self.timeout = timeout
        # The cases that the live worker has run, and after a death those that the dead one had.
        self.history: list[Case] = []
        # Called before each worker starts.
        self.before_start: Callable[[], None] = lambda: None
        # A trivial call that the backend has made. After a death, it shows whether the device still works.
        self.health_call: tuple[Case, Sequence[Array]] | None = None
        # Whether a worker should be kept for as long as its memory allows.
        self.is_slow_to_start = False
        # Whether a call may have written out of bounds, so that the worker's later failures mean nothing.
        self.is_damaged = False
        # The op of each call that has cost a worker.
        self.fatal_ops: list[str] = []
        # The latest such call, in words, until the device has been seen to work again.
        self._last_death = ""
        self._wedged: DeviceWedged | None = None
        self._is_next_untouched = False
        self._slowest_start = 0.0
        self._launch = launch
        self._server: ForkServer | None = None
        self._worker: Worker | None = None
        self._description: dict[str, Any] = {}
        self._resident_at_start = 0
        self._lowering: Lowering = ()

    def warm_up(self) -> ForkServer:
        """Start importing the backend, without waiting for it."""
        if self._server is None:
            try:
                self._server = ForkServer(self._launch)
            except OSError as error:
                raise RunError(
                    f"backend {self.name} did not start: {self._launch.python}: {error.strerror}"
                ) from error
        return self._server

    def describe(self) -> dict[str, Any]:
        """What the backend says of itself. Raises RunError if it will not start."""
        self._live_worker()
        return self._description

    def _lost(self, subject: str, outcome: Outcome) -> None:
        """A call has cost the worker. The caller still gets its outcome, whatever becomes of the device."""
        self._end_worker()
        how = f"{outcome.kind} in {subject} ({outcome.detail})" if isinstance(outcome, Died) else ""
        self._last_death = f"the {how or f'error in {subject}'}"
        self.fatal_ops.append(subject)
        try:
            if self._launch.reset:
                reset_device(self.name, self._launch, after=self._last_death)
        except DeviceWedged as error:
            self._wedged = error

    @cached_property
    def _redact(self) -> Redactor:
        return self._launch.redactor()

    def _shown(self, text: str) -> str:
        return start_of(text, self._redact)

    def restart(self) -> None:
        """Have the next case run in a new worker, which has made no other call."""
        self._end_worker()
        self._is_next_untouched = True

    def _end_worker(self) -> None:
        worker, self._worker, self.is_damaged = self._worker, None, False
        if worker is not None and not worker.close():
            self.close()

    def restart_if_unfit(self) -> None:
        """Replaces a worker that is damaged, or has grown towards its limit."""
        room = (self._launch.memory_limit - self._resident_at_start) // 3
        room = room if self.is_slow_to_start else min(room, _MOST_GROWTH)
        has_grown = self._worker is not None and self._worker.resident() - self._resident_at_start > room
        if has_grown or self.is_damaged:
            self.restart()

    def close(self) -> None:
        self._end_worker()
        server, self._server = self._server, None
        if server is not None:
            server.close()

    def _live_worker(self) -> Worker:
        """Raises RunError, which is DeviceWedged if it is since a crash that the backend will not start."""
        if self._wedged:
            raise self._wedged
        if self._worker is None:
            self.before_start()
            (self._start_after_a_death if self._last_death else self._start_or_reset)()
            self._is_next_untouched = False
        assert self._worker is not None
        return self._worker

    def _start_or_reset(self) -> None:
        """An earlier run may have left the device unusable."""
        try:
            self._start(max(_START_SECONDS, self.timeout))
        except RunError as error:
            if not self._launch.reset:
                raise
            reset_device(self.name, self._launch, after=f"a failed start: {one_line(str(error))}")
            self._start(max(_START_SECONDS, self.timeout))

    def _start_after_a_death(self) -> None:
        seconds = max(_RESTART_SECONDS, _RESTART_MULTIPLE * self._slowest_start)
        seconds = max(seconds, _START_SECONDS) if self._launch.reset else seconds
        deadline, trouble = time.monotonic() + seconds, ""
        for pause in (0, *_PAUSES):
            if time.monotonic() + pause > deadline:
                break
            time.sleep(pause)
            try:
                self._start(seconds)
                self._require_health(seconds)
                self._last_death = ""
                if self.health_call and self._is_next_untouched:
                    self._end_worker()
                    self._start(seconds)
                return
            except RunError as error:
                trouble = str(error)
        though = ", though its `reset` command ran" if self._launch.reset else ""
        self._wedged = DeviceWedged(
            f"{self.name} has been unusable since {self._last_death}{though}: {trouble}"
        )
        raise self._wedged

    def _require_health(self, seconds: float) -> None:
        """A device that starts, and then fails every call, would be charged with a fault in each op."""
        if self.health_call and self._worker:
            case, arrays = self.health_call
            self._worker.post([(case.request(), arrays)])
            try:
                reply, _ = self._worker.receive(seconds, self._launch.memory_limit)
                trouble = self._shown(reply.get("message", ""))
            except WorkerDied as event:
                trouble = event.death.detail
            if trouble:
                self._end_worker()
                raise RunError(f"{case.op}, which worked before, now fails: {trouble}")

    def _start(self, seconds: float) -> None:
        limit, started = self._launch.memory_limit, time.monotonic()
        self._worker = Worker(self.warm_up(), self._redact)
        self.history, self._lowering = [], ()
        try:
            description, _ = self._worker.receive(seconds, limit)
        except WorkerDied as event:
            self.close()
            cause = f"{event.death.detail}\n{event.death.output}".rstrip()
            raise RunError(f"backend {self.name} did not start: {cause}") from None
        self._description = {
            key: with_texts(encodable if key in _VERBATIM else self._shown, value)
            for key, value in description.items()
        }
        if "wrong_device" in self._description:
            said = f"{self._description['wrong_device']}\n{self._worker.tail()}".rstrip()
            self.close()
            raise RunError(f"backend {self.name} did not start: {said}")
        self._resident_at_start = self._worker.resident()
        if self._resident_at_start > limit:
            self.close()
            raise RunError(
                f"backend {self.name} did not start: it needs {format_memory(self._resident_at_start)} "
                f"before any call, and the memory limit is {format_memory(limit)}"
            )
        self._slowest_start = max(self._slowest_start, time.monotonic() - started)
