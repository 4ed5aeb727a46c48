"""The faults of stock JAX that `harness accept` put on record, beside those that have written entries."""

from functools import cache

from harness.core.expected import ExpectedFault
from harness.core.functions import BUILTIN_SPECS
from harness.spec import expectations

PATH = BUILTIN_SPECS / "jax" / expectations.DEFAULT_PATH


@cache
def recorded_faults() -> dict[str, ExpectedFault]:
    return {each.id: each for each in expectations.read(PATH).faults}
