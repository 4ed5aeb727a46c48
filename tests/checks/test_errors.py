import pytest

from harness.checks.errors import lacking
from harness.core.outcome import Raised
from harness.core.recipe import Recipe
from harness.generate.build import Space
from tests.judging import OPS, backend_of


def reason(message):
    space = Space(OPS["abs"], ("float32",), ("eager",), 1, 1, "numpy")
    case = space.build(Recipe("abs", "float32", "eager", (3,), {}, values="ordinary", seed=0))
    return lacking(backend_of("numpy"), case, Raised(("ValueError", "Exception"), message))


@pytest.mark.parametrize(
    "message",
    [
        "UNIMPLEMENTED: no kernel",
        "complex sorting is not yet implemented",
        "No FFI handler registered for a factorisation",
        "this device only supports rank 4",
        "these arrays only support mode='reduced'",
    ],
)
def test_an_error_that_states_a_lack_is_unsupported(message):
    assert reason(f"{message}\nand a second line") == message


@pytest.mark.parametrize("message", ["shapes cannot be broadcast", "std::bad_cast", "axis is out of bounds"])
def test_any_other_error_is_a_failure(message):
    assert not reason(message)
