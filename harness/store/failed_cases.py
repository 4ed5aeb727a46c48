"""Reads back the failed cases of a stored run, with their recipes."""

from pathlib import Path

from harness.core.recipe import Recipe
from harness.core.records import from_json
from harness.store.schema import opened
from harness.triage.results import CaseResult, Phase, SignatureResult

_FAILED = """
SELECT op, phase, dtype, mode, size, band, recipe, fingerprint, value_class, seed, explicit, findings
FROM signatures JOIN cases USING (signature) WHERE verdict = 'fail' AND recipe IS NOT NULL
"""
_Explicit = tuple[tuple[int, int, str], ...]


def failed_cases(folder: Path) -> list[SignatureResult]:
    """Each as a signature of one case."""
    with opened(folder) as db:
        rows = db.execute(_FAILED).fetchall()
    found = []
    for op, phase, dtype, mode, size, band, recipe, mark, values, seed, explicit, findings in rows:
        case = CaseResult(
            "fail", "", mark, values, seed, from_json(_Explicit, explicit), tuple(findings.split())
        )
        found.append(
            SignatureResult(op, Phase(phase), dtype, mode, size, band, from_json(Recipe, recipe), [case])
        )
    return found
