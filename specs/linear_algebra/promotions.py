"""The dtypes that JAX computes in, where an argument decides or the result does not show it."""

from harness.authoring import Case, working_dtype


def preferred(common: str, case: Case) -> str:
    return case.call.args.get("preferred_element_type", {"dtype": common})["dtype"]


def inexact(common: str, case: Case) -> str:
    return working_dtype("inexact", common, case.x64)


def inexact_if_inverted(common: str, case: Case) -> str:
    return inexact(common, case) if case.call.args["n"] < 0 else common
