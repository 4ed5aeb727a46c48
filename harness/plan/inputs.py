"""The inputs that go through one signature, which share its compile."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace

from harness.core import dtypes
from harness.core.case import Case
from harness.core.modes import PLAIN_MODES
from harness.core.recipe import Recipe
from harness.generate.build import Space
from harness.generate.ladder import COST_EXPONENT
from harness.generate.layouts import layouts_in_turn
from harness.generate.strategies import Explicit
from harness.generate.values import classes_for
from harness.spec.op import OpSpec

# Up to this size, each class of values is drawn twice.
_CHEAP = 1024
_DRAWN_A_SIGNATURE = 2
# Making, moving and judging an element takes about as long as this much arithmetic.
_OPERATIONS_AN_ELEMENT = 256
# Differences need finite values, and few ties. They take several calls of the reference for each input.
# The exact class has ties, but also steps that come out as exactly 0, where a derivative may be NaN.
_SMOOTH = ("ordinary", "scaled", "factors", "conditioned", "exact", "rescaled")
# Second differences also need numbers of about one size.
_MODERATE = ("ordinary", "factors", "conditioned", "exact")
_NO_FORMULA = ("nan", "inf", "specials", "subnormal", "limits")
_DIFFERENCES_COST = 4
# On a NaN, an iteration runs to its limit. In a larger matrix that takes so long as to look like a hang.
_LARGEST_UNJUDGED = 1024
_EXPLICIT_SHARE = 0.125


def _differentiable(spec: OpSpec, dtype: str, classes: list[str]) -> list[str]:
    if spec.has_formula(dtype):
        limits = ["inf"] * ("inf" in classes and dtypes.is_complex(dtype))
        return [name for name in classes if name not in _NO_FORMULA] + limits or ["ordinary"]
    # A derivative that divides by an input fails only at 0, which none of the smooth classes holds often.
    return [*([name for name in classes if name in _SMOOTH] or ["ordinary"]), "zeros"]


def swept_classes(space: Space, recipe: Recipe) -> list[str]:
    """The classes of values that a sweep gives the recipe's signature."""
    classes = classes_for(space.spec.values, recipe.dtype)
    if recipe.stack_info and recipe.stack_info.order > 1:
        return [name for name in _differentiable(space.spec, recipe.dtype, classes) if name in _MODERATE] + [
            "zeros"
        ]
    if recipe.mode_info.differentiates:
        return _differentiable(space.spec, recipe.dtype, classes)
    is_small = math.prod(recipe.shape) <= _LARGEST_UNJUDGED
    return classes + list(space.spec.unjudged) * (is_small and dtypes.is_inexact(recipe.dtype))


def _classes(space: Space, recipe: Recipe, count: int, rng: random.Random) -> list[str]:
    """Up to `count` classes. A smaller count gives the start of the same list."""
    classes = swept_classes(space, recipe)
    sure = [name for name in ("exact", "nan") if name in classes and recipe.depth > 1]
    rest = [name for name in rng.sample(classes, len(classes)) if name not in (*sure, recipe.values)]
    return [*sure, *rest, *classes][: max(count, len(sure) + 1)]


def bulk_of(spec: OpSpec, case: Case) -> int:
    """About how many elements the largest of its inputs and results has."""
    return max(case.size, 1) ** (1 if spec.cost in ("linear", "matrix") else 2)


def _further(
    space: Space, recipe: Recipe, count: int, pool: Sequence[Explicit], rng: random.Random
) -> list[Recipe]:
    """The classes in turn. Each seed picks anew a class's range, and where its special values lie."""
    classes = _classes(space, recipe, len(classes_for(space.spec.values, recipe.dtype)), rng)
    inputs = []
    for name in itertools.islice(itertools.cycle(dict.fromkeys([*classes, recipe.values])), max(count, 0)):
        has_explicit = pool and not recipe.mode_info.differentiates and rng.random() < _EXPLICIT_SHARE
        explicit = rng.choice(pool) if has_explicit else ()
        inputs.append(replace(recipe, values=name, seed=rng.getrandbits(31), explicit=explicit))
    return inputs


def inputs_of(
    space: Space, recipe: Recipe, elements: int, pool: Sequence[Explicit], draws: int = 0
) -> list[Recipe]:
    """The recipe itself, then other classes of values until they hold about `elements` in all.

    Within that, `draws` asks for so many inputs. They come after the others, which do not depend on it.
    """
    rng, spec, case = random.Random(recipe.seed), space.spec, space.build(recipe)
    if not case.inputs or recipe.values == "patterns":
        return [recipe]
    sized = any(spec.arguments[name].required_in for name in spec.options if name in case.call.args)
    every = len(classes_for(spec.values, recipe.dtype)) + len(spec.unjudged)
    if spec.data_dependent and not sized and space.library == "jax":
        # Each input costs a compile.
        classes = _classes(space, recipe, 1, rng)[:2][-1:]
        return [recipe, replace(recipe, values=classes[0], seed=rng.getrandbits(31), explicit=())]
    work = max(case.size, int(case.size ** COST_EXPONENT[spec.cost]) // _OPERATIONS_AN_ELEMENT, 1)
    weight = work * (_DIFFERENCES_COST if case.derivative else 1)
    is_cheap = work <= _CHEAP and case.mode in PLAIN_MODES
    is_brief = recipe.is_cover or recipe.is_form
    count = min(elements * recipe.depth // weight, 2 * every if is_cheap and not is_brief else every) - 1
    classes = _classes(space, recipe, count, rng)
    inputs = [replace(recipe, values=name, seed=rng.getrandbits(31), explicit=()) for name in classes]
    if is_cheap:
        drawn = rng.sample(pool, min(len(pool), _DRAWN_A_SIGNATURE))
        inputs += [replace(recipe, seed=rng.getrandbits(31), explicit=each) for each in drawn]
    if case.size and not is_brief:
        wanted = min(draws, elements // bulk_of(spec, case)) // recipe.mode_info.input_cost
        inputs += _further(space, recipe, wanted - len(inputs) - 1, pool, rng)
    turns = zip(inputs, layouts_in_turn(recipe, space.library, space.refused), strict=False)
    inputs = [replace(each, layouts=layouts) for each, layouts in turns]
    if is_cheap and (space.library == "jax" or case.mode == "eager") and "broadcast" not in space.refused:
        # Its rows repeat, so it takes the place of no other input.
        inputs.append(replace(recipe, seed=rng.getrandbits(31), layouts=("broadcast",)))
    return [recipe, *inputs]
