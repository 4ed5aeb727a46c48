"""Whether a run met a planted fault, told without asking how the run classified anything.

A run met a fault if one of its failing cases gives another outcome on the wrapper than on stock JAX.
"""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np

from benchmarks.control import faulty
from harness.core.case import Case
from harness.core.dtypes import Array
from harness.core.recipe import Recipe
from harness.core.records import from_json
from harness.generate.arrays import expand_all, fingerprint
from harness.generate.build import Space
from harness.spec.examples import example_case
from harness.spec.op import OpSpec
from harness.store.schema import FILE
from harness.worker.runners import JaxRunner
from harness.worker.terms import leaves

_FAILING = """
SELECT recipe, mode, value_class, seed, explicit, fingerprint, layouts
FROM cases JOIN signatures USING (signature) LEFT JOIN layouts USING (signature, fingerprint)
WHERE op = ? AND verdict = 'fail' ORDER BY size
"""


def outcome(runner: JaxRunner, case: Case, arrays: Sequence[Array]) -> Any:
    """The text of the error, or the bits of each result."""
    try:
        results = [
            np.asarray(result)
            for result in leaves(runner.run(case.request(), arrays, runner.place(case.request(), arrays)))
        ]
    except Exception as error:
        return repr(error)
    return [(result.dtype.name, result.shape, result.tobytes()) for result in results]


def _failing_cases(run: Path, spec: OpSpec, dtypes: Sequence[str]) -> Iterator[tuple[Case, list[Array]]]:
    """Builds them again from their recipes, smallest first."""
    space = Space(spec, tuple(name for name in spec.dtypes if name in dtypes), (), 0, 0, "jax")
    with contextlib.closing(sqlite3.connect(run / FILE)) as db:
        rows = db.execute(_FAILING, (spec.name,)).fetchall()
    for recipe, mode, values, seed, explicit, stored, layouts in rows:
        if recipe:
            fields = json.loads(recipe) | {"values": values, "seed": seed, "explicit": json.loads(explicit)}
            fields["layouts"] = json.loads(layouts or "[]")
            candidates = [space.build(from_json(Recipe, json.dumps(fields)))]
        else:
            candidates = [example_case(spec, example, mode) for example in spec.examples]
        built = [(case, expand_all(case)) for case in candidates]
        same = [each for each in built if fingerprint(*each) == stored]
        if not same:
            raise LookupError(f"the failing case {stored} of {spec.name} cannot be built again from {run}")
        yield same[0]


def met_fault(run: Path, spec: OpSpec, dtypes: Sequence[str]) -> bool:
    """`dtypes` are those of the run's backend."""
    stock, wrapper = (JaxRunner(namespace, None, {"platform": ""}) for namespace in (jnp, faulty))
    return any(outcome(stock, *call) != outcome(wrapper, *call) for call in _failing_cases(run, spec, dtypes))
