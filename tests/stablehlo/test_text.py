"""Reading and writing modules, held to MLIR's own parser."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes
from jax._src.interpreters import mlir
from jaxlib.mlir import ir

from harness.core import dtypes
from harness.core.lowering import Tensor, Use
from harness.stablehlo.parsing import Inlined
from harness.stablehlo.tensors import ModuleError, array_of, tensor_of
from harness.stablehlo.uses import uses_in
from harness.triage.modules.fewest import fewest_failing
from harness.worker.lowerings import as_text, generic_form

X = np.arange(6, dtype="float32")


def lowered(f, *inputs):
    return as_text(generic_form(jax.jit(f).lower(*inputs).compiler_ir(), is_whole=True))


@given(
    dtype=st.sampled_from(dtypes.ALL),
    shape=array_shapes(min_dims=0, min_side=0, max_side=7) | st.just((11, 13)),
    seed=st.integers(0, 99),
)
def test_a_literal_has_the_bits_of_its_array_before_and_after_mlir_prints_it(dtype, shape, seed):
    kind = dtypes.numpy_dtype(dtype)
    values = 2 if dtype == "bool" else min(2 ** dtypes.info(dtype).bits, 256)
    raw = np.random.RandomState(seed).randint(0, values, (*shape, kind.itemsize))
    array = raw.astype("uint8").view(kind).reshape(shape)
    tensor = tensor_of(array)
    with mlir.make_ir_context():
        printed = str(ir.Module.parse(f"%c = stablehlo.constant {tensor.literal} : {tensor.type}"))
    literal, _, type_ = printed.splitlines()[1].partition("constant ")[2].rpartition(" : ")
    for each in (tensor, Tensor(type_, literal)):
        back = array_of(each)
        assert (back.shape, back.dtype, back.tobytes()) == (shape, kind, array.tobytes())


@pytest.mark.parametrize(
    ("f", "use"),
    [
        (lambda x: x.at[jnp.array([1, 1])].add(2), Use("stablehlo.scatter", "float32", "add", 6)),
        (lambda x: x.astype("bfloat16").max(), Use("stablehlo.reduce", "bfloat16", "maximum", 6)),
        (lambda x: x < 2, Use("stablehlo.compare", "float32", "LT", 6)),
        (lambda x: x.astype("int8"), Use("stablehlo.convert", "int8", "float32 to int8", 6)),
        (jnp.arccos, Use("chlo.acos", "float32", "", 6)),
        (
            lambda x: jnp.linalg.cholesky(jnp.diag(x)),
            Use("stablehlo.custom_call", "float32", "lapack_spotrf_ffi", 36),
        ),
    ],
)
def test_a_use_has_its_dtype_form_and_size(f, use):
    assert use in uses_in(lowered(f, X))


def test_indices_are_not_an_ops_dtype():
    uses = uses_in(lowered(jnp.take, X, np.array([1], "int32")))
    assert {use.dtype for use in uses if use.op == "stablehlo.gather"} == {"float32"}


@pytest.mark.parametrize(
    "f",
    [
        jnp.argsort,
        jnp.cumsum,
        lambda x: jnp.searchsorted(x, x),
        lambda x: jax.lax.switch(x[0].astype(int), [jnp.sin, jnp.cos, jnp.tanh], x),
        jax.grad(lambda x: jnp.linalg.det(jnp.diag(x))),
    ],
)
def test_a_module_with_its_calls_inlined_is_valid_and_has_the_same_ops(f):
    module = Inlined(text := lowered(f, X))
    with mlir.make_ir_context():
        again = ir.Module.parse(module.text_of(module.main))
        assert uses_in(as_text(generic_form(again, is_whole=True))) == uses_in(text)
        for op in module.main.ops:
            assert ir.Module.parse(module.text_of(module.main.part([op]))).operation.verify()


@pytest.mark.parametrize("text", ["", "no module", '"builtin.module"() ({\n"func.func"() ({'])
def test_what_is_no_module_is_refused(text):
    with pytest.raises(ModuleError, match="cannot be read"):
        uses_in(text)


@given(
    st.integers(1, 200).flatmap(lambda n: st.tuples(st.just(n), st.sets(st.integers(0, n - 1), min_size=1)))
)
def test_the_fewest_failing_are_those_that_the_failure_needs(given):
    count, needed = given
    assert list(fewest_failing(range(count), needed.issubset)) == sorted(needed)
