"""Compiles a spec into Hypothesis strategies."""

from functools import cache

from hypothesis import strategies as st

from harness.core import dtypes
from harness.core.recipe import PICK_BITS, Recipe
from harness.generate.arrays import format_number
from harness.generate.build import Space
from harness.generate.values import TOKENS, classes_for

Explicit = tuple[tuple[int, int, str], ...]

# Explicit elements go to the first few inputs, near either end.
_INPUTS = 3
_REACH = 8


@cache
def explicit_elements(*, min_size: int = 0) -> st.SearchStrategy[Explicit]:
    """A few elements, with Hypothesis's taste for awkward numbers. Any dtype can take them."""
    numbers = st.one_of(st.floats(width=32), st.integers(-(2**63), 2**64 - 1), st.floats()).map(format_number)
    element = st.tuples(
        st.integers(0, _INPUTS - 1), st.integers(-_REACH, _REACH), numbers | st.sampled_from(TOKENS)
    )
    return st.lists(element, min_size=min_size, max_size=4).map(tuple)


def recipes(space: Space) -> st.SearchStrategy[Recipe]:
    """Recipes anywhere in `space`. They shrink towards small shapes, no options and plain values."""
    rules = space.spec.shapes
    sides = st.integers(1 if rules.nonempty else 0, 6)
    shapes = st.lists(sides, min_size=rules.least_rank, max_size=rules.max_rank).map(tuple)
    pick = st.integers(0, 2**PICK_BITS - 1)
    picks = st.fixed_dictionaries(
        dict.fromkeys(space.spec.args, pick), optional=dict.fromkeys(space.spec.options, pick)
    )

    sizes = {name: st.integers(*ends) for name, ends in space.spec.sizes.items()}

    @cache
    def of_dtype(dtype: str) -> st.SearchStrategy[Recipe]:
        return st.builds(
            Recipe,
            op=st.just(space.spec.name),
            dtype=st.just(dtype),
            mode=st.sampled_from([m for m in space.spec.modes_for([dtype]) if m in space.modes]),
            shape=shapes | st.tuples(st.integers(1, space.top)),
            picks=picks,
            values=st.sampled_from(["ones", *classes_for(space.spec.values, dtype)]),
            seed=st.integers(0, 2**31 - 1),
            explicit=explicit_elements(),
            transform=pick,
            lanes=st.integers(1, 4),
            **({"sizes": st.fixed_dictionaries(sizes)} if sizes else {}),
        )

    offered = [dtype for dtype in dtypes.ALL if dtype in space.dtypes]
    fitted = st.sampled_from(offered).flatmap(of_dtype).map(space.fit)
    return fitted.filter(lambda recipe: recipe is not None)  # type: ignore[return-value]
