"""Which sizes of a model a run has."""

import random
from collections.abc import Iterator
from dataclasses import replace

from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.plan.job import ModelJob
from harness.spec.op import ModelSpec


def model_jobs(blank: ModelJob, space: Space, seed: int) -> Iterator[ModelJob]:
    """One for each dtype, with every scale whose inputs are within the run's sizes."""
    assert isinstance(space.spec, ModelSpec)
    for dtype in space.dtypes:
        rng, name = random.Random(f"{seed}/{space.spec.name}/{dtype}"), f"{blank.id}/{dtype}"
        scales = space.spec.step.scales
        recipes = (Recipe(space.spec.name, dtype, "jit", (n,), seed=rng.getrandbits(31)) for n in scales)
        fitting = tuple(each for each in recipes if space.build(each).elements <= space.cap)
        yield replace(blank, id=name, inputs=name, signatures=fitting)
