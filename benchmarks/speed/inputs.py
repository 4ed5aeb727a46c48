"""What a stored sweep checked: how many distinct inputs, and the inputs themselves."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

from harness.core.dtypes import ALL, register
from harness.core.finding import FATAL
from harness.core.modes import ALL_MODES
from harness.core.profiles import PROFILES
from harness.core.recipe import Recipe
from harness.core.records import from_json
from harness.generate.arrays import expand_all
from harness.generate.slots import BANDS
from harness.plan.planner import Selection, spaces_of
from harness.store.run import Run
from harness.store.schema import opened
from harness.worker import protocol

_SENT = """
SELECT signature, recipe, value_class, seed, explicit, findings FROM cases JOIN signatures USING (signature)
WHERE recipe IS NOT NULL AND phase != 'sequence' AND verdict != 'skipped' ORDER BY cases.rowid
"""


def by_band(run: Run) -> str:
    counts = run.decided.groupby("band")["decided"].sum()
    return ", ".join(f"{counts.get(band, 0):,} {band}" for band in BANDS)


def write_calls(run: Run, path: Path) -> None:
    """The run's calls, less the specs' examples and those that ended a worker."""
    register(ALL)
    selection = Selection([*run.specs.values()], {}, PROFILES[run.facts["profile"]], run.facts["seed"])
    spaces = {
        space.spec.name: space for space in spaces_of(selection, *run.backends.values(), modes=ALL_MODES)
    }
    fatal = {finding.id for finding in run.findings if finding.failure.kind in FATAL}
    with opened(run.folder) as db, path.open("wb") as file:
        for (_, text), rows in itertools.groupby(db.execute(_SENT), lambda row: row[:2]):
            signature = from_json(Recipe, text)
            survived = (row[2:5] for row in rows if fatal.isdisjoint(row[5].split()))
            for turn, (values, seed, explicit) in enumerate(survived):
                recipe = replace(signature, values=values, seed=seed, explicit=tuple(json.loads(explicit)))
                case = spaces[recipe.op].build(recipe)
                file.writelines(protocol.encode(case.request() | {"first": not turn}, expand_all(case)))
