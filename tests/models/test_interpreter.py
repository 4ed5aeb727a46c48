"""Op by op, a module gives what JAX gives for it; and each op knows its line."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jax import lax

from harness.oracle import interpreter
from harness.oracle.evidence import Undecided
from harness.triage.modules.fewest import fewest_connected
from tests.models.lowering import Lowered

IN_NUMPY = {
    "arithmetic": lambda x, y: [x + y, x - y, x * y, -x, abs(x), jnp.clip(x, 1, 3), jnp.maximum(x, y)],
    "comparisons": lambda x, y: [x < y, x >= y, x == y, jnp.where((x != y) & ~(x > 1), x, y)],
    "movement": lambda x, y: [
        x.T[::-1],
        x[1:, ::2],
        jnp.concatenate([x, y], -1),
        jnp.broadcast_to(x[0], x.shape),
    ],
    "iota": lambda x, y: (
        lax.broadcasted_iota(x.dtype, x.shape, 1) + lax.broadcast_in_dim(x, x.shape, (0, 1, 2))
    ),
    "dynamic": lambda x, y: [
        lax.dynamic_slice_in_dim(x, y[0, 0, 0].astype("int32") * 3, 1, 1),
        lax.dynamic_update_slice_in_dim(x, y[:1], y.max().astype("int32"), 0) if x.dtype != "uint8" else x,
    ],
    "reductions": lambda x, y: [x.sum((0, 2), x.dtype), x.max(1), y.min(), (x > 0).any(0), (y > 0).all()],
    "loops": lambda x, y: lax.scan(lambda c, row: (jnp.maximum(c, row) - 1, c), y[0], x, reverse=True),
    "branches": lambda x, y: lax.switch((x > 0).sum() % 3, [lambda: x, lambda: y, lambda: x - y]),
}


@pytest.mark.parametrize("name", IN_NUMPY)
@settings(max_examples=4)
@given(
    st.tuples(*[st.integers(2, 4)] * 3),
    st.sampled_from(["float32", "bfloat16", "int32", "uint8"]),
    st.integers(0, 99),
)
def test_exact_ops_have_the_bits_that_jax_gives(name, shape, dtype, seed):
    x, y = np.random.default_rng(seed).integers(-4, 5, (2, *shape)).astype(jnp.dtype(dtype))
    for got, want in zip(
        Lowered(IN_NUMPY[name], x, y).results, jax.tree.leaves(jax.jit(IN_NUMPY[name])(x, y)), strict=True
    ):
        assert (got.dtype, got.tolist()) == (want.dtype, want.tolist())


def test_products_and_functions_need_no_compiler():
    def f(x, y):
        return [
            jnp.einsum("bij,jbk->kbi", x, y),
            jnp.tanh(x),
            lax.rsqrt(abs(y)),
            jnp.log1p(jnp.exp(x)),
            jnp.sin(x) / 3,
        ]

    x, y = (np.random.default_rng(0).normal(size=shape).astype("f4") for shape in ((2, 3, 4), (4, 2, 5)))
    lowered = Lowered(f, x, y)
    for got, want in zip(lowered.results, f(x, y), strict=True):
        np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-6)
    assert not lowered.elsewhere


def test_random_bits_and_ops_that_numpy_lacks():
    def f(key, x):
        return [
            jax.random.bits(key, (7,)),
            jax.random.uniform(key, (3,)),
            *lax.top_k(x, 2),
            x.argmax(),
            jnp.sort(x),
        ]

    given = jax.random.PRNGKey(3), np.float32([2, 9, 4, 1])
    lowered = Lowered(f, *given)
    assert [each.tolist() for each in lowered.results] == [each.tolist() for each in f(*given)]
    assert "stablehlo.sort" in lowered.elsewhere


def test_a_loop_that_does_not_end_is_undecided(monkeypatch):
    monkeypatch.setattr(interpreter, "MOST_WORK", 10**6)
    with pytest.raises(Undecided, match="too much work"):
        _ = Lowered(lambda x: lax.while_loop(lambda x: x > 0, abs, x), np.float32(1)).results


def test_an_op_has_the_line_of_its_own_call_even_in_a_function_that_several_lines_share():
    def f(x):
        y = jax.nn.relu(x)
        return jax.nn.relu(jnp.sin(y)).sum()

    first = f.__code__.co_firstlineno
    ops = list(Lowered(jax.grad(f), np.ones(3, "f4")).main.walk())
    places = [op.place for op in ops if op.name == "stablehlo.compare"]
    assert sorted((each.file, each.line - first) for each in places) == [(__file__, 1), (__file__, 2)]
    (sine,), (product,) = (
        [op.place for op in ops if op.name.endswith(name)] for name in ("cosine", "multiply")
    )
    assert (sine.primitive, sine.is_backward, product.is_backward) == ("cos", False, True)


@given(st.data())
def test_a_graph_is_cut_to_a_few_neighbours_in_few_probes(data):
    nodes = [[at] for at in range(2000)]

    def sources(node):
        """The one before it, and as in a backward pass, one that is far away."""
        return [nodes[at] for at in {node[0] - 1, 1999 - node[0]} if 0 <= at < node[0]]

    needed = [nodes[data.draw(st.integers(2, 1999))]]
    for _ in range(data.draw(st.integers(0, 2))):
        needed += [data.draw(st.sampled_from(sources(needed[-1])))] if sources(needed[-1]) else []
    probes = []

    def fails(some):
        probes.append(len(some))
        return {node[0] for node in needed} <= {node[0] for node in some}

    assert fewest_connected(nodes, sources, fails) == sorted(needed)
    assert len(probes) < 70
