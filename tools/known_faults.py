"""python -m tools.known_faults > docs/known-faults.md"""

import re
from collections.abc import Iterator

from harness.core import dtypes
from harness.core.finding import KINDS
from harness.core.modes import BASIC_MODES
from harness.spec.catalogue import Catalogue, load_catalogue
from harness.spec.differences import EVERY_OP, Difference
from harness.spec.recorded import recorded_faults

_INTRODUCTION = """# Known faults of stock JAX

The harness found these {known} faults in JAX on a CPU. This page is generated from
[`specs/jax/`](../specs/jax), where each also has the exact condition or bounds that it covers; the summaries
are model-labelled. A run lists the ones that it meets, each with a reproducer, and does not fail for them.
On another backend it does so only where [the control](control.md) fails alike.

*Versions* is blank where no release tried is known to be free of the fault. Otherwise the range ends at the
nearest release on either side that is. [Measurements](measurements.md#versions-of-jax) names them.
"""
_OTHERS = """## Other libraries

These are from [`specs/libraries/`](../specs/libraries). One with no source is a fault.
"""
_RECORDED = """## Recorded with a case

Each of these applies on any release where
[its stored case](control.md#putting-a-fault-of-stock-jax-on-record) still fails.
"""
_HEADINGS = {
    "crash": "Crashes",
    "timeout": "Hangs",
    "oom": "Running out of memory",
    "mismatch": "Wrong or inaccurate results",
    "gradient": "Wrong or inaccurate derivatives",
    "error": "Exceptions where NumPy has an answer",
    "runtime": "Broken promises of the runtime",
    "memory": "Memory and compile time out of proportion",
    "leak": "Leaks",
    "transfer": "Hidden transfers",
    "placement": "Results on another device",
}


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


def _table(entries: dict[str, Difference], catalogue: Catalogue) -> Iterator[str]:
    yield "| Ops | What happens | Versions | Entry |\n|---|---|---|---|"
    for name, entry in sorted(entries.items(), key=lambda item: (item[1].ops, item[0])):
        source = f"[Report]({entry.source})" if entry.source.startswith("https:") else _cell(entry.source)
        what = f"{_cell(entry.summary)} ({source})" if source else _cell(entry.summary)
        yield f"| {_scope(entry, catalogue)} | {what} | {entry.versions and f'`{entry.versions}`'} | {name} |"


def _recorded() -> Iterator[str]:
    """Records with one reason are one fault."""
    yield "| Ops | What happens | Ids |\n|---|---|---|"
    faults = recorded_faults().values()
    for reason in dict.fromkeys(each.reason for each in faults):
        own = [each for each in faults if each.reason == reason]
        ops = ", ".join(dict.fromkeys(f"`{each.finding.case.op}`" for each in own))
        yield f"| {ops} | {_cell(reason)} | {', '.join(each.id for each in own)} |"


def _group(entry: Difference) -> str:
    return "gradient" if entry.kind == "mismatch" and entry.cause == "^gradient$" else entry.kind


def page() -> str:
    catalogue = load_catalogue()
    known, intended = (
        {name: e for name, e in catalogue.differences.items() if (e.status, e.library) == (status, "jax")}
        for status in ("known", "intended")
    )
    others = {name: entry for name, entry in catalogue.differences.items() if entry.library != "jax"}
    lines = [
        _INTRODUCTION.format(known=len(known) + len({each.reason for each in recorded_faults().values()}))
    ]
    assert _HEADINGS.keys() >= set(KINDS)
    for group, heading in _HEADINGS.items():
        if own := {name: entry for name, entry in known.items() if _group(entry) == group}:
            lines += [f"## {heading}\n", *_table(own, catalogue), ""]
    lines += [_RECORDED, *_recorded(), ""]
    lines += ["## Documented differences, which are no faults\n", *_table(intended, catalogue), ""]
    return "\n".join([*lines, _OTHERS, *_table(others, catalogue), ""])


if __name__ == "__main__":
    print(page(), end="")
