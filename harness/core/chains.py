"""What every package knows of a chain: a case whose calls feed one another."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from harness.core.case import Call, Case, Term, tags
from harness.worker.terms import COLLECT

PREFIX = "chains."
FEWEST_CALLS = 2
# In a pattern, and in a graph of a class that has no branches.
MOST_IN_A_ROW = 5
MOST_CALLS = 12

# "input" or "result", and which.
Source = tuple[str, int]


def is_chain(op: str) -> bool:
    return op.startswith(PREFIX)


def owner(op: str) -> str:
    """Whom a fault belongs to. Several classes of chain can make the same graph, so they share theirs."""
    return "chains" if is_chain(op) else op


def reads_in(term: Term) -> list[Source]:
    return [(tag, body) for tag, body in tags(term) if tag in ("input", "result")]


def reads(call: Call) -> list[Source]:
    """The inputs and results among a call's arguments, in order, with any repeats."""
    return reads_in(list(call.args.values()))


def links_of(case: Case) -> tuple[Call, ...]:
    """Its calls, less the one that only collects several results."""
    return case.calls[:-1] if case.call.function == COLLECT else case.calls


def returned(case: Case) -> list[int]:
    """The calls whose results are the case's."""
    return [at for _, at in reads(case.call)] if case.call.function == COLLECT else [len(case.calls) - 1]


def edges(case: Case) -> set[str]:
    """Which function reads the result of which."""
    return {
        f"{call.function} of {case.calls[index].function}"
        for call in links_of(case)
        for tag, index in reads(call)
        if tag == "result"
    }


def outline(case: Case) -> str:
    """The graph as one expression, without its static arguments."""
    texts: list[str] = []
    for call in case.calls:
        parts = [texts[i] if tag == "result" else case.inputs[i].name for tag, i in reads(call)]
        texts.append(f"{call.function}({', '.join(parts)})")
    return ", ".join(texts[at] for at in returned(case))


def rewired(call: Call, target: Callable[[Source], Source]) -> Call:
    """`call`, reading the `target` of each input or result in its place."""

    def visit(term: Term) -> Term:
        if isinstance(term, list):
            return [visit(item) for item in term]
        if not isinstance(term, dict):
            return term
        ((tag, body),) = term.items()
        return dict([target((tag, body)) if tag in ("input", "result") else (tag, visit(body))])

    return replace(call, args={name: visit(term) for name, term in call.args.items()})


def renumbered(call: Call) -> Call:
    """`call`, with an input of its own for each of its `reads`."""
    places = itertools.count()
    return rewired(call, lambda _: ("input", next(places)))
