"""`harness diff`"""

import json
import sys
from argparse import Namespace
from dataclasses import asdict

from harness.cli.report import say, show_changes
from harness.core.change import CHANGES, FAILING, tally
from harness.core.text import printable
from harness.report.diff import diff
from harness.report.health import versions
from harness.report.summary import fell_short, summarise
from harness.store.baseline import aligned, held_to
from harness.store.run import load_run


def main(arguments: Namespace) -> int:
    earlier, later = load_run(arguments.earlier), load_run(arguments.later)
    changes = diff(earlier, later)
    if arguments.json:
        print(json.dumps({"format": 1, "changes": [asdict(change) for change in changes]}, indent=1))
    else:
        for label, run in (("Earlier", earlier), ("Later", later)):
            for name, backend in run.backends.items():
                say(f"{label}: {name} is {versions(backend)}", "dim")
        show_changes(changes, CHANGES)
        say(f"Since {earlier.folder}: {tally(changes)}.", "bold")
    sys.stdout.flush()
    # What the earlier run lacked too is no news, as if it had been the baseline.
    held = held_to(later, aligned(earlier, list(later.backends)))
    for gap in summarise(held).gaps:
        print(f"harness: {later.folder}: {printable(gap)}", file=sys.stderr)
    if any(change.what in FAILING for change in changes):
        return 1
    # That nothing changed in what a run got to says nothing of the rest.
    return 3 if fell_short(held) else 0
