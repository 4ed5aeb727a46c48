"""Folds an op's spec into each link, and the links into each chain."""

from collections.abc import Mapping
from typing import Any

from harness.core import dtypes
from harness.core.text import unknown
from harness.spec.arguments import Argument, BaseArray
from harness.spec.chain import ANY_LINK, Chain, Link, places
from harness.spec.fields import FieldError
from harness.spec.op import ChainSpec, LinkSpec, OpSpec, Shapes
from harness.spec.relations import check_relations

# Infinities and the ends of the range are left out, as a legal reordering changes what becomes of them.
_VALUES = ("exact", "positive", "ordinary", "fractions", "nan", "ties")


def _unmixed(argument: Argument) -> Argument:
    """In a chain, dtypes change where a link says so."""
    is_mixed = isinstance(argument, BaseArray) and argument.dtype == "mixed"
    return argument.model_copy(update={"dtype": "case"}) if is_mixed else argument


def link_spec(name: str, link: Link, ops: Mapping[str, OpSpec]) -> LinkSpec:
    """The op's spec, with the arguments that the link passes. Raises FieldError, located within the link."""
    if (op := ops.get(link.op or name)) is None:
        raise FieldError(("op",) if link.op else (), unknown("op", link.op or name, ops))
    if op.oracle.rule == "property" or op.in_place:
        why = "a link has one right result, and leaves its operands as they are"
        raise FieldError((), f"{op.name} cannot be a link: {why}")
    if link.carry and link.kind in ("update", "window", "loop"):
        raise FieldError(("carry",), f"no rule carries an error through a link of the kind {link.kind}")
    for option in link.options:
        if option not in op.options:
            raise FieldError(("options", option), unknown("option", option, op.options))
    given = op.arguments | link.args
    args = [*op.args, *(key for key in link.args if key not in op.args and key not in link.options)]
    changes: dict[str, Any] = {
        "args": {key: _unmixed(given[key]) for key in args},
        "options": {key: _unmixed(given[key]) for key in link.options},
        "dtypes": tuple(dtype for dtype in op.dtypes if dtype in link.dtypes),
    }
    changes |= {"link": link, "either_order": False, "creates": False, "examples": ()}
    spec = LinkSpec.model_construct(**dict(op) | changes)
    if not spec.dtypes:
        raise FieldError(("dtypes",), f"{op.name} takes none of these")
    for pole in link.poles:
        if pole not in spec.args:
            raise FieldError(("poles",), unknown("argument", pole, spec.args))
    check_relations(spec)
    return spec


def chain_spec(name: str, family: str, chain: Chain, links: Mapping[str, LinkSpec]) -> ChainSpec:
    """A chain as an op. Raises FieldError, located within the chain."""
    words = {word for key, s in links.items() for word in (key, s.link.kind, s.link.group) if word}
    for index, pattern in enumerate(chain.patterns):
        for word in (word for place in places(pattern) for word in place.words):
            if word not in words and word != ANY_LINK:
                raise FieldError(("patterns", index), unknown("link, group or kind", word, sorted(words)))
    for word in (word for word in chain.branches if word not in words and word != ANY_LINK):
        raise FieldError(("branches",), unknown("link, group or kind", word, sorted(words)))
    return ChainSpec.model_construct(
        name=name,
        family=family,
        chain=chain,
        links=dict(links),
        dtypes=dtypes.GROUPS["numeric"],
        modes=("eager", "jit", "vmap", *["grad"] * chain.differentiated),
        derivative="differences" if chain.differentiated else None,
        shapes=Shapes(min_rank=1, nonempty=True),
        values=_VALUES,
    )
