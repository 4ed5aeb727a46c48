"""Writes `index.html`: one page, with no script and nothing to fetch."""

import jinja2

from harness.core.finding import VERDICTS
from harness.core.text import printable
from harness.core.units import format_memory
from harness.report.causes import shared_errors, unsupported
from harness.report.health import facts
from harness.report.summary import Summary, replay_command, reproducer_path
from harness.store.run import Run


def render(run: Run, summary: Summary, reproducers: dict[str, str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("harness.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, memory=format_memory, printable=printable)
    shared = shared_errors(run)
    unjudged = run.cases[run.cases["verdict"].isin(VERDICTS[2:])]
    return environment.get_template("page.html.j2").render(
        run=run,
        summary=summary,
        verdicts=VERDICTS,
        coverage=run.coverage.to_dict("records"),
        unjudged=unjudged.groupby(["backend", "op", "probe", "verdict", "reason"]).size().items(),
        checks=run.checks.to_dict("records"),
        shared=shared,
        gathered={finding.id for _, findings in shared for finding in findings},
        unsupported=unsupported(run),
        facts=facts,
        reproducers=reproducers,
        reproducer_path=reproducer_path,
        replay_command=replay_command,
    )
