"""Subscripts for `einsum`."""

from harness.authoring import Context, Pick

_LETTERS = "ijklmn"


def subscripts(context: Context, name: str, pick: Pick) -> str:
    """One to three operands, with letters in any order: repeated, shared, summed or kept."""
    if not pick.one(range(16)):
        return "ij,jk->ik"
    first = _LETTERS[: pick.one([2, 1, 3, 4, 2])]
    groups = ["".join(pick.shuffled(first + first[0] * pick.one([0, 0, 0, 0, 1])))]
    for _ in range(pick.one([1, 0, 1, 2])):
        shared = [letter for letter in dict.fromkeys("".join(groups)) if not pick.flag()]
        own = [letter for letter in _LETTERS if letter not in "".join(groups)][: pick.one([1, 0, 0, 2])]
        groups.append("".join(pick.shuffled([*shared[:3], *own])))
    kept = [letter for letter in dict.fromkeys("".join(groups)) if pick.flag()]
    batch = pick.one(["", "", "", "..."])
    inputs = ",".join(batch * (k == 0 or pick.flag()) + group for k, group in enumerate(groups))
    return inputs if pick.one([False] * 5 + [True]) else f"{inputs}->{batch}{''.join(pick.shuffled(kept))}"
