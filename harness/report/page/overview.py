"""What the first screen says besides the summary, and the command that repeats the run."""

import shlex
from collections import Counter
from collections.abc import Sequence

from harness.core.change import FAILING
from harness.report.summary import Summary
from harness.report.support import Support
from harness.store.run import Run

# Counted even where no op has them, so that a reader never has to infer a zero.
_ALWAYS = ("pass", "unsupported", "not-run")
_ORDER = (
    "new",
    "known",
    "fail",
    "small",
    "pass",
    "intended",
    "partial",
    "unsupported",
    "undecided",
    "skipped",
    "unfinished",
    "elsewhere",
    "not-run",
)


def tone(summary: Summary) -> str:
    """The state whose colour and sign the verdict has."""
    if summary.findings["new"] or any(change.what in FAILING for change in summary.changes):
        return "new"
    if summary.gaps or summary.exit_status:
        return "unfinished"
    return "partial" if summary.is_mostly_unsupported else "pass"


def _tally(states: Counter[str]) -> dict[str, int]:
    shown = {*states, *_ALWAYS, *([] if states["new"] + states["known"] else ["fail"])}
    # Beside ops that pass only in part, "0 unsupported" would read as full support.
    shown -= {"unsupported"} if states["partial"] and not states["unsupported"] else set()
    return {name: states[name] for name in _ORDER if name in shown}


def tallies(run: Run, table: Sequence[Support]) -> dict[str, dict[str, int]]:
    """Each backend's ops by state."""
    return {name: _tally(Counter(s.state for s in table if s.backend == name)) for name in run.backends}


def repeat_command(run: Run) -> str:
    """The run's command without its folder, and with the seed and profile that a config may have set."""
    words, kept = iter(shlex.split(run.facts["command"])), []
    for word in words:
        if word == "--out":
            next(words, None)
        elif word != "--resume" and not word.startswith("--out="):
            kept.append(word)
    flags = {word.partition("=")[0] for word in kept}
    for name in ("profile", "seed"):
        if kept[1:2] == ["run"] and f"--{name}" not in flags:
            kept += [f"--{name}", str(run.facts[name])]
    return shlex.join(kept)
