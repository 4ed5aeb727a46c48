"""A reproducer makes the very call, on the very bits, that the worker was given."""

import ml_dtypes
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core.case import Case
from harness.core.records import from_json, to_json
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.strategies import recipes
from harness.reproducer.code import Namespace, call_code, input_code
from harness.spec.catalogue import load_catalogue
from harness.worker.terms import evaluate

SPACES = [Space(spec, spec.dtypes, spec.modes, 300, 300, "jax") for spec in load_catalogue().ops.values()]
cases = st.sampled_from(SPACES).flatmap(lambda space: recipes(space).map(space.build))
NAMES = {"np": np, "jnp": ml_dtypes}


class Echo:
    """Spells out whatever is done to it."""

    def __init__(self, text):
        self._text = text

    def __getattr__(self, name):
        return Echo(f"{self}.{name}")

    def __call__(self, *args, **options):
        return Echo(f"{self}({spelled(args)}, {spelled(list(options.items()))})")

    def __getitem__(self, key):
        return Echo(f"{self}[{spelled(key)}]")

    def __repr__(self):
        return self._text


def spelled(value):
    if isinstance(value, tuple | list):
        return f"{type(value).__name__}({', '.join(map(spelled, value))})"
    if callable(value) and not isinstance(value, Echo | type):
        count = len(value.names) if hasattr(value, "names") else value.__code__.co_argcount
        return f"lambda: {spelled(value(*(Echo(f'p{k}') for k in range(count))))}"
    return repr(value)


@settings(max_examples=400)
@given(cases)
def test_inputs_are_rendered_bit_for_bit(case):
    for data, array in zip(case.inputs, expand_all(case), strict=True):
        helpers, names = {}, dict(NAMES)
        lines = input_code("x", data, helpers)
        with np.errstate(all="ignore"):
            exec("\n".join([*helpers.values(), *lines]), names)
        assert isinstance(names["x"], np.ndarray) != data.weak
        made = np.asarray(names["x"], array.dtype if data.weak else None)
        assert (made.dtype, made.shape, made.tobytes()) == (array.dtype, array.shape, array.tobytes())


@settings(max_examples=300)
@given(cases)
def test_calls_are_rendered_argument_for_argument(case):
    inputs = {f"x{i}": Echo(f"x{i}") for i in range(len(case.inputs))}
    names = NAMES | inputs | {"xp": Echo("xp"), "jax": Echo("jax")}
    written = eval(call_code(case.call, Namespace("xp"), list(inputs)), names)
    assert repr(written) == repr(evaluate(Echo("xp"), case.request()["calls"], list(inputs.values())))


@given(cases)
def test_a_case_survives_the_store(case):
    assert from_json(Case, to_json(case)) == case
