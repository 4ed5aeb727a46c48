"""What rounding can do to a whole function passes, and what it cannot do fails."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.oracle.evidence import Undecided
from tests.models.lowering import Lowered


def gradient(weights, x, spoil=lambda x: x):
    def loss(weights):
        h = x
        for w in weights:
            h = spoil(h @ w)
            h = jax.nn.relu((h - h.mean(-1, keepdims=True)) / h.std(-1, keepdims=True))
        return (h * x).mean()

    return jax.value_and_grad(loss)(weights)


def network(seed, depth=12, dtype="float32"):
    rng = np.random.default_rng(seed)
    weights = [(rng.normal(size=(24, 24)) / 5).astype(jnp.dtype(dtype)) for _ in range(depth)]
    return weights, rng.normal(size=(16, 24)).astype(jnp.dtype(dtype))


def test_a_deep_gradient_passes_with_one_more_rounding_and_fails_with_a_wrong_product():
    given = network(0)
    lowered = Lowered(gradient, *given)
    assert lowered.failure(jax.jit(gradient)(*given)) is None
    assert lowered.failure(gradient(*given, lambda x: x + abs(x) * 2.0**-23)) is None
    assert lowered.failure(gradient(*given, lambda x: x.at[3, 5].multiply(1.05))).grade == "wrong"


@settings(max_examples=3)
@given(st.integers(0, 1000))
def test_bfloat16_may_be_kept_wider(seed):
    given = network(seed, 3, "bfloat16")
    wide = gradient(*jax.tree.map(lambda x: x.astype("f4"), given))
    assert Lowered(gradient, *given).failure(jax.tree.map(lambda x: x.astype("bfloat16"), wide)) is None


def test_every_result_may_be_rounded_outward():
    x = np.ones(4, jnp.bfloat16)
    lowered = Lowered(lambda x: (x + x) + x * x, x)
    assert lowered.failure(np.full(4, 3.0625, x.dtype)) is None
    assert lowered.failure(np.full(4, 4, x.dtype))


def test_a_sum_may_be_made_in_a_row_and_may_not_lose_a_block():
    x = np.full(30_000, 0.1, "f4")
    lowered = Lowered(jnp.sum, x)
    assert lowered.failure(np.cumsum(x)[-1]) is None
    assert lowered.failure(x[128:].sum())


def test_products_may_be_coarse_only_where_the_backend_says_so():
    a, b = np.random.default_rng(0).normal(size=(2, 32, 32)).astype("f4")
    coarse = a.astype("f2").astype("f4") @ b.astype("f2").astype("f4")
    assert Lowered(jnp.matmul, a, b).failure(coarse)
    assert Lowered(jnp.matmul, a, b, matmul_epsilon=2.0**-10).failure(coarse) is None
    assert Lowered(lambda a, b: jnp.matmul(a, b, precision="highest"), a, b, matmul_epsilon=2.0**-10).failure(
        coarse
    )


def test_an_index_may_differ_only_between_near_ties():
    lowered = Lowered(lambda x: jnp.exp(x).argmax(-1), np.float32([[1, 1.0000001, 0], [1, 2, 0]]))
    assert lowered.failure(np.int32([0, 1])) is None
    assert lowered.failure(np.int32([1, 0])).detail.startswith("it gave 0 at [1], expected 1")


@pytest.mark.parametrize(("got", "passes"), [([1, 0, 3], True), ([2, 0, 3], True), ([2, 0, 1], False)])
def test_either_of_two_updates_of_one_element_may_win(got, passes):
    lowered = Lowered(
        lambda i, x: jnp.zeros(3, "int32").at[i].set(x), np.int32([0, 0, 2]), np.int32([1, 2, 3])
    )
    assert (lowered.failure(np.int32(got)) is None) == passes


def test_a_float_that_its_integer_cannot_hold_may_become_anything():
    lowered = Lowered(lambda x: x.astype("int32"), np.float32([1e20, 2.5]))
    assert lowered.failure(np.int32([-5, 2])) is None
    assert lowered.failure(np.int32([-5, 3]))


def test_a_nan_is_wrong_where_a_number_is_due_and_is_not_due_itself():
    lowered = Lowered(jnp.sqrt, np.float32([4, -1, np.inf]))
    assert lowered.failure(np.float32([2, 7, np.inf])) is None
    assert lowered.failure(np.float32([np.nan, np.nan, np.inf]))
    assert lowered.failure(np.float32([2, np.nan, np.nan]))
    with pytest.raises(Undecided, match="NaN"):
        Lowered(jnp.sqrt, np.float32([-1])).failure(np.float32([0]))


def test_an_underflow_or_an_overflow_may_be_simplified_away():
    lowered = Lowered(lambda x: jnp.log(jnp.exp(x)), np.float32([-200, 200, 3]))
    assert lowered.failure(np.float32([-200, 200, 3])) is None
    assert lowered.failure(np.float32([-np.inf, np.inf, 3])) is None
    assert lowered.failure(np.float32([-200, 200, 3.1]))


def test_shapes_and_dtypes_are_judged():
    lowered = Lowered(abs, np.ones(2, "f4"))
    got = [np.ones(3, "f4")], [np.ones(2, "f2")], []
    assert [lowered.failure(each).cause for each in got] == ["shape", "dtype", "form"]
