"""What a driver remembers of a backend from job to job, so as to look into each broken op only once."""

from dataclasses import dataclass, field

from harness.core.finding import Failure, Finding
from harness.core.lowering import Lowering, Module, Use

# After so many functions in a row have hung in most signatures, the rest would only do the same.
_MOST_HUNG = 3


@dataclass
class BrokenOps:
    """Of one backend."""

    # By an op, and a failure's kind and cause: the finding that was minimised in full.
    _shown: dict[tuple[str, str, str], Finding] = field(default_factory=dict)
    # By the cause of an error that means "unsupported": the ops that were refused with it.
    _lacking: dict[str, set[tuple[str, ...]]] = field(default_factory=dict)
    # The latest functions, if each of them hung.
    hung: list[str] = field(default_factory=list)

    @staticmethod
    def _key(op: str, failure: Failure) -> tuple[str, str, str]:
        # A wrong op makes values wrong in one function, and a derivative in another.
        return op, failure.kind, "" if failure.kind == "mismatch" else failure.cause

    def likely(self, failure: Failure) -> list[str]:
        """The ops that have failed in this way."""
        return [key[0] for key in self._shown if key == self._key(key[0], failure)]

    def already_shown(self, failure: Failure, module: Module | None) -> Finding | None:
        """The finding that shows the fault of this module's op."""
        if module is None or not module.is_proven or len({use.op for use in module.suspects}) != 1:
            return None
        return self._shown.get(self._key(module.suspects[0].op, failure))

    def note(self, finding: Finding) -> None:
        if finding.module and finding.module.is_proven:
            for use in finding.module.suspects:
                key = self._key(use.op, finding.failure)
                if key not in self._shown or self._shown[key].provisional:
                    self._shown[key] = finding

    def lacking(self, refusal: Failure, lowering: Lowering) -> Use | None:
        """An op of the lowering that has been refused in these words."""
        return next((use for use in lowering if use[:3] in self._lacking.get(refusal.cause, ())), None)

    def note_lacking(self, refusal: Failure, use: Use) -> None:
        self._lacking.setdefault(refusal.cause, set()).add(use[:3])

    def note_job(self, function: str, *, has_hung: bool) -> None:
        self.hung = list(dict.fromkeys([*self.hung, function])) if has_hung else []

    @property
    def hangs_on_everything(self) -> bool:
        return len(self.hung) >= _MOST_HUNG
