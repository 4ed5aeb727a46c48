"""Faults inside jit, scan, vmap and grad, on a wrapper of jax.numpy."""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("blame-compiled")]

IN_A_LOOP = """
    import jax, jax.numpy as jnp, numpy as np
    from jax import lax
    def stage(v):
        {}
        {}
        return (v * v).sum()
    def total(v):
        return lax.scan(lambda carry, gain: (carry + stage(v * gain), ()), 0.0, np.arange(3.0))[0]
    {}(np.linspace(0, 1, 69, dtype="float32"))
    """


@pytest.fixture(scope="module")
def checker(open_checker):
    return open_checker("compiled")


def test_a_crash_of_the_running_function_is_traced_to_its_call(checker, inquire):
    script = IN_A_LOOP.format("v = v + jnp.cumsum(v[:4])[-1]", "v = v.cumsum()", "jax.jit(total)")
    (finding,) = inquire(checker, script).blamed
    assert finding.case.op == "cumsum"
    assert finding.message.startswith("script.py:5: SIGSEGV from 64 elements; 63 passes")
    assert "jit" in finding.modes


def test_a_jaxpr_is_cut_to_the_equations_that_fail_together(checker, inquire):
    script = IN_A_LOOP.format("v = jnp.sin(lax.erf(v + 1))", "v = lax.cbrt(v - 2) / 3", "total")
    (finding,) = inquire(checker, script).blamed
    assert finding.message.startswith(
        "script.py:5, compiled together with lax.erf at script.py:4 (2 equations"
    )
    assert "stage" not in finding.case.call.source
    assert checker.check(finding.case.op, by_spec=False).replay(finding).showing(finding.failure)


def test_a_crash_in_the_backward_pass_is_blamed_on_the_forward_line(checker, inquire):
    script = IN_A_LOOP.format("v = jnp.sinh(v)", "v = v + 1", "jax.jit(jax.grad(total))")
    (finding,) = inquire(checker, script).blamed
    assert (finding.case.op, finding.modes) == ("sinh", ("grad",))
    assert finding.message.startswith("script.py:4: ")


def test_a_wrong_value_is_found_under_every_transform_at_once(checker, inquire):
    run = "(lambda v: jax.jit(jax.vmap(jax.grad(total)))(np.stack([v / 9, v])))"
    script = IN_A_LOOP.format("w = jnp.tan(v / 7)", "v = jnp.tan(v) + w", run)
    (finding,) = inquire(checker, script, compares=True).blamed
    assert (finding.case.op, finding.failure.kind, finding.case.size) == ("tan", "mismatch", 1)
    assert finding.message.startswith("script.py:5: ")


def test_operators_methods_and_updates_are_recorded_and_raise_no_alarm(checker, inquire):
    script = """
        import jax, jax.numpy as jnp
        x = jnp.arange(6.0).reshape(2, 3)
        y = 2 - x @ x.T
        y = y.at[0, 1].add(0.1)[:, 1:].astype("bfloat16") * jnp.asarray(3.0)
        assert (x == None) is False and jax.jit(jnp.max)(-y) == 144
        """
    blame_run = inquire(checker, script, compares=True)
    assert (blame_run.findings, blame_run.error, blame_run.tally.count("undecided")) == ([], "", 0)
    operators = {"subtract", "matmul", "transpose", "getitem", "multiply", "negative", "equal"}
    assert set(blame_run.tally.signatures) == operators | {
        "arange",
        "reshape",
        "at.add",
        "astype",
        "asarray",
        "max",
        "script.max",
    }
