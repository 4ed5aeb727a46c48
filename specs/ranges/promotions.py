"""The dtypes that JAX computes in."""

from harness.authoring import Case, common_dtype


def of_limits(common: str, case: Case) -> str:
    """The default float if any of arange's Python numbers is one, and otherwise the default integer."""
    has_float = any(isinstance(term, float) for term in case.call.args.values())
    return common_dtype([], ["float32" if has_float else "int32"], case.x64)
