"""The control's benchmark plants the faults that it says, and counts the CPU time that it says."""

import os
import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from benchmarks.control import faultless, faulty
from benchmarks.control.cpu import control_seconds
from benchmarks.control.faults import FAULTS, WHERE_JAX_IS_RIGHT
from tests.entries.conditions import ENTRIES


def array(values, dtype="f4"):
    return np.array(values, dtype)


def slope_of_tanh(xp, x):
    return 1 / np.cosh(x) ** 2 if xp is np else jax.grad(xp.tanh)(x)


# For each fault: a function of a namespace and an array, and an array that shows the fault.
SHOWN_BY = {
    "remainder": (lambda xp, x: xp.remainder(x, 2.0), array(1e-40)),
    "power": (lambda xp, x: xp.power(x, 2.0), array(1e-40)),
    "float_power": (lambda xp, x: xp.float_power(x, 9000.0), array(0.5, "c8")),
    "minimum": (lambda xp, x: xp.minimum(x, x), array(np.nan, "c8")),
    "angle": (lambda xp, x: xp.angle(x), array(1 + 1e-40j, "c8")),
    "cos": (lambda xp, x: xp.cos(x), array(1 + 89j, "c8")),
    "cosh": (lambda xp, x: xp.cosh(x), array(5)),
    "tanh": (slope_of_tanh, array(1.25)),
    "vdot": (lambda xp, x: xp.vdot(x, x), np.full(1024, 0.5, "f4")),
    "sinh": (lambda xp, x: xp.sinh(x), array(0.001j, "c8")),
    "any": (lambda xp, x: xp.any(x), array([1, 1j], "c8")),
    "sort": (lambda xp, x: xp.sort(x), array([2, 1, np.nan], "c8")),
    "vander": (lambda xp, x: xp.vander(x, 3), array([2], "i1")),
    "polyadd": (lambda xp, x: xp.polyadd(x, x > 0), array([2])),
    "unpackbits": (lambda xp, x: xp.unpackbits(x), array([], "u1")),
    "floor_divide": (lambda xp, x: xp.floor_divide(x, x - 1), array(1, "i4")),
    "arctan2": (lambda xp, x: xp.arctan2(x, x), array(1e-40)),
    "partition": (lambda xp, x: xp.partition(x, 0), array([1, -np.nan])),
    "take": (lambda xp, x: xp.take(x, array([7], "i4")), array([1, 2, 3])),
    "fft.rfft": (lambda xp, x: xp.fft.rfft(x), array([1, 2], "f2")),
}


def outcome(op, xp, transform=lambda f: f):
    """The result, or the type of the error."""
    call, x = SHOWN_BY[op]
    try:
        with np.errstate(all="ignore"):
            return np.asarray(transform(lambda x: call(xp, x))(x))
    except Exception as error:
        return type(error)


def agree(one, other):
    """To within 3 epsilons of float32, or a flushed subnormal."""
    if isinstance(one, type) or isinstance(other, type):
        return one is other
    return np.allclose(one, other, rtol=3 * 2.0**-23, atol=2.0**-126, equal_nan=True)


def test_twenty_faults_lie_in_twenty_entries_of_their_own_ops():
    assert len({fault.entry for fault in FAULTS.values()}) == 20
    assert all(ENTRIES[fault.entry].covers(op) for op, fault in FAULTS.items())


@pytest.mark.parametrize("op", FAULTS)
def test_a_fault_shows_eagerly_and_under_jit_and_only_where_it_is_planted(op):
    stock = outcome(op, jnp)
    assert agree(stock, outcome(op, np)) == (op in WHERE_JAX_IS_RIGHT)
    assert agree(outcome(op, faultless), stock)
    for wrong in (outcome(op, faulty), outcome(op, faulty, jax.jit)):
        assert not agree(wrong, stock)
        assert not agree(wrong, outcome(op, np))


def test_cpu_time_is_counted_for_marked_processes_and_their_ended_children_alone():
    burn = "import time\nwhile time.process_time() < 0.4: pass"
    server = f"import subprocess, sys, time; subprocess.run([sys.executable, '-c', {burn!r}]); time.sleep(1)"
    with control_seconds() as seconds:
        subprocess.run([sys.executable, "-c", burn], check=True)
        subprocess.run(
            [sys.executable, "-c", server], env=os.environ | {"HARNESS_STOCK_JAX": "1"}, check=True
        )
    (total,) = seconds.values()
    assert 0.35 < total < 0.75
