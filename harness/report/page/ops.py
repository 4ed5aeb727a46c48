"""The data behind each op's page. It grows with the signatures that ran, not with the cases."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from harness.core.accuracy import band_of_magnitude
from harness.core.probes import CHECK_OF
from harness.core.text import one_line
from harness.report.support import case_states
from harness.store.run import Run

_KEYS = ["op", "backend"]
# JSON has no infinity.
_LARGEST = 1e308


def _counted(groups: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return groups.groupby([*_KEYS, *columns])["cases"].sum().reset_index(name="calls")


def _worst(accuracy: pd.DataFrame, along: str, within: str) -> pd.DataFrame:
    """The gravest error for each dtype and value of `within`."""
    gravest = accuracy.drop_duplicates([*_KEYS, "dtype", within], keep="last").sort_values(along)
    return gravest[[*_KEYS, "dtype", along, "error", "budget"]]


def _accuracy(run: Run) -> pd.DataFrame:
    """The gravest last."""
    numbers = ["magnitude", "error", "budget"]
    points = run.accuracy.astype(dict.fromkeys(numbers, float))
    points[numbers] = points[numbers].clip(upper=_LARGEST)
    error, budget = points["error"], points["budget"]
    return points.assign(
        band=points["magnitude"].map(band_of_magnitude),
        over=error > budget,
        share=np.where(budget > 0, error / budget, error),
    ).sort_values(["over", "share"])


def details(run: Run) -> dict[str, dict[str, dict[str, list[Any]]]]:
    """By op, backend and table: the rows."""
    groups, accuracy = run.groups, _accuracy(run)
    calls = _counted(groups.assign(state=case_states(run)), "probe", "dtype", "mode", "size", "state")
    reasons = _counted(groups[~groups["verdict"].isin(["pass", "fail"])], "verdict", "reason")
    tables = {
        "calls": calls.assign(probe=calls["probe"].map(lambda probe: CHECK_OF.get(probe, probe))),
        "values": run.value_classes,
        "reasons": reasons.assign(reason=reasons["reason"].map(one_line)),
        "byMagnitude": _worst(accuracy, "magnitude", "band"),
        "bySize": _worst(accuracy, "size", "size"),
        "jobs": run.coverage[[*_KEYS, "jobs_left"]],
    }
    found: dict[str, dict[str, dict[str, list[Any]]]] = defaultdict(dict)
    for name, table in tables.items():
        for op, backend, *row in table.to_numpy(object).tolist():
            found[op].setdefault(backend, {}).setdefault(name, []).append(row)
    return found
