"""Makes failures of what a worker saw a call do to memory that is not its own; see harness.worker.buffers."""

from collections.abc import Iterator

from harness.core.case import Case
from harness.core.finding import Assertion, Failure
from harness.core.outcome import Returned

# The backend got another input than it was given, so the call's result says nothing.
ARRIVAL = "input arrives wrong"
# By the worker's word: the cause, and the detail.
_BREACHES = {
    "arrival": (ARRIVAL, "a {layout} array has other elements once it is on the backend"),
    "changed": ("input changed", "the call changes or deletes its input {name}"),
    "shared": ("copy shares memory", "the copy shares memory with its source {name}"),
    "overwritten": ("result overwritten", "the call overwrites the result of an earlier call"),
}


def breaches(case: Case, result: Returned) -> Iterator[Failure]:
    """The first of each kind."""
    for what, place in dict(reversed(result.measurements.get("breaches", []))).items():
        cause, detail = _BREACHES[what]
        yield Failure(
            "runtime",
            cause,
            detail if place is None else detail.format(**vars(case.inputs[place])),
            result.output,
            Assertion("buffers", want=(what,), indices=() if place is None else (place,)),
            # Whichever op the array was for, it is one fault.
            shared="other" if cause == ARRIVAL else "",
        )
