"""A backend that can be called safely: whenever a worker dies or grows, another takes its place."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.errors import RunError
from harness.core.lowering import lowering_of
from harness.core.outcome import Notice, Outcome, Raised, Returned
from harness.core.text import encodable, with_texts
from harness.isolation.output import end_of
from harness.isolation.supervisor import Supervisor
from harness.isolation.worker import WorkerDied
from harness.stablehlo.tensors import ModuleError
from harness.stablehlo.uses import uses_in
from harness.worker.lowerings import as_text


class Sandbox(Supervisor):
    """Runs cases on one backend. A crash, a hang or an OOM comes back as an outcome."""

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
        outcomes = [*(self._outcome(*each, printed) for each in replies), *deaths]
        if deaths or replies[-1][0].get("sticky"):
            self._lost(subject, outcomes[-1])
        return list(zip(outcomes, notices, strict=True))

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
