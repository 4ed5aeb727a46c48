"""Generated bodies for loops and branches.

A *carry* is one array of the case's shape, or a tuple of them. A body moves its carry about, adds other
arrays to it, takes maxima, and may have a loop or a branch of its own. So it grows with each operand, and the
same call on the magnitudes bounds its rounding errors. A carry is never added to a carry: that would double
it at each step.
"""

import math
from collections.abc import Sequence
from typing import Any

from harness.authoring import OMIT, Context, Pick, Term, dtypes

# A loop has at most this many steps times elements, unless it has only two steps.
_MOST_WORK = 2**15


class _Writer:
    """Writes the expressions of one body."""

    def __init__(self, context: Context, pick: Pick, prefix: str, others: Sequence[Term] = ()) -> None:
        """`others` are arrays that do not depend on the carry. With none, the body gets an input for that."""
        self._context, self._pick, self._prefix, self._others = context, pick, prefix, list(others)

    def _other(self) -> Term:
        if not self._others:
            self._others.append(self._context.array(f"{self._prefix}_term", self._context.shape))
        return self._pick.one(self._others)

    def _nested(self, kind: str, value: Term, counter: Term) -> Term:
        context, call = self._context, self._context.call
        if kind == "cond":
            arms = (context.body(lambda inner: self.expression(inner, counter, depth=1)) for _ in range(2))
            return call("lax.cond", call("less", counter, 1), *arms, value)
        body = context.body(lambda j, inner: self.expression(inner, j, depth=1))
        # Only a loop with constant bounds can be differentiated in reverse.
        steps = self._pick.one([2, 0, 1] if context.mode == "grad" else [2, 0, call("remainder", counter, 3)])
        return call("lax.fori_loop", 0, steps, body, value)

    def _once(self, value: Term, counter: Term | None, *, may_nest: bool) -> Term:
        context, call = self._context, self._context.call
        has_rows = bool(context.shape) and all(context.shape)
        kinds = [
            "add",
            "add",
            *["maximum"] * (not dtypes.is_complex(context.dtype)),
            *["flip", "roll"] * has_rows,
        ]
        if counter is not None:
            kinds += ["choose", *["read", "write"] * has_rows, *["cond", "loop"] * may_nest]
        match kind := self._pick.one(kinds):
            case "add" | "maximum":
                return call(kind, value, self._other())
            case "flip":
                return call("flip", value, self._pick.one(range(len(context.shape))))
            case "roll":
                return call("roll", value, self._pick.one([1, counter or -1]), -1)
            case "choose":
                return call("where", call("equal", call("remainder", counter, 3), 1), self._other(), value)
            case "read":
                return call("add", value, call("lax.dynamic_index_in_dim", self._other(), counter, 0, True))
            case "write":
                row = call("lax.dynamic_index_in_dim", self._other(), counter, 0, False)
                return call("lax.dynamic_update_index_in_dim", value, row, counter, 0)
        assert counter is not None
        return self._nested(kind, value, counter)

    def expression(self, value: Term, counter: Term | None, depth: int = 0) -> Term:
        """A function of `value` with its shape. `depth` counts the bodies around it within this one."""
        for _ in range(1 if depth else self._pick.one([1, 2, 2, 3])):
            value = self._once(value, counter, may_nest=not depth)
        return value

    def stepped(self, parts: Sequence[Term], counter: Term | None) -> list[Term]:
        """The parts of the next carry. They may change places, which tempts a compiler to share buffers."""
        moved = self._pick.shuffled(parts)
        return [
            self.expression(moved[0], counter),
            *(self.expression(part, counter, depth=1) if self._pick.flag() else part for part in moved[1:]),
        ]


def _arrays(context: Context, pick: Pick) -> tuple[Term, ...]:
    return tuple(context.array(f"carry{k}", context.shape) for k in range(pick.one([1, 1, 2, 3])))


def carry(context: Context, name: str, pick: Pick) -> Any:
    arrays = _arrays(context, pick)
    return arrays if arrays[1:] else arrays[0]


def _parts(context: Context, given: Term) -> list[Term]:
    """Of a body's parameter that has the form of the carry."""
    form = context.value("operand")
    return (
        [context.call("getitem", given, k) for k in range(len(form))] if isinstance(form, tuple) else [given]
    )


def _whole(parts: Sequence[Term]) -> Any:
    return tuple(parts) if parts[1:] else parts[0]


def _step_count(context: Context, pick: Pick) -> int:
    return min(pick.one([2, 1, 0, 3, 5, 17, 130]), max(_MOST_WORK // max(math.prod(context.shape), 1), 2))


def predicate(context: Context, name: str, pick: Pick) -> Term:
    return context.mask(name, ())


def branch(context: Context, name: str, pick: Pick) -> Term:
    writer = _Writer(context, pick, name)
    return context.body(lambda given: _whole(writer.stepped(_parts(context, given), None)))


def branch_with_constant(context: Context, name: str, pick: Pick) -> Term:
    """Its other array is a constant of the compiled function, as a model's weights can be."""
    constant = context.array("constant", context.shape, values="ordinary", static=True, seed=0)
    writer = _Writer(context, pick, name, [constant])
    return context.body(lambda given: _whole(writer.stepped(_parts(context, given), None)))


def branches(context: Context, name: str, pick: Pick) -> list[Term]:
    return [branch(context, f"branch{k}", pick) for k in range(pick.one([3, 1, 2, 4]))]


def branch_number(context: Context, name: str, pick: Pick) -> Term:
    """One that is out of range is clamped."""
    return context.integers(
        name, (), -1, len(context.value("branches")), pick.one(["int32", "int8", "uint32"])
    )


def lower(context: Context, name: str, pick: Pick) -> int:
    return pick.one([0, 0, 1, -2])


def upper(context: Context, name: str, pick: Pick) -> Any:
    """A constant bound makes a `scan`, and a traced one a `while`, which has no reverse derivative."""
    first, steps = context.value("lower"), _step_count(context, pick)
    is_traced = context.mode != "grad" and pick.flag()
    return context.integers(name, (), first - 1, first + steps) if is_traced else first + steps


def unroll(context: Context, name: str, pick: Pick) -> Any:
    return pick.one([2, 3, 8]) if isinstance(context.value("upper"), int) else OMIT


def counted_step(context: Context, name: str, pick: Pick) -> Term:
    writer = _Writer(context, pick, name)
    return context.body(lambda i, given: _whole(writer.stepped(_parts(context, given), i)))


def counted_carry(context: Context, name: str, pick: Pick) -> tuple[Term, ...]:
    """The counter is its second part. A compiler works out the number of steps where it can."""
    first, *rest = _arrays(context, pick)
    if pick.one([False, False, True]):
        return first, context.integers("counter", (), -2, 2), *rest
    return first, context.literal("counter", pick.one([0, 1, -2]), "int32", static=True), *rest


def counting_step(context: Context, name: str, pick: Pick) -> Term:
    writer, step = _Writer(context, pick, name), pick.one([1, 3, 2, -1, -3, 5])

    def body(given: Term) -> tuple[Term, ...]:
        first, counter, *rest = (
            context.call("getitem", given, k) for k in range(len(context.value("init_val")))
        )
        first, *rest = writer.stepped([first, *rest], counter)
        return first, context.call("add", counter, step), *rest

    return context.body(body)


def goes_on(context: Context, name: str, pick: Pick) -> Term:
    """The distance to the limit need not be a multiple of the counter's step."""
    _, step = context.value("body_fun")["body"][1]["tuple"][1]["call"][1]
    end = step * _step_count(context, pick) + pick.one([0, 1, -1])
    limit = (
        context.integers("limit", (), min(end, -1), max(end, 1)) if pick.one([False, False, True]) else end
    )
    comparison = ("less" if step > 0 else "greater") + pick.one(["", "", "_equal"])
    return context.body(lambda given: context.call(comparison, context.call("getitem", given, 1), limit))


def stack(context: Context, name: str, pick: Pick) -> Term:
    return context.array(name, (_step_count(context, pick), *context.shape))


def rows(context: Context, name: str, pick: Pick) -> Any:
    """Each step gets an array of the carry's shape, and sometimes an index."""
    arrays = stack(context, name, pick)
    count = context.inputs[arrays["input"]].shape[:1]
    return (arrays, context.integers("indices", count, -2, 6)) if pick.flag() else arrays


def scanning_step(context: Context, name: str, pick: Pick) -> Term:
    def body(given: Term, x: Term) -> tuple[Any, Term]:
        is_indexed = isinstance(context.value("xs"), tuple)
        row, index = (context.call("getitem", x, k) for k in (0, 1)) if is_indexed else (x, None)
        parts = _parts(context, given)
        after = _Writer(context, pick, name, [row]).stepped(parts, index)
        return _whole(after), pick.one([after[0], parts[-1]])

    return context.body(body)


def row_function(context: Context, name: str, pick: Pick) -> Term:
    return context.body(lambda x: _Writer(context, pick, name).expression(x, None))
