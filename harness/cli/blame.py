"""`harness blame`"""

import contextlib
import sys
import time
from argparse import Namespace

from harness.blame.check import Lab
from harness.blame.inquiry import Inquiry
from harness.blame.record import store
from harness.blame.script import Script
from harness.cli import settings
from harness.cli.order import common_facts
from harness.cli.run import uninterrupted
from harness.core.errors import RunError, UsageError
from harness.core.text import printable
from harness.engine.sandboxes import Sandboxes
from harness.spec.backend import Target
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.store import folder
from harness.store.writer import Writer

# A hang is waited for once in full and several times briefly, and all of that should fit in a minute.
_SECONDS = 15.0


def _say(text: str) -> None:
    print(f"harness: {printable(text)}", file=sys.stderr, flush=True)


def _script(flags: Namespace) -> Script:
    words = flags.script[1:] if flags.script[:1] == ["--"] else flags.script
    if not words:
        raise UsageError("name the script to run, or a module after -m (see `harness blame --help`)")
    script = Script(words[0], tuple(words[1:]), flags.is_module)
    script.require()
    return script


def _started(flags: Namespace, target: Target, sandboxes: Sandboxes, specs: tuple[str, ...]) -> Lab:
    if not target.settings.adapter:
        sandboxes.of(target).warm_up()
        lab = Lab(load_catalogue([*specs, *flags.specs]), sandboxes, target)
        if not lab.backend.adapter:
            return lab
    raise UsageError(
        f"a script cannot run on {target.name}, which needs an adapter: blame takes a backend with JAX's or "
        "NumPy's arrays. `harness run --like` tries a script's calls on any backend"
    )


def main(flags: Namespace) -> int:
    started, script, config = time.monotonic(), _script(flags), load_config(flags.config)
    if len(set(flags.backend)) > 1:
        raise UsageError("--backend: a script runs on one backend at a time")
    config = config.model_copy(update={"timeout": config.timeout or _SECONDS})
    target = settings.target(flags.backend[0] if flags.backend else "jax", flags, config)
    if flags.out is not None:
        folder.require_free(flags.out)
    writer = Writer(flags.out, common_facts(flags, config) | {"checks": ["values"], "patience": 1})
    inquiry, ending = None, dict[str, object](state="finished")
    try:
        with contextlib.closing(Sandboxes(0)) as sandboxes:
            inquiry = Inquiry(_started(flags, target, sandboxes, config.specs), script, _say)
            inquiry.run(
                compares=flags.compare or bool(flags.check), deadline=flags.budget and started + flags.budget
            )
        if inquiry.error:
            raise RunError(inquiry.error)
    except KeyboardInterrupt:
        ending = {"state": "interrupted"}
    except RunError as error:
        ending = {"state": "failed", "error": str(error)}
    # Standard output is the script's alone.
    with uninterrupted(), contextlib.redirect_stdout(sys.stderr), contextlib.ExitStack() as stack:
        stack.callback(writer.release)
        if inquiry:
            store(writer, inquiry.lab, inquiry.tally, inquiry.findings)
        out = writer.close(
            ending | {"notes": inquiry.notes if inquiry else [], "seconds": time.monotonic() - started}
        )
        # pandas is slow to import, and nothing before this needs it.
        from harness.cli.report import conclude

        status = conclude(out)
    for finding in inquiry.blamed if inquiry else ():
        _say(f"{finding.case.op} is to blame, at {finding.message}")
        status = status or 1
    return status
