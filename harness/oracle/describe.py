"""Puts a deviation into words, and into what a reproducer can assert."""

from dataclasses import replace

import numpy as np

from harness.core import dtypes
from harness.core.dtypes import Array
from harness.core.finding import Assertion, Failure, Grade
from harness.core.functions import load_function
from harness.core.source import quoted_source
from harness.oracle.accuracy import worst_point
from harness.oracle.bounds import Tolerance
from harness.oracle.derivatives import floating_outputs, primal_evidence
from harness.oracle.evidence import Evidence, cast, widened
from harness.oracle.excerpt import elementwise_operands, excerpt, shortest
from harness.oracle.extent import extent_of
from harness.oracle.judge import NEAR_MULTIPLE, NEAR_SHARE, Deviation
from harness.oracle.wording import call_text, how_many, with_remarks, wrong_element

SECOND_DERIVATIVE = "second derivative"
# How many wrong elements a reproducer checks.
_SHOWN = 4


def describe(evidence: Evidence, deviation: Deviation, failing: Array) -> Failure:
    """`failing` marks the elements to speak of."""
    with np.errstate(all="ignore"):
        if deviation.of_primal:
            return _primal(evidence, deviation, failing)
        failure = (_derivative if evidence.case.derivative else _value)(evidence, deviation, failing)
        extent = extent_of(evidence, deviation, failing)
        point = None if evidence.case.derivative else worst_point(evidence, deviation, failing)
        return replace(failure, excerpt=excerpt(evidence, deviation, failing), extent=extent, point=point)


def _primal(evidence: Evidence, deviation: Deviation, failing: Array) -> Failure:
    """It has the symptom of the plain call's failure, so that a fault in both is one finding."""
    assert evidence.case.derivative is not None
    outputs = floating_outputs(evidence)
    failure = describe(primal_evidence(evidence), replace(deviation, of_primal=False), failing)
    assert failure.assertion is not None
    assertion = replace(failure.assertion, output=outputs.index(deviation.output), primals=len(outputs))
    detail = f"while differentiated in {evidence.case.derivative.direction} mode, {failure.detail}"
    return replace(failure, detail=detail, assertion=assertion)


def _derivative(evidence: Evidence, deviation: Deviation, failing: Array) -> Failure:
    assert evidence.case.derivative is not None
    call = call_text(evidence.case, evidence.arrays)
    if deviation.aspect == "form":
        detail = f"{call} gave {deviation.got} with the results, expected {deviation.want}"
        assertion = Assertion("form", None, (deviation.want.split()[0],))
        failure = Failure("mismatch", "", detail, "", assertion)
    elif deviation.aspect == "dtype":
        detail = f"{call} gave dtype {deviation.got}, expected {deviation.want[0]}"
        failure = Failure("mismatch", "", detail, "", Assertion("dtype", deviation.output, deviation.want))
    elif deviation.aspect == "shape":
        assertion = Assertion("shape", deviation.output, tuple(map(str, deviation.want)))
        detail = f"{call} gave shape {deviation.got}, expected {deviation.want}"
        failure = Failure("mismatch", "", detail, "", assertion)
    elif deviation.aspect == "elements":
        failure = _elements(evidence, deviation.got.dtype.name, deviation, failing, deviation.output, "")
    else:
        assert deviation.tolerance is not None
        got, want, bound = float(deviation.got), float(deviation.want), float(deviation.tolerance.bound)
        near = abs(got - want) <= max(NEAR_MULTIPLE * bound, NEAR_SHARE * abs(want))
        by = _how_far(float(np.divide(abs(got - want), bound)), None) if near else ""
        detail = with_remarks(f"{call} gave {got:.7g} along a random direction, expected {want:.7g}", by)
        numbers = (repr(want), repr(deviation.probe))
        assertion = Assertion("projection", deviation.output, numbers, tolerances=(bound,))
        failure = Failure("mismatch", "", detail, "", assertion, "inaccurate" if near else "wrong")
    cause = SECOND_DERIVATIVE if deviation.is_second else "gradient"
    subject = cause if deviation.is_second else f"{evidence.case.derivative.direction}-mode derivative"
    cause += f" {deviation.aspect}" if deviation.excess is None else ""
    return replace(failure, cause=cause, detail=f"the {subject} of {failure.detail}")


def _value(evidence: Evidence, deviation: Deviation, failing: Array) -> Failure:
    failure = _of_one_result(evidence, deviation, failing)
    if not evidence.spec.tells_results_apart:
        return failure
    is_whole = deviation.aspect == "property"
    return replace(failure, result=_first_wrong(evidence, deviation.got) if is_whole else deviation.output)


def _first_wrong(evidence: Evidence, results: list[Array]) -> int:
    """A property is of all the results together. This is the first that is far from the reference's."""
    pairs = enumerate(zip(results, evidence.truth.arrays, strict=True))
    return next((k for k, (got, truth) in pairs if not np.allclose(got, truth, NEAR_SHARE, 0, True)), 0)


def _of_one_result(evidence: Evidence, deviation: Deviation, failing: Array) -> Failure:
    aspect, got, want = deviation.aspect, deviation.got, deviation.want
    output = None if evidence.truth.form == "one array" else deviation.output
    which = "" if output is None else f" in result {output}"
    call = call_text(evidence.case, evidence.arrays)
    if aspect == "form":
        count = () if output is None else (str(len(evidence.truth.arrays)),)
        return Failure(
            "mismatch", aspect, f"{call} gave {got}, expected {want}", "", Assertion("form", None, count)
        )
    if aspect == "shape":
        assertion = Assertion("shape", output, tuple(map(str, want)))
        return Failure("mismatch", aspect, f"{call} gave shape {got}{which}, expected {want}", "", assertion)
    if aspect == "dtype":
        return Failure(
            "mismatch",
            aspect,
            f"{call} gave dtype {got}{which}, expected {want[0]}",
            "",
            Assertion("dtype", output, want),
        )
    assert deviation.excess is not None
    if aspect == "property":
        return _property(evidence, float(deviation.excess[failing].max()), want)
    return _elements(
        evidence, evidence.allowed_dtypes(deviation.output)[0], deviation, failing, output, which
    )


def _property(evidence: Evidence, worst: float, eps: float) -> Failure:
    assert evidence.spec.oracle.function is not None
    function = load_function(evidence.spec.oracle.function)
    claim = (function.__doc__ or function.__name__).splitlines()[0].rstrip(".")
    near = worst <= NEAR_MULTIPLE
    assertion = Assertion("property", None, (function.__name__, quoted_source(function)), tolerances=(eps,))
    detail = with_remarks(
        f'{call_text(evidence.case, evidence.arrays)} gave a result that breaks "{claim}"',
        _how_far(worst, None),
    )
    return Failure("mismatch", "values", detail, "", assertion, "inaccurate" if near else "wrong")


def _how_far(times: float, ulps: float | None) -> str:
    """`times` is the error over its bound, and `ulps` that bound."""
    if not np.isfinite(times):
        return ""
    if ulps:
        return f"{_amount(times * ulps)} ULPs off where {ulps:g} {'is' if ulps == 1 else 'are'} allowed"
    return f"{_amount(times)} times the allowed error" if times >= 1.01 else "just past the allowed error"


def _amount(number: float) -> str:
    return f"{number:,.0f}" if 100 <= number < 1e9 else f"{number:.3g}"


def _in_doubles(have: Array, truth: Array, bounds: Array, dtype: str) -> tuple[Array, Array, tuple[str, ...]]:
    """The truth, its bounds and its residuals for a reproducer, which has only doubles."""
    rounded = widened(cast(truth, dtype))
    fits = np.isfinite(rounded) & (dtype not in dtypes.NEED_X64)
    literal = np.where(fits, truth.astype(rounded.dtype), rounded)
    residuals = np.where(np.isfinite(literal), truth - literal, 0).astype(literal.dtype)
    wider = bounds + abs(residuals)
    # A wider bound reads more simply than a residual, but may let the fault through.
    if residuals.any() and (abs(have - literal) <= wider).all():
        return literal, bounds, tuple(map(repr, residuals.tolist()))
    return literal, wider, ()


def _elements(
    evidence: Evidence, dtype: str, deviation: Deviation, failing: Array, output: int | None, which: str
) -> Failure:
    assert deviation.excess is not None
    got, want, tolerance = deviation.got, deviation.want, deviation.tolerance
    where = np.flatnonzero(failing)
    excess = deviation.excess.reshape(-1)
    in_sign = (widened(got.reshape(-1)[where]) == 0) & (want.reshape(-1)[where] == 0)
    gravest = where if in_sign.all() else where[~in_sign]
    worst = gravest[np.argsort(-excess[gravest], kind="stable")[:_SHOWN]]
    have, truth = widened(got.reshape(-1)[worst]), want.reshape(-1)[worst]
    bounds, by, near = np.zeros(worst.size), "", False
    residuals: tuple[str, ...] = ()
    if tolerance is not None:
        bounds = np.broadcast_to(tolerance.bound, want.shape).reshape(-1)[worst].astype(float)
        if np.isfinite(times := float(excess[worst[0]])):
            # A result that cancels is small beside its terms; the other results then give the scale.
            scale = abs(want[np.isfinite(want)]).max(initial=0) if tolerance.ulps is None else 0
            in_scale = times * dtypes.float_info(dtype)[0] <= NEAR_SHARE**2
            size = max(abs(truth[0]), scale if in_scale else 0)
            near = times <= NEAR_MULTIPLE or abs(have[0] - truth[0]) <= NEAR_SHARE * size
            by = _how_far(times, tolerance.ulps) if near else ""
        truth, bounds, residuals = _in_doubles(have, truth, bounds, dtype)
    # Of an elementwise op, the one element's operands say more than the arrays would.
    at, operands = int(worst[0]), elementwise_operands(evidence, want.shape)
    call = call_text(evidence.case, [np.asarray(each.flat[at]) for each in operands] or evidence.arrays)
    values = shortest(have[0], got.dtype.name), shortest(truth[0], dtype)
    text = wrong_element(*values, at, failing, has_place=not operands, which=which)
    detail = with_remarks(f"{call} {text}", by, how_many(failing))
    rules = tolerance or Tolerance(0.0)
    assertion = Assertion(
        "elements",
        output,
        tuple(map(repr, truth.tolist())),
        tuple(worst.tolist()),
        tuple(bounds.tolist()),
        residuals,
        rules.signed_zeros,
        any_nan=rules.any_nan,
        any_non_finite=rules.any_non_finite,
    )
    grade: Grade = "sign of zero" if in_sign.all() else "inaccurate" if near else "wrong"
    return Failure("mismatch", "values", detail, "", assertion, grade)
