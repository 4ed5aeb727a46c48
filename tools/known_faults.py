"""python -m tools.known_faults > docs/known-faults.md"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml
from packaging.specifiers import SpecifierSet

from harness.core import dtypes
from harness.core.finding import FATAL, KINDS
from harness.core.impact import IMPACTS, Impact
from harness.core.modes import BASIC_MODES
from harness.spec.catalogue import Catalogue, load_catalogue
from harness.spec.differences import EVERY_OP, Difference
from harness.spec.recorded import recorded_faults

LABELS = yaml.safe_load(Path(__file__).with_name("causes.yaml").read_text())
# The release that the faults with a stored case were recorded on, unless their backend names another.
_SWEPT = "0.10.2"
_INTRODUCTION = """# Known faults of stock JAX

The harness has found {causes} distinct causes of faults in JAX on a CPU, in {records} records.
Of those causes, {grave} are grave, {moderate} moderate and {marginal} marginal.
JAX {swept} has {present} of them, {present_grave} of which are grave.
The summaries, the grouping by cause and the ranks are model-labelled, from each record's symptoms.

This page is generated from [`specs/jax/`](../specs/jax), where each record has the exact condition or bounds
that it covers. A run lists the ones that it meets, each with a reproducer, and does not fail for them.
On another backend it does so only where [the control](control.md) fails alike.

*Versions* is blank where no release tried is known to be free of the fault. Otherwise the range ends at the
nearest release on either side that is. [Measurements](measurements.md#versions-of-jax) names them. A record
whose name ends in a hash applies on any release where
[its stored case](control.md#putting-a-fault-of-stock-jax-on-record) still fails.
"""
_OTHERS = """## Other libraries

These are from [`specs/libraries/`](../specs/libraries). One with no source is a fault.
"""


@dataclass(frozen=True)
class Record:
    """An entry, or the stored cases that have one reason. Its texts are Markdown."""

    names: tuple[str, ...]
    ops: str
    summary: str
    kind: str
    versions: str
    is_in_swept_release: bool


def _cell(text: str) -> str:
    """Text that Markdown shows as it is, code spans apart."""
    parts = " ".join(text.split()).split("`")
    parts[::2] = [re.sub(r"[*_<\[\\]", r"\\\g<0>", part) for part in parts[::2]]
    return "`".join(parts).replace("|", r"\|")


def _scope(entry: Difference, catalogue: Catalogue) -> str:
    aliases = {name for name, spec in catalogue.ops.items() if spec.alias}
    ops = ", ".join("any op" if op == EVERY_OP else f"`{op}`" for op in entry.ops if op not in aliases)
    limits = [] if entry.dtypes == dtypes.ALL else dtypes.by_group(entry.dtypes)
    limits += [] if entry.modes in (BASIC_MODES, ("grad",)) else entry.modes
    return f"{ops} ({', '.join(limits)})" if limits else ops


def _entries(catalogue: Catalogue, *, of_jax: bool, status: str = "") -> Iterator[Record]:
    for name, entry in sorted(catalogue.differences.items(), key=lambda item: (item[1].ops, item[0])):
        if (entry.library == "jax") == of_jax and status in ("", entry.status):
            source = f"[Report]({entry.source})" if entry.source.startswith("https:") else _cell(entry.source)
            yield Record(
                (name,),
                _scope(entry, catalogue),
                f"{_cell(entry.summary)} ({source})" if source else _cell(entry.summary),
                entry.kind,
                entry.versions and f"`{entry.versions}`",
                _SWEPT in SpecifierSet(entry.versions),
            )


def _stored() -> Iterator[Record]:
    faults = recorded_faults().values()
    for reason in dict.fromkeys(each.reason for each in faults):
        own = [each for each in faults if each.reason == reason]
        yield Record(
            tuple(each.id for each in own),
            ", ".join(dict.fromkeys(f"`{each.finding.case.op}`" for each in own)),
            _cell(reason),
            own[0].finding.failure.kind,
            "",
            any(each.finding.backend == "jax" for each in own),
        )


def causes(catalogue: Catalogue) -> list[list[Record]]:
    """The records of each cause. The first stands for it."""
    records = [*_entries(catalogue, of_jax=True, status="known"), *_stored()]
    left = {record.names[0]: record for record in records}
    grouped = [[left.pop(name) for name in names] for names in LABELS["same_cause"]]
    return [*grouped, *([record] for record in left.values())]


def _impact(cause: list[Record]) -> Impact:
    if any(record.kind in FATAL or record.names[0] in LABELS["grave"] for record in cause):
        return "grave"
    return "marginal" if cause[0].names[0] in LABELS["marginal"] else "moderate"


def _table(groups: Iterable[list[Record]]) -> Iterator[str]:
    yield "| Ops | What happens | Versions | Record |\n|---|---|---|---|"
    for group in groups:
        for record in group:
            summary = record.summary if record is group[0] else f"*The same cause:* {record.summary}"
            yield f"| {record.ops} | {summary} | {record.versions} | {', '.join(record.names)} |"
    yield ""


def page() -> str:
    catalogue = load_catalogue()
    known = sorted(causes(catalogue), key=lambda cause: (KINDS.index(cause[0].kind), cause[0].ops))
    present = [cause for cause in known if any(record.is_in_swept_release for record in cause)]
    lines = [
        _INTRODUCTION.format(
            causes=len(known),
            records=sum(map(len, known)),
            swept=_SWEPT,
            present=len(present),
            present_grave=[*map(_impact, present)].count("grave"),
            **Counter[str](map(_impact, known)),
        )
    ]
    for impact, meaning in IMPACTS.items():
        lines += [f"## {impact.title()}\n\n{meaning}\n", *_table(c for c in known if _impact(c) == impact)]
    lines += ["## Documented differences, which are no faults\n"]
    lines += _table([record] for record in _entries(catalogue, of_jax=True, status="intended"))
    return "\n".join([*lines, _OTHERS, *_table([record] for record in _entries(catalogue, of_jax=False))])


if __name__ == "__main__":
    print(page(), end="")
