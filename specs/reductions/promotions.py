"""The dtype that JAX computes in, where an argument decides it."""

from harness.authoring import Case, working_dtype


def accumulated_on_request(common: str, case: Case) -> str:
    promotes = case.call.args.get("promote_integers", True)
    return working_dtype("accumulated" if promotes else "numeric", common, case.x64)


def with_default_period(common: str, case: Case) -> str:
    """The default period is a Python float."""
    if "period" in case.call.args:
        return common
    return working_dtype("inexact", common, case.x64)


def of_applied_function(common: str, case: Case) -> str:
    sums = case.call.args["func"] == {"function": "sum"}
    return working_dtype("accumulated" if sums else "promoted", common, case.x64)
