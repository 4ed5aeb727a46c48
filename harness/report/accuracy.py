"""What `--check accuracy` measured, as every format has it."""

from dataclasses import dataclass

from harness.core.text import count
from harness.store.run import Run


@dataclass(frozen=True)
class AccuracyRow:
    """One function in one dtype, on one backend."""

    backend: str
    op: str
    dtype: str
    inputs: int
    worst_ulps: float
    at: float
    non_finite: int
    # Empty if the errors lean no way.
    leans: str
    mean_ulps: float

    @property
    def text(self) -> str:
        parts = [f"worst {self.worst_ulps:.3g} ULPs, at {self.at:.9g}" if self.worst_ulps else "exact"]
        parts += [f"{count(self.non_finite, 'result')} wrongly NaN or infinite"] * bool(self.non_finite)
        parts += [f"leans {self.leans} by {self.mean_ulps:.2f} ULPs"] * bool(self.leans)
        return f"{'; '.join(parts)} ({count(self.inputs, 'input')})"


def accuracy_rows(run: Run) -> list[AccuracyRow]:
    """The worst first."""
    rows = [
        AccuracyRow(*key, tally.inputs, tally.worst, tally.at, tally.non_finite, *tally.lean)
        for key, tally in run.error_tallies.items()
    ]
    return sorted(rows, key=lambda row: (not row.non_finite, -row.worst_ulps, row.backend, row.op, row.dtype))
