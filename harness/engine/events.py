"""What a run tells those who listen."""

from dataclasses import dataclass

from harness.core.expected import Expected
from harness.core.finding import Finding, Verdict
from harness.engine.job import JobResult, SignatureResult


@dataclass(frozen=True)
class StepFinished:
    job: str


@dataclass(frozen=True)
class Sighted:
    """A job's new findings so far and a failed case of each, which stand if it is never finished."""

    job: str
    findings: list[Finding]
    signatures: list[SignatureResult]


@dataclass(frozen=True)
class JobFinished:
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
class Replayed:
    job: str
    verdict: Verdict


@dataclass(frozen=True)
class Bounded:
    job: str
    # None if the finding's case no longer fails.
    expected: Expected | None


# Each task ends with one of these.
Ending = JobFinished | JobFailed | Replayed | Bounded
Event = StepFinished | Sighted | Ending
