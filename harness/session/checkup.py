"""A first look at an accelerator, as one run: the `smoke` profile, and every other check on a few ops."""

from dataclasses import replace

from harness.core.probes import CHECKS
from harness.session import settings
from harness.session.options import CheckupOptions, RunOptions
from harness.session.setup import RunSetup, resolve

_SECONDS = 600.0
# An elementwise op, a scan and a product: between them, each check has something to measure.
_OPS = ("exp", "cumsum", "matmul")


def checkup_setup(given: CheckupOptions) -> RunSetup:
    shared = {name: getattr(given, name) for name in ("given", "started", *given.flags())}
    options = replace(RunOptions(**shared), profile="smoke", budget=given.budget or _SECONDS)
    setup = resolve(options)
    few = replace(options, op=_OPS, check=tuple(check for check in CHECKS if check != "values"))
    further = settings.selection(few, setup.config.model_copy(update={"profile": "quick"}))
    return replace(setup, command="checkup", further=replace(further, dtypes=["float32"], with_trials=False))
