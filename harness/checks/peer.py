"""Under --reference: takes from a backend's failures those that the reference backend has too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.core.finding import Verdict
from harness.core.outcome import Returned
from harness.oracle.evidence import widened
from harness.oracle.judge import Deviation

SHARED = "the reference fails in the same way"
BETTER = "the reference is wrong here, and the backend is right"


def without_shared(own: Verdict, theirs: Verdict) -> Verdict:
    shared = {(failure.kind, failure.cause) for failure in theirs.failures if failure.kind != "mismatch"}
    left = tuple(failure for failure in own.failures if (failure.kind, failure.cause) not in shared)
    return Verdict("undecided", SHARED) if own.failures and not left else replace(own, failures=left)


def is_identical(own: Returned, theirs: Returned) -> bool:
    contents = [[(a.dtype, a.shape, a.tobytes()) for a in each.arrays] for each in (own, theirs)]
    return own.form == theirs.form and bool(own.arrays) and contents[0] == contents[1]


def beyond(own: Sequence[Deviation], theirs: Sequence[Deviation]) -> list[Deviation]:
    """What is further from the truth than the reference's result, by more than the bound."""
    others = {(each.aspect, each.output, each.probe): each for each in theirs}
    left = []
    for deviation in own:
        other = others.get((deviation.aspect, deviation.output, deviation.probe))
        if other is None:
            left.append(deviation)
        elif deviation.excess is None or other.excess is None:
            left += [deviation] if deviation.got != other.got else []
        else:
            shared = deviation.excess <= other.excess + 1
            if deviation.aspect == "elements":
                # An error without measure is shared only if it is the same error.
                got, also = widened(deviation.got), widened(other.got)
                shared = np.where(
                    np.isinf(other.excess), (got == also) | (got != got) & (also != also), shared
                )
            deviation = replace(deviation, excess=np.where(shared, 0, deviation.excess))
            left += [deviation] if deviation.failing.any() else []
    return left
