"""A backend that can be called safely: whenever a worker dies or grows, another takes its place."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import RunError
from harness.core.lowering import Lowering, lowering_of
from harness.core.outcome import Notice, Outcome, Raised, Returned
from harness.core.redaction import Redactor
from harness.core.text import encodable, with_texts
from harness.core.units import format_memory
from harness.isolation.output import end_of, start_of
from harness.isolation.server import ForkServer, Launch
from harness.isolation.worker import Worker, WorkerDied
from harness.stablehlo.tensors import ModuleError
from harness.stablehlo.uses import uses_in
from harness.worker.lowerings import as_text

# Starting a device can take far longer than any call, so `--timeout` only ever raises this.
_START_SECONDS = 120.0
# JAX keeps about 1.4 MB a compiled signature; left alone, that would end as a false OOM.
_MOST_GROWTH = 600 * 2**20
# The parts of a description that are parsed, compared or run. Secrets are taken out of the others.
_VERBATIM = frozenset(
    {"library", "version", "jaxlib", "python", "numpy", "platform", "modes", "adapter", "found_in", "files"}
)


class Sandbox:
    """Runs cases on one backend. A crash, a hang or an OOM comes back as an outcome."""

    def __init__(self, name: str, launch: Launch, timeout: float) -> None:
        self.name = name
        self.timeout = timeout
        # The cases that the live worker has run, and after a death those that the dead one had.
        self.history: list[Case] = []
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

    def run(
        self,
        case: Case,
        arrays: Sequence[Array],
        *,
        timeout: float | None = None,
        headroom: int | None = None,
        **settings: Any,
    ) -> Outcome:
        """`timeout` and `headroom` (bytes that the worker may grow by) are this call's limits.

        `settings` are for the case's probe; see harness.worker.probes.
        """
        (outcome,) = self.run_each([(case, arrays)], timeout=timeout, headroom=headroom, **settings)
        return outcome

    def run_each(
        self,
        calls: Sequence[tuple[Case, Sequence[Array]]],
        *,
        timeout: float | None = None,
        headroom: int | None = None,
        **settings: Any,
    ) -> list[Outcome]:
        """Sends them all at once. The outcomes end with the first that costs the worker.

        Each call has the limits to itself. What the worker printed is not told apart.
        """
        self._live_worker()
        requests = [(case.request() | settings, arrays) for case, arrays in calls]
        answers = self._exchange(requests, calls[0][0].op, timeout, headroom)
        self.history += [case for case, _ in calls[: len(answers)]]
        return [self._with_lowering(*answer) for answer in answers]

    def ask(
        self,
        request: dict[str, Any],
        arrays: Sequence[Array],
        *,
        timeout: float | None = None,
        headroom: int | None = None,
    ) -> tuple[Outcome, list[Notice]]:
        """For a request about a module, which is no case; see harness.worker.modules."""
        (answer,) = self._exchange([(request, arrays)], "a StableHLO module", timeout, headroom)
        return answer

    def _exchange(
        self,
        requests: Sequence[tuple[dict[str, Any], Sequence[Array]]],
        subject: str,
        timeout: float | None,
        headroom: int | None,
    ) -> list[tuple[Outcome, list[Notice]]]:
        worker, memory = self._live_worker(), self._launch.memory_limit
        if headroom is not None:
            memory = min(memory, worker.resident() + headroom)
        worker.post(requests)
        replies, deaths, notices = [], list[Outcome](), list[list[Notice]]()
        for _ in requests:
            worker.notices = []
            notices.append(worker.notices)
            try:
                reply, outputs = worker.receive(timeout or self.timeout, memory)
            except WorkerDied as event:
                deaths.append(event.death)
                break
            if "wrong_device" in reply:
                self.restart()
                said = self._shown(reply["wrong_device"])
                raise RunError(f"backend {self.name} is not on its device in {subject}: {said}")
            replies.append((reply, outputs))
            if reply.get("sticky"):
                break
        printed = "" if deaths else worker.tail()
        if deaths or replies[-1][0].get("sticky"):
            self.restart()
        return list(
            zip([*(self._outcome(*each, printed) for each in replies), *deaths], notices, strict=True)
        )

    def _with_lowering(self, outcome: Outcome, notices: Sequence[Notice]) -> Outcome:
        """A signature's modules are told of at its first call, and hold for those that follow."""
        for kind, arrays in notices:
            if kind == "signature":
                self._lowering = ()
                continue
            with contextlib.suppress(ModuleError):
                self._lowering = lowering_of([*self._lowering, *uses_in(as_text(arrays[0]))])
        return replace(outcome, lowering=self._lowering) if self._lowering else outcome

    def without_secrets(self, text: str) -> str:
        return self._redact(text)

    def _outcome(self, reply: dict[str, Any], outputs: list[Array], printed: str) -> Outcome:
        if "raised" not in reply:
            measurements = with_texts(self._shown, reply["measurements"])
            return Returned(encodable(reply["form"]), outputs, measurements, printed)
        output = printed + end_of(reply["traceback"], self._redact)
        types = tuple(map(encodable, reply["raised"]))
        return Raised(types, self._shown(reply["message"]), output, reply["sticky"])

    @cached_property
    def _redact(self) -> Redactor:
        return self._launch.redactor()

    def _shown(self, text: str) -> str:
        return start_of(text, self._redact)

    def restart(self) -> None:
        """Have the next case run in a new worker."""
        worker, self._worker = self._worker, None
        if worker is not None and not worker.close():
            self.close()

    def restart_if_grown(self) -> None:
        room = min(_MOST_GROWTH, (self._launch.memory_limit - self._resident_at_start) // 3)
        if self._worker is not None and self._worker.resident() - self._resident_at_start > room:
            self.restart()

    def close(self) -> None:
        self.restart()
        server, self._server = self._server, None
        if server is not None:
            server.close()

    def _live_worker(self) -> Worker:
        if self._worker is None:
            limit = self._launch.memory_limit
            self._worker = Worker(self.warm_up(), self._redact)
            self.history, self._lowering = [], ()
            try:
                description, _ = self._worker.receive(max(_START_SECONDS, self.timeout), limit)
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
        return self._worker
