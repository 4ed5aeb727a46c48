"""Judges the results of a module, or of a part of one, by how far rounding can move them.

A worst-case bound through a deep model says nothing. So the module is run again with each op's result moved
at random, as a correct backend might round it. An element may be off by three times the furthest that it
moved, plus three times the median of that in its result, plus 2 ULPs. Runs are added until they explain every
difference, up to 32.

A finding has to stand with every move doubled, and with every rounding going the same way, even that of an
exact result.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.finding import Assertion, Failure
from harness.oracle.evidence import Undecided, widened
from harness.oracle.excerpt import shortest
from harness.oracle.interpreter import Interpreter, Values
from harness.oracle.judge import NEAR_SHARE
from harness.oracle.rounding import BIASES, Rounding
from harness.oracle.wording import how_many, with_remarks, wrong_element
from harness.stablehlo.blocks import Block

# An element may be off by this many times the furthest that it, or a typical one beside it, was seen to move.
_MARGIN = 3.0
_FLOOR_ULPS = 2
# So many roundings are tried before a result is wrong: as many as fit into this much work.
_FEWEST_TURNS = 8
_MOST_TURNS = 32
_WORK = 2**29
# A larger difference could hide an op that is wrong, even where rounding explains it.
_CLOSE = 1e-4
# How many wrong elements a reproducer checks.
_SHOWN = 4


@dataclass(frozen=True)
class Judgement:
    """Of all the results together."""

    expected: Sequence[Array]
    failure: Failure | None = None
    # The largest difference from what was expected, as a share of the size of its result's elements.
    difference: float = 0.0

    @property
    def is_close(self) -> bool:
        return self.difference <= _CLOSE


def _typical(sizes: Array) -> float:
    """The median of those that are finite and not zero."""
    some = sizes.reshape(-1)[:: sizes.size // 4096 | 1]
    some = some[(some > 0) & np.isfinite(some)]
    return float(np.median(some)) if some.size else 0.0


def _distance(a: Array, b: Array) -> Array:
    if not dtypes.is_inexact(a.dtype.name):
        return np.where(a == b, 0.0, np.inf)
    return np.where(a == b, 0.0, np.nan_to_num(abs(widened(a) - widened(b)), nan=np.inf, posinf=np.inf))


class _Result:
    """One result, and how far each of its elements has been seen to move."""

    def __init__(self, got: Array, want: Array) -> None:
        self.got, self.want, self.is_float = got, want, dtypes.is_inexact(want.dtype.name)
        self.error = _distance(got, want)
        self.size = np.asarray(abs(widened(want)), float)
        # A compiler may simplify a NaN away.
        self.spread = np.where(np.isnan(self.size), np.inf, 0.0)

    def note(self, moved: Array) -> None:
        self.spread = np.maximum(self.spread, _distance(moved, self.want))

    @property
    def bound(self) -> Array:
        if not self.is_float:
            return self.spread
        eps, tiny, _ = dtypes.float_info(self.want.dtype.name)
        floor = _FLOOR_ULPS * eps * np.nan_to_num(self.size, posinf=0) + min(
            tiny, dtypes.info("float32").tiny
        )
        return np.asarray(_MARGIN * (self.spread + _typical(self.spread)) + floor)

    @property
    def failing(self) -> Array:
        return np.asarray(self.error > self.bound)

    @property
    def difference(self) -> float:
        shares = self.error / (np.nan_to_num(self.size, posinf=0) + (_typical(self.size) or 1))
        return float(shares[~np.isnan(self.size)].max(initial=0))

    def failure(self, output: int | None) -> Failure:
        where, dtype = np.flatnonzero(self.failing), self.want.dtype.name
        bound, error = self.bound.reshape(-1), self.error.reshape(-1)
        worst = where[np.argsort(-error[where] / bound[where], kind="stable")[:_SHOWN]]
        have, due = (widened(each.reshape(-1)[worst]) for each in (self.got, self.want))
        is_near = error[worst[0]] <= NEAR_SHARE * max(abs(due[0]), _typical(self.size)) < np.inf
        times, which = error[worst[0]] / bound[worst[0]], f" in result {output}" * bool(output)
        values = shortest(have[0], dtype), shortest(due[0], dtype)
        detail = with_remarks(
            f"it {wrong_element(*values, int(worst[0]), self.failing, has_place=True, which=which)}",
            f"{times:.3g} times the allowed error" if is_near and np.isfinite(times) else "",
            how_many(self.failing),
        )
        given = tuple(map(repr, due.tolist())), tuple(worst.tolist()), tuple(bound[worst].tolist())
        assertion = Assertion("elements", output, *given)
        return Failure("mismatch", "values", detail, "", assertion, "inaccurate" if is_near else "wrong")


def _misfit(got: Sequence[Array], expected: Sequence[Array], *, is_list: bool) -> Failure | None:
    if len(got) != len(expected):
        detail = f"it gave {len(got)} arrays, expected {len(expected)}"
        return Failure("mismatch", "form", detail, "", Assertion("form", None, (str(len(expected)),)))
    for number, (have, want) in enumerate(zip(got, expected, strict=True)):
        output = number if is_list else None
        if have.shape != want.shape:
            assertion = Assertion("shape", output, tuple(map(str, want.shape)))
            return Failure(
                "mismatch", "shape", f"it gave shape {have.shape}, expected {want.shape}", "", assertion
            )
        if have.dtype != want.dtype:
            assertion = Assertion("dtype", output, (want.dtype.name,))
            return Failure(
                "mismatch", "dtype", f"it gave dtype {have.dtype}, expected {want.dtype}", "", assertion
            )
    return None


@dataclass(frozen=True)
class Allowance:
    """How one backend's results for one module are judged. Its methods raise Undecided and ModuleError."""

    interpreter: Interpreter
    matmul_epsilon: float = 0.0
    function_ulps: Mapping[str, float] = field(default_factory=dict, kw_only=True)
    # A search goes by errors of the usual size. A verdict allows twice that, and errors of one sign.
    is_for_verdict: bool = True
    # The inputs are what the backend says that they were. It may have kept them wider.
    blurs_inputs: bool = False

    def _roundings(self, work: int) -> Iterator[Rounding]:
        for turn in range(min(max(_WORK // max(work, 1), _FEWEST_TURNS), _MOST_TURNS)):
            yield Rounding(turn, 1 + self.is_for_verdict, self.matmul_epsilon, "", self.function_ulps)
        for bias in BIASES if self.is_for_verdict else ():
            yield Rounding(0, 1, self.matmul_epsilon, bias, self.function_ulps)

    def judge(self, block: Block, values: Values, got: Sequence[Array], *, is_list: bool = True) -> Judgement:
        """Roundings are tried only until they explain every difference."""
        expected = self.interpreter.results(block, values)
        if failure := _misfit(got, expected, is_list=is_list):
            return Judgement(expected, failure, np.inf)
        with np.errstate(all="ignore"):
            if any(each.size for each in expected) and all((each != each).all() for each in expected):
                raise Undecided("every result is NaN on these inputs")
            pairs = enumerate(zip(got, expected, strict=True))
            wrong = {k: _Result(have, want) for k, (have, want) in pairs if have.tobytes() != want.tobytes()}
            difference = max((each.difference for each in wrong.values()), default=0.0)
            for rounding in [*self._roundings(self.interpreter.work), None]:
                wrong = {k: each for k, each in wrong.items() if each.failing.any()}
                if not wrong or rounding is None:
                    break
                given = (
                    {v: rounding.moved(values[v]) for v in block.arguments} if self.blurs_inputs else values
                )
                moved = self.interpreter.results(block, given, rounding)
                for k, each in wrong.items():
                    each.note(moved[k])
            failures = [each.failure(k if is_list else None) for k, each in wrong.items()]
        return Judgement(expected, min(failures, key=lambda f: f.grade != "wrong", default=None), difference)
