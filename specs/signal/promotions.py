"""The dtypes that JAX computes in."""

from harness.authoring import Case, dtypes, working_dtype


def at_least_single(common: str, case: Case) -> str:
    """No complex dtype has 16-bit parts."""
    return "float32" if dtypes.is_narrow_float(common) else working_dtype("inexact", common, case.x64)


def preferred(common: str, case: Case) -> str:
    term = case.call.args.get("preferred_element_type")
    return term["dtype"] if term else working_dtype("inexact", common, case.x64)
