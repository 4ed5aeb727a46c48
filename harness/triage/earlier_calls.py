"""For a failure that does not happen alone: finds the earlier calls that it needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.core.case import Case

Calls = tuple[Case, ...]

_MOST_REPLAYS = 40


def find_earlier_calls(
    case: Case, history: Sequence[Case], fails_after: Callable[[Calls], bool]
) -> Calls | None:
    """A short run of calls after which `case` fails, or None if even its whole `history` does not do it."""
    if not history:
        return None
    own = sum(earlier.repeat for earlier in history if earlier.op == case.op)
    latest = {earlier.op: index for index, earlier in enumerate(history)}
    one_an_op = tuple(history[index] for index in sorted(latest.values()))
    if fails_after((history[-1],)):
        return (history[-1],)
    # A fault at an op's nth call is best shown as a loop.
    if own > 1 and fails_after((replace(case, repeat=own),)):
        return _fewest_repeats(case, own, fails_after)
    for earlier_calls in (one_an_op, tuple(history)):
        if fails_after(earlier_calls):
            return _reduce(earlier_calls, fails_after)
    return None


def _fewest_repeats(case: Case, most: int, fails_after: Callable[[Calls], bool]) -> Calls:
    low, high = 0, most
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if fails_after((replace(case, repeat=middle),)) else (middle, high)
    return (replace(case, repeat=high),)


def _reduce(earlier_calls: Calls, fails_after: Callable[[Calls], bool]) -> Calls:
    """Remove ever smaller stretches of calls while the failure stays."""
    replays, width = 0, len(earlier_calls)
    while width > 1 and len(earlier_calls) > 1:
        width, start = (min(width, len(earlier_calls)) + 1) // 2, 0
        while start < len(earlier_calls) and replays < _MOST_REPLAYS:
            shorter = earlier_calls[:start] + earlier_calls[start + width :]
            replays += 1
            if shorter and fails_after(shorter):
                earlier_calls = shorter
            else:
                start += width
    return earlier_calls
