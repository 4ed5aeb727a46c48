"""Writes the lines of a reproducer that check what a call does to memory that is not its own."""

from collections.abc import Sequence

from harness.core.finding import Assertion
from harness.core.source import quoted_source
from harness.worker.buffers import shares_memory
from harness.worker.terms import leaves

# The variables of these lines.
NAMES = ("before", "earlier", "leaves", "shares_memory")


def held(get: str, helpers: dict[str, str]) -> list[str]:
    """Keeps `got`, the result of an earlier call, and its bytes."""
    helpers["leaves"] = quoted_source(leaves)
    return [f"earlier += [(x, {get}(x), {get}(x).tobytes()) for x in leaves(got)]"]


def around(
    assertion: Assertion,
    call: str,
    hosts: Sequence[str],
    placed: Sequence[str],
    get: str,
    helpers: dict[str, str],
) -> list[str]:
    """`call` is on the variables `placed`, which are the `hosts` on the backend."""
    (breach,), fetch = assertion.want, f"[{get}(x) for x in leaves(got)]"
    helpers["leaves"] = quoted_source(leaves)
    if breach == "overwritten":
        test = "all(x.tobytes() == before for _, x, before in earlier)"
        return [f"got = {call}", fetch, f'assert {test}, "the result of an earlier call has changed"']
    host, given = hosts[assertion.indices[0]], placed[assertion.indices[0]]
    if breach == "shared":
        helpers["shares_memory"] = quoted_source(shares_memory)
        return [f"got = {call}", f'assert not shares_memory(got, {given}, {get}), "the copy is none"']
    if breach == "arrival":
        return [
            f"got = {get}({given})",
            f'assert got.tobytes() == {host}.tobytes(), f"{{{host}}} came as {{got}}"',
        ]
    return [
        f"before = {host}.copy()",
        f"got = {call}",
        fetch,
        f"got = {get}({given})",
        'assert got.tobytes() == before.tobytes(), f"the input was {before}, and is now {got}"',
    ]
