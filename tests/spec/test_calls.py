"""Users' specs of calls that take records, functions and several sizes, and of inputs that lie otherwise."""

import types

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from harness.worker.layouts import laid_out

SPECS = """
ops:
  lax.scan:
    args: {f: mine.py:step, init: mine.py:start, xs: array}
    dtypes: int32
    shapes: {min_rank: 1, nonempty: true}
    reference: mine.py:scan
  lax.gather:
    args: {operand: array, start_indices: mine.py:starts, dimension_numbers: mine.py:numbers,
           slice_sizes: mine.py:window}
    sizes: {window: [1, 12], count: [0, 12]}
    dtypes: int32
    shapes: {min_rank: 1, max_rank: 1, nonempty: true}
    reference: mine.py:gather
  ravel: {args: {a: {kind: array, layout: reversed, placement: host}}, dtypes: int32}
"""
CODE = """
import numpy as np


def step(context, name, pick):
    combine, scale = pick.one(["add", "maximum"]), context.literal("scale", 3, "int32")
    return context.body(lambda carry, x: (context.call(combine, carry, x), context.call("minimum", x, scale)))


def start(context, name, pick):
    return context.array(name, context.shape[1:])


def scan(f, carry, xs):
    ys = []
    for x in xs:
        carry, y = f(carry, x)
        ys.append(y)
    return carry, np.stack(ys)


def window(context, name, pick):
    return (min(context.size("window"), context.shape[0]),)


def starts(context, name, pick):
    room = context.shape[0] - context.value("slice_sizes")[0]
    return context.integers(name, (context.size("count"), 1), 0, room)


def numbers(context, name, pick):
    return context.record(
        "lax.GatherDimensionNumbers", offset_dims=(1,), collapsed_slice_dims=(), start_index_map=(0,)
    )


def gather(operand, starts, numbers, sizes):
    return operand[starts + np.arange(sizes[numbers.start_index_map[0]])]
"""


@pytest.fixture
def run(in_process):
    (in_process.folder / "mine.yaml").write_text(SPECS)
    (in_process.folder / "mine.py").write_text(CODE)
    return lambda flags: in_process.run(f"--specs=mine.yaml --mode=jit --max-size=12 {flags}")


@pytest.mark.slow
def test_a_function_argument_runs_on_the_backend_in_the_reference_and_in_a_reproducer(in_process, run):
    assert run("--op=lax.scan --backend=jax").status == 0
    lax = types.SimpleNamespace(scan=lambda f, init, xs: jax.lax.scan(f, init, xs.at[2:].set(0)))
    in_process.backend("jax.numpy", lax=lax)
    done = run("--op=lax.scan")
    assert {(each["kind"], each["size"]) for each in done.new} == {("mismatch", 3)}
    with pytest.raises(AssertionError, match=r"got .*, want"):
        done.reproduce(done.new[0])
    lax.scan = jax.lax.scan
    done.reproduce(done.new[0])


def test_a_record_reaches_the_backend_and_each_size_shrinks(in_process, run):
    assert run("--op=lax.gather --backend=jax").status == 0

    def gather(operand, starts, numbers, sizes):
        if len(starts) >= 3 and sizes[0] >= 5:
            raise ValueError(f"{type(numbers).__name__} with {len(starts)} windows of {sizes[0]}")
        return jax.lax.gather(operand, starts, numbers, sizes)

    in_process.backend("jax.numpy", lax=types.SimpleNamespace(**vars(jax.lax) | {"gather": gather}))
    done = run("--op=lax.gather")
    (finding,) = done.new
    assert finding["size"] == 5
    with pytest.raises(ValueError, match=r"GatherDimensionNumbers with 3 windows of 5\b"):
        done.reproduce(finding)


def test_an_input_reaches_the_call_where_and_as_its_spec_lays_it(in_process, run):
    def ravel(a):
        is_backwards = isinstance(a, np.ndarray) and a.ndim and a.strides[-1] < 0
        return jnp.ravel(np.flip(a) if is_backwards else a)

    backend = in_process.backend("jax.numpy", ravel=ravel)
    done = run("--op=ravel --mode=eager")
    assert {(each["size"], *each["modes"]) for each in done.new} == {(2, "eager")}
    with pytest.raises(AssertionError, match=r"got .*, want"):
        done.reproduce(done.new[0])
    del backend.ravel
    done.reproduce(done.new[0])


@given(
    arrays.arrays("int16", arrays.array_shapes(min_dims=0, min_side=0)),
    st.sampled_from(["fortran", "strided", "reversed"]),
)
def test_a_layout_moves_the_elements_and_changes_none(array, layout):
    moved = laid_out(array, layout)
    np.testing.assert_array_equal(moved, array, strict=True)
    assert not moved.flags.c_contiguous or array.ndim < 2 or min(array.shape) < 2


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("sizes: {n: [5, 2]}", "a size is [least, most]"),
        ("options: {b: {kind: array, layout: sideways}}", "sideways"),
    ],
)
def test_a_wrong_size_or_layout_is_named(in_process, field, words):
    (in_process.folder / "mine.yaml").write_text(f"ops: {{ravel: {{args: {{a: array}}, {field}}}}}")
    done = in_process.run("--specs=mine.yaml --op=ravel")
    assert (done.status, words in done.text) == (2, True)
