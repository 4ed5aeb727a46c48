"""Reads back the failed cases of a stored run, with their recipes."""

import json
from pathlib import Path

from harness.core.recipe import Recipe
from harness.core.records import from_json
from harness.store.schema import has_table, opened
from harness.triage.results import CaseResult, Phase, SignatureResult

_FAILED = """
SELECT signature, op, phase, dtype, mode, size, band, recipe, fingerprint,
    value_class, seed, explicit, findings
FROM signatures JOIN cases USING (signature) WHERE verdict = 'fail' AND recipe IS NOT NULL
"""
_LAYOUTS = "SELECT layouts.* FROM layouts JOIN cases USING (signature, fingerprint) WHERE verdict = 'fail'"
_Explicit = tuple[tuple[int, int, str], ...]


def failed_cases(folder: Path) -> list[SignatureResult]:
    """Each as a signature of one case."""
    with opened(folder) as db:
        rows = db.execute(_FAILED).fetchall()
        stored = db.execute(_LAYOUTS) if has_table(db, "layouts") else ()
        layouts = {(signature, mark): tuple(json.loads(text)) for signature, mark, text in stored}
    found = []
    for signature, op, phase, dtype, mode, size, band, recipe, mark, values, seed, explicit, findings in rows:
        case = CaseResult(
            "fail",
            "",
            mark,
            values,
            seed,
            from_json(_Explicit, explicit),
            tuple(findings.split()),
            layouts.get((signature, mark), ()),
        )
        found.append(
            SignatureResult(op, Phase(phase), dtype, mode, size, band, from_json(Recipe, recipe), [case])
        )
    return found
