"""Builds and judges chains in this process."""

import numpy as np

from harness.core.recipe import Recipe, Step
from harness.generate.arrays import expand_all
from harness.generate.build import Space
from harness.oracle.chains import ChainEvidence, judge_chain
from harness.oracle.evidence import Undecided
from harness.spec.catalogue import load_catalogue
from harness.worker.terms import evaluate, mapped
from tests.judging import backend_of, numpy_reference, returned

CATALOGUE = load_catalogue()
SPEC = CATALOGUE.chains["chains.mixed"]


def space_of(spec=SPEC, top=300, dtypes=None, modes=("jit",), library="numpy"):
    dtypes = dtypes or tuple(dtype for dtype in spec.dtypes if dtype != "bfloat16")
    return Space(spec, dtypes, modes, top, top + top // 16, library)


def recipe_of(*steps, shape=(40, 25), dtype="float32", values="ordinary", mode="jit"):
    """A step is a link's name, or a Step."""
    steps = tuple(Step(step, {}) if isinstance(step, str) else step for step in steps)
    return Recipe(SPEC.name, dtype, mode, shape, values=values, seed=5, steps=steps)


def functions(case):
    return [call.function for call in case.calls]


def as_numpy(case, arrays):
    inputs = [a.item() if data.weak else a for data, a in zip(case.inputs, arrays, strict=True)]
    with np.errstate(all="ignore"):
        return mapped(np.asarray, evaluate(np, case.request()["calls"], inputs))


def verdict_on(case, arrays, result, library="numpy"):
    """pass, undecided, or what is wrong."""
    evidence = ChainEvidence(SPEC, backend_of(library), case, arrays, numpy_reference)
    try:
        deviations = judge_chain(evidence, returned(result))
    except Undecided:
        return "undecided"
    return deviations[0].aspect if deviations else "pass"


def verdict(function, *steps, inputs=None, **fields):
    """For a backend that computes the whole chain as `function` of its inputs."""
    case = space_of(dtypes=SPEC.dtypes).build(recipe_of(*steps, **fields))
    arrays = inputs or expand_all(case)
    with np.errstate(all="ignore"):
        return verdict_on(case, arrays, function(*arrays), "jax")
