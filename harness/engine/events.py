"""What a run tells those who listen."""

from dataclasses import dataclass

from harness.core.finding import Verdict
from harness.engine.job import JobResult


@dataclass(frozen=True)
class StepFinished:
    job: str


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


Event = StepFinished | JobFinished | JobFailed | Replayed
