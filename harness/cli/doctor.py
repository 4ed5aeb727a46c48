"""`harness doctor`"""

from argparse import Namespace
from collections.abc import Sequence

from harness.core.errors import RunError
from harness.core.text import printable
from harness.execution.pool import Pool
from harness.report.health import facts, remedy
from harness.session import settings
from harness.session.options import DoctorOptions
from harness.spec.backend import Target
from harness.spec.config import load_config

_ERROR_LINES = 8


def _excerpt(lines: list[str]) -> list[str]:
    """A plugin's error comes first, and the error of a traceback last."""
    if len(lines) <= _ERROR_LINES + 2:
        return lines
    return [lines[0], "...", *lines[-_ERROR_LINES:]]


def examine(targets: Sequence[Target]) -> int:
    """Gives 3 if a backend will not start, or fails a trial of something that it claims to have."""
    status = 0
    for target in targets:
        try:
            with Pool(1) as pool:
                (backend,) = pool.start([target])
        except RunError as error:
            first, *rest = str(error).splitlines()
            lines = [
                first,
                *(f"  | {line}" for line in _excerpt(rest)),
                f"  Fix: {remedy(target, str(error))}",
            ]
            status = 3
        else:
            lines = [f"backend {target.name} {'has trouble' if backend.troubles else 'works'}"]
            lines += [f"  {label:<12}{text}" for label, text in facts(backend)]
            status = 3 if backend.troubles else status
        print(printable("\n".join(lines)), end="\n\n", flush=True)
    return status


def main(arguments: Namespace) -> int:
    options: DoctorOptions = arguments.options
    config = load_config(options.config)
    names = dict.fromkeys(options.backend or ["jax", *config.backends])
    return examine([settings.target(name, options, config) for name in names])
