"""Layouts of inputs, and what a call does to memory that is not its own."""

import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from harness.store.failed_cases import failed_cases
from harness.triage.results import smallest_failed
from harness.worker.layouts import ON_THE_HOST, VIEWS, laid_out, viewed

MATRICES = arrays(st.sampled_from(["f4", "i1", "c16", "?"]), array_shapes(min_dims=2, min_side=2))


@given(MATRICES, st.sampled_from([name for name in ON_THE_HOST + VIEWS if name != "broadcast"]))
def test_a_layout_keeps_every_bit_and_is_what_it_says(array, layout):
    moved = viewed(np.array, array, layout) if layout in VIEWS else laid_out(array, layout)
    assert (moved.shape, moved.dtype, moved.tobytes()) == (array.shape, array.dtype, array.tobytes())
    assert moved.flags.writeable == (layout != "read-only")
    assert moved.flags.c_contiguous == (layout in ("read-only", "offset", "misaligned"))
    if layout in ("offset", "misaligned"):
        assert moved.ctypes.data % 64 == (1 if layout == "misaligned" else array.itemsize)


def fails_until_mended(done, finding, backend, op, error=AssertionError):
    with pytest.raises(error):
        done.reproduce(finding)
    delattr(backend, op)
    done.reproduce(finding)


@pytest.mark.parametrize(
    ("is_met", "need"),
    [
        (lambda x: x.ndim > 1 and x.flags.f_contiguous and not x.flags.c_contiguous, "non-contiguous input"),
        (lambda x: min(x.strides, default=0) < 0, "non-contiguous input"),
        (lambda x: x.ndim == 1 and x.strides[0] > x.itemsize, "non-contiguous input"),
        (lambda x: x.ndim and len(x) > 1 and x.strides[0] == 0, "non-contiguous input"),
        (lambda x: x.flags.c_contiguous and not x.flags.writeable and 0 not in x.strides, "read-only input"),
        (lambda x: not x.flags.aligned, "misaligned input"),
    ],
    ids=["fortran", "reversed", "strided", "broadcast", "read-only", "misaligned"],
)
def test_a_fault_that_needs_a_layout_is_found_by_default(in_process, is_met, need):
    def negative(x):
        return np.negative(x) + np.float32(bool(isinstance(x, np.ndarray) and x.size and is_met(x)))

    backend = in_process.backend(negative=negative)
    done = in_process.run("--op=negative --dtype=float32")
    (finding,) = [each for each in done.new if each["kind"] == "mismatch" and need in each["message"]]
    assert all(each.layouts for each in smallest_failed(failed_cases(done.out))[finding["id"]])
    fails_until_mended(done, finding, backend, "negative")


def test_a_fault_that_needs_no_layout_is_shown_without_one(in_process):
    in_process.backend(negative=lambda x: np.negative(x) + (np.size(x) > 9) * np.float32(1))
    done = in_process.run("--op=negative --dtype=float32")
    assert [each["message"].count("input") for each in done.new if "from 10" in each["message"]] == [0]


def test_a_median_that_reorders_its_input_is_found(in_process):
    def median(a, **options):
        is_writable = isinstance(a, np.ndarray) and a.flags.writeable and a.ndim
        return np.median(a, **options | {"overwrite_input": bool(is_writable)})

    backend = in_process.backend(median=median)
    done = in_process.run("--op=median --dtype=float32")
    finding = next(each for each in done.new if each["cause"] == "input changed")
    assert (finding["kind"], finding["size"] <= 4) == ("runtime", True)
    fails_until_mended(done, finding, backend, "median")


def test_a_jax_function_that_deletes_its_input_is_found(in_process):
    def negative(x):
        result = jnp.negative(x)
        if type(x).__name__ == "ArrayImpl":
            x.delete()
        return result

    backend = in_process.backend("jax.numpy", negative=negative)
    done = in_process.run("--op=negative --dtype=float32 --mode=eager --max-size=9")
    finding = next(each for each in done.new if each["cause"] == "input changed")
    fails_until_mended(done, finding, backend, "negative", RuntimeError)


@pytest.mark.parametrize("depth", [1, 3])
def test_a_result_in_a_buffer_that_later_calls_use_is_found(in_process, depth):
    pools = {}

    def negative(x):
        pool = pools.setdefault(np.shape(x), [np.empty(np.shape(x), "f4") for _ in range(depth)])
        pool.append(pool.pop(0))
        return np.negative(x, out=pool[-1])

    backend = in_process.backend(negative=negative)
    done = in_process.run("--op=negative --dtype=float32")
    finding = next(each for each in done.new if each["cause"] == "result overwritten")
    assert "order-dependent" in finding["message"]
    fails_until_mended(done, finding, backend, "negative")


@pytest.mark.parametrize(("base", "lazy"), [("numpy", np.asarray), ("jax.numpy", jnp.asarray)])
def test_a_copy_that_is_none_is_found(in_process, base, lazy):
    backend = in_process.backend(base, copy=lambda a, **_: lazy(a))
    done = in_process.run("--op=copy --dtype=float32 --mode=eager --max-size=9")
    (finding,) = done.new
    assert finding["cause"] == "copy shares memory"
    fails_until_mended(done, finding, backend, "copy")


def test_an_input_that_arrives_wrong_is_one_finding_for_all_ops(in_process):
    def asarray(a):
        return np.ravel(a, "K").reshape(np.shape(a))

    in_process.backend(asarray=asarray)
    done = in_process.run("--op=negative --op=flip --op=cumsum --dtype=float32")
    (finding,) = done.new
    assert (finding["cause"], finding["id"].startswith("any-runtime")) == ("input arrives wrong", True)
    with pytest.raises(AssertionError, match="came as"):
        done.reproduce(finding)
    assert in_process("accept", done.out, "--sweeps=0").status == 0
    assert in_process.run("--op=negative --op=flip --op=cumsum --dtype=float32").status == 0


def test_numpys_views_and_its_functions_that_work_in_place_are_no_faults(in_process):
    ops = "reshape ravel transpose flip diagonal real asarray array copy astype put fill_diagonal nan_to_num"
    done = in_process.run("--backend=numpy --dtype=float32", *(f"--op={op}" for op in ops.split()))
    assert (done.status, done.new) == (0, [])
