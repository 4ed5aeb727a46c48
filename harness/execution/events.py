"""What a run tells those who listen."""

from dataclasses import dataclass

from harness.core.expected import ExpectedFault
from harness.core.finding import Finding, Verdict
from harness.plan.job import Lowered
from harness.triage.results import JobResult, Sighted


@dataclass(frozen=True)
class StepFinished:
    """A job has got through one more signature. This is only for showing progress."""

    job: str


@dataclass(frozen=True)
class JobFinished:
    """A job has ended, whatever its cases' verdicts."""

    result: JobResult

    @property
    def job(self) -> str:
        return self.result.job


@dataclass(frozen=True)
class JobFailed:
    """The harness could not do a job. That says nothing about the backend."""

    job: str
    error: str


@dataclass(frozen=True)
class Wedged(JobFailed):
    """A job could not go on, as a crash had left its device unusable. No other job could either."""

    backend: str
    # Empty if the crash was in an earlier job.
    op: str


@dataclass(frozen=True)
class JobLeft:
    """A job was not started, as it would have told nothing more."""

    job: str
    reason: str


@dataclass(frozen=True)
class Surveyed:
    """The answer to a `Survey`."""

    job: str
    # The signatures that may lower to one of the ops.
    signatures: Lowered


@dataclass(frozen=True)
class Minimised:
    """The answer to a `Minimising`."""

    job: str
    finding: Finding


@dataclass(frozen=True)
class Replayed:
    """The answer to a `Replay`."""

    job: str
    verdict: Verdict


@dataclass(frozen=True)
class Bounded:
    """The answer to a `Bounding`."""

    job: str
    # None if the finding's case no longer fails.
    expected: ExpectedFault | None


# Each task ends with one of these.
Ending = JobFinished | JobFailed | JobLeft | Surveyed | Minimised | Replayed | Bounded
Event = StepFinished | Sighted | Ending
