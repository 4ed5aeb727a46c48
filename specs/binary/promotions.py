"""The dtypes that JAX computes in, where they are not the operands' common one."""

from harness.authoring import Case, common_dtype, dtypes, working_dtype


def power(common: str, case: Case) -> str:
    """A concrete integer exponent leaves the base its dtype, as the docstring of jax.numpy.power says."""
    base, exponent = case.inputs
    is_concrete = not exponent.shape and (case.mode == "eager" or exponent.static)
    if is_concrete and exponent.dtype in dtypes.GROUPS["integer"]:
        common = common_dtype([], [base.dtype], case.x64) if base.weak else base.dtype
    return working_dtype("numeric", common, case.x64)


def where(common: str, case: Case) -> str:
    """A condition alone gives indices."""
    return common if len(case.inputs) > 1 else "int64" if case.x64 else "int32"
