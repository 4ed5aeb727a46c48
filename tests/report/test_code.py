"""A reproducer makes the very call, on the very bits, that the worker was given."""

import types

import ml_dtypes
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.core.case import Case
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.generate.strategies import recipes
from harness.report.code import call_code, input_code
from harness.spec.catalogue import load_catalogue
from harness.store.schema import from_json, to_json

SPACES = [Space(spec, spec.dtypes, spec.modes, 300, 300) for spec in load_catalogue().ops.values()]
cases = st.sampled_from(SPACES).flatmap(lambda space: recipes(space).map(space.build))
NAMES = {"np": np, "jnp": types.SimpleNamespace(bfloat16=ml_dtypes.bfloat16)}


class Echo:
    """Gives back the arguments of any call or subscript."""

    def __getattr__(self, name):
        return self

    def __call__(self, *args, **options):
        return [*args, *options.values()]

    def __getitem__(self, key):
        return [self, key]

    def __repr__(self):
        return "echo"


@settings(max_examples=400)
@given(cases)
def test_inputs_are_rendered_bit_for_bit(case):
    for data, array in zip(case.inputs, expand_all(case), strict=True):
        helpers, names = {}, dict(NAMES)
        lines = input_code("x", data, helpers)
        with np.errstate(all="ignore"):
            exec("\n".join([*helpers.values(), *lines]), names)
        assert (names["x"].dtype, names["x"].shape, names["x"].tobytes()) == (
            array.dtype,
            array.shape,
            array.tobytes(),
        )


@settings(max_examples=300)
@given(cases)
def test_calls_are_rendered_argument_for_argument(case):
    inputs = [Echo()] * len(case.inputs)
    written = eval(call_code(case.call, "xp", ["x"] * len(inputs)), NAMES | {"xp": Echo(), "x": Echo()})
    written = [np.dtype(value) if isinstance(value, type) else value for value in written]
    assert repr(written) == repr(list(case.call.bind(inputs).values()))


@given(cases)
def test_a_case_survives_the_store(case):
    assert from_json(Case, to_json(case)) == case
