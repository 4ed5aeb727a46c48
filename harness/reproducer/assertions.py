"""Writes the lines of a reproducer that check its result, `got`."""

import cmath
from collections.abc import Sequence

from harness.core import dtypes
from harness.core.case import Case
from harness.core.finding import Assertion
from harness.core.source import quoted_source
from harness.generate.arrays import parse_number
from harness.oracle.differences import probe
from harness.reproducer.code import Namespace, arguments_code, dtype_code, number_code
from harness.worker.terms import mapped

ALL_TO_HOST = "got = [np.asarray(x) for x in (got if isinstance(got, (tuple, list)) else [got])]"


def assertions(
    assertion: Assertion, case: Case, variables: Sequence[str], helpers: dict[str, str]
) -> list[str]:
    """Functions that the lines call are added to `helpers`."""
    lines = []
    if assertion.primals:
        lines.append(f"got = got[:{int(assertion.primals)}]")
    if assertion.nested:
        lines.append("got = [y for x in got for y in (x if isinstance(x, (tuple, list)) else [x])]")
    if (lane := assertion.lane) is not None:
        if axes := tuple(map(int, assertion.lane_axes)):
            lines.append(f"got = [np.asarray(x).take({int(lane)}, axis) for x, axis in zip(got, {axes})]")
        else:
            helpers["mapped"] = quoted_source(mapped)
            lines.append(f"got = mapped(lambda x: np.asarray(x)[{int(lane)}], got)")
        variables = [
            name if data.lane_axis is None else f"np.asarray({name}.take({int(lane)}, {data.lane_axis}))"
            for name, data in zip(variables, case.inputs, strict=True)
        ]
    return lines + _checks(assertion, case, variables, helpers)


def _checks(assertion: Assertion, case: Case, variables: Sequence[str], helpers: dict[str, str]) -> list[str]:
    want = assertion.want
    result = "np.asarray(got)" if assertion.output is None else f"np.asarray(got[{assertion.output}])"
    match assertion.aspect:
        case "form" if want:
            return [
                f"assert isinstance(got, (tuple, list)) and len(got) == {int(want[0])}, got",
                "assert all(x is not None for x in got), got",
            ]
        case "form":
            return ['assert hasattr(got, "shape") or np.isscalar(got), got']
        case "shape":
            return [f"got = {result}.shape", f"assert got == {tuple(map(int, want))}, got"]
        case "lanes" if axes := tuple(map(int, assertion.lane_axes)):
            return [f"assert all(x.shape[k : k + 1] == ({case.lanes},) for x, k in zip(got, {axes})), got"]
        case "lanes":
            return [ALL_TO_HOST, f"assert all(x.shape[:1] == ({case.lanes},) for x in got), got"]
        case "dtype":
            return [f"got = {result}.dtype", f"assert got in [{', '.join(map(dtype_code, want))}], got"]
        case "raises":
            return ['assert got is None, f"NumPy raises an error here; got {got}"']
        case "projection":
            helpers["probe"] = quoted_source(probe)
            return [
                f"got, want = {result}, {float(want[0])}",
                f"got = (got * probe(got, {float(want[1])})).real.sum()",
                f'assert abs(got - want) <= {assertion.tolerances[0]!r}, f"got {{got}}, want {{want}}"',
            ]
        case "property":
            helpers[want[0]] = want[1]
            return _property(want[0], assertion.tolerances[0], case, variables)
    return _elements(assertion, result)


def _property(name: str, eps: float, case: Case, variables: Sequence[str]) -> list[str]:
    wide = "complex" if any(dtypes.is_complex(data.dtype) for data in case.inputs) else "float"
    pairs = zip(variables, case.inputs, strict=True)
    inputs = [
        f"np.asarray({variable}, {wide})" if eps and data.operand else variable for variable, data in pairs
    ]
    widen = 'got = [x.astype({"c": complex, "f": float, "V": float}.get(x.dtype.kind, x.dtype)) for x in got]'
    return [
        ALL_TO_HOST,
        *([widen] if eps else []),
        f"excess = {name}(got, {eps!r}, {arguments_code(case.call, inputs, Namespace('np'), 0)})",
        "np.set_printoptions(threshold=64)",
        'assert not np.any(excess > 1), f"{np.nanmax(excess):.3g} times the bound; got {got}"',
    ]


def _elements(assertion: Assertion, result: str) -> list[str]:
    want = [text == "True" if text in ("True", "False") else parse_number(text) for text in assertion.want]
    picked = f"got = {result}.ravel()[{list(assertion.indices)}]"
    wanted, report = f"want = {number_code(want)}", 'f"got {got}, want {want}"'
    if isinstance(want[0], int):
        return [picked, wanted, f"assert got.tolist() == want, {report}"]
    close = "(got == want) | np.isnan(got) & np.isnan(want)"
    if any(assertion.tolerances):
        residuals = [parse_number(text) for text in assertion.residuals]
        error = f"got - want - {number_code(residuals)}" if residuals else "got - want"
        close = f"(abs({error}) <= {number_code(list(assertion.tolerances))}) | {close}"
    is_complex, is_finite = isinstance(want[0], complex), all(map(cmath.isfinite, want))
    lines = [f"{picked}.astype({type(want[0]).__name__})", wanted]
    if is_complex and not is_finite:
        lines.append("parts = [(got.real, np.real(want)), (got.imag, np.imag(want))]")
        close = f"np.all([{close} for got, want in parts], 0)"
    lines.append(f"close = {close}")
    if assertion.any_non_finite and not is_finite:
        lines.append("close |= ~np.isfinite(got) & ~np.isfinite(want)")
    elif assertion.any_nan and is_complex and not is_finite:
        lines.append("close |= np.isnan(got) & np.isnan(want)")
    if not is_complex and 0 in want and assertion.signed_zeros:
        lines.append("close &= (got != 0) | (got != want) | (np.signbit(got) == np.signbit(want))")
    return [*lines, f"assert close.all(), {report}"]
