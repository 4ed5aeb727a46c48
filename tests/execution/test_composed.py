"""Stacks of transforms, on real JAX with faults that need them."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.custom_batching import custom_vmap

from harness.checks.lanes import lane_axes, lane_results
from harness.core.case import Case, Data, Derivative
from harness.core.expected import Bound, ExpectedFault
from harness.core.outcome import Returned

FLAGS = "--dtype=float32 --max-size=12"


@custom_vmap
def lanes_seen(x):
    return jnp.ones(())


lanes_seen.def_vmap(lambda lanes, batched, x: (jnp.arange(1.0, lanes + 1, dtype="float32"), True))


@jax.custom_jvp
def steeper_in_later_lanes(x):
    return x


@steeper_in_later_lanes.defjvp
def _(primals, tangents):
    (x,), (tangent,) = primals, tangents
    return x, tangent * lanes_seen(jax.lax.stop_gradient(x)).astype(x.dtype)


FAULTY = {
    "sin": lambda x: jnp.sin(steeper_in_later_lanes(x)),
    "cumsum": lambda a, **options: jnp.cumsum(steeper_in_later_lanes(a), **options),
}


@pytest.mark.parametrize("op", FAULTY)
def test_a_fault_that_needs_both_transforms_is_found_in_that_mode_alone(in_process, op):
    backend = in_process.backend("jax.numpy", **{op: FAULTY[op]})
    done = in_process.run(f"--op={op} --mode=grad --mode=composed {FLAGS}")
    assert done.status == 1
    assert {(each["cause"], *each["modes"]) for each in done.new} == {("gradient", "composed")}
    assert "in lane 1" in done.new[0]["message"]
    with pytest.raises(AssertionError, match=r"got .*, want"):
        done.reproduce(done.new[0])
    delattr(backend, op)
    done.reproduce(done.new[0])


def test_stock_jax_passes_in_both_directions_with_shared_and_mapped_inputs(in_process):
    done = in_process.run(f"--backend=jax --op=multiply --op=matmul --mode=composed {FLAGS}")
    assert (done.status, done.new) == (0, [])
    assert done.report["summary"]["cases"] > 50


@jax.custom_jvp
def sine_with_flat_slope(x):
    return jnp.sin(x)


sine_with_flat_slope.defjvp(lambda x, t: (jnp.sin(x[0]), jax.lax.stop_gradient(jnp.cos(x[0])) * t[0]))


@jax.custom_jvp
def steeper_for_mapped_tangents(x):
    return x


@steeper_for_mapped_tangents.defjvp
def _(primals, tangents):
    is_jacobian = ["BatchTracer" in type(each[0]).__name__ for each in (primals, tangents)] == [False, True]
    return primals[0], tangents[0] * (2 if is_jacobian else 1)


@custom_vmap
def under_two_vmaps(x):
    return x


@custom_vmap
def under_one_more_vmap(x):
    return x


under_two_vmaps.def_vmap(lambda lanes, batched, x: (under_one_more_vmap(x), True))
under_one_more_vmap.def_vmap(lambda lanes, batched, x: (x + 1, True))


def sine_with_eager_fault(x):
    is_eager = type(getattr(x, "primal", None)).__name__ == "ArrayImpl"
    return jnp.sin(2 * x - jax.lax.stop_gradient(x) if is_eager else x)


@pytest.mark.parametrize(
    ("sine", "mode", "cause", "words"),
    [
        (sine_with_flat_slope, "composed", "second derivative", "the second derivative of sin("),
        (lambda x: jnp.sin(steeper_for_mapped_tangents(x)), "composed", "gradient", "as vmap of jvp"),
        (lambda x: jnp.sin(under_two_vmaps(x)), "composed", "values", "as nested vmap"),
        (sine_with_eager_fault, "grad", "gradient", "as eager "),
    ],
    ids=["second derivative", "Jacobian", "nested vmap", "eager"],
)
def test_a_fault_of_one_stack_is_found_and_names_it(in_process, sine, mode, cause, words):
    backend = in_process.backend("jax.numpy", sin=sine)
    done = in_process.run(f"--op=sin --mode={mode} {FLAGS}")
    finding = next(each for each in done.new if each["cause"] == cause)
    assert (words in finding["message"], finding["modes"]) == (True, [mode])
    with pytest.raises(AssertionError, match=r"got .*, want"):
        done.reproduce(finding)
    del backend.sin
    done.reproduce(finding)


def test_a_fault_that_needs_a_checkpoint_is_found(in_process, monkeypatch):
    monkeypatch.setattr(jax, "checkpoint", lambda f: lambda x: f(2 * x - jax.lax.stop_gradient(x)))
    done = in_process.run(f"--backend=jax --op=sin --mode=composed {FLAGS}")
    (finding,) = done.new
    assert "of checkpoint" in finding["message"]
    with pytest.raises(AssertionError, match=r"got .*, want"):
        done.reproduce(finding)


@pytest.mark.parametrize("op", ["abs", "nn.elu", "arctan2", "nn.gelu"])
def test_no_second_derivative_is_due_at_a_kink_or_a_jump_or_in_a_flat_tail(in_process, op):
    done = in_process.run(f"--backend=jax --op={op} --mode=composed {FLAGS}")
    assert (done.status, done.new) == (0, [])


def test_a_default_run_samples_the_mode_and_an_op_without_it_is_refused(in_process):
    flags = "plan", "--backend=jax", "--op=sin"
    assert "composed" in in_process(*flags).text
    assert (
        "--mode composed matches nothing" in in_process(*flags[:2], "--op=lax.psum", "--mode=composed").text
    )


@pytest.mark.parametrize(
    ("direction", "transforms", "axes"),
    [("reverse", ("vjp", "vmap"), (0, 1)), ("forward", ("jvp", "vmap"), (0, 0))],
)
def test_a_gradient_has_its_lanes_where_its_input_has_and_each_is_judged(direction, transforms, axes):
    data = Data("x", (5,), "float32", lanes=5, lane_axis=1)
    case = Case("sin", "float32", "composed", (data,), (), derivative=Derivative(direction, (0,)))
    result = Returned("2 arrays", [np.zeros((5, 5), "float32")] * 2)
    assert (case.transforms, lane_axes(case, result)) == (transforms, axes)
    assert [lane for lane, _ in lane_results(case, result)] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("accepted", "start"), [("grad", 7), ("vmap", 7), ("composed", 7), ("jit", None)])
def test_a_fault_of_one_transform_is_the_same_fault_under_both(accepted, start):
    fault = ExpectedFault("id", "expectations", None, (Bound(("float32",), (accepted,), 7),))
    assert fault.start_for(["float32"], "composed") == start
    assert (fault.start_for(["float32"], "grad") is None) == (accepted != "grad")


def test_a_bound_for_both_transforms_is_not_undercut_by_that_of_one():
    bounds = Bound(("float32",), ("grad",), 7), Bound(("float32",), ("composed",), 500)
    assert ExpectedFault("id", "baseline", None, bounds).start_for(["float32"], "composed") == 500
