"""Writes `index.html`: one page that holds all it needs.

Jinja writes the overview, the findings, the history and the run's facts. The scripts draw the matrix, an op's
page and the charts, from data that is packed into the page and unpacked only when it is shown.
"""

from collections.abc import Mapping, Sequence

from harness.report import history
from harness.report.causes import grouped, unsupported
from harness.report.page import assets, matrix, ops, overview, plots
from harness.report.page.evidence import evidence
from harness.report.page.templating import environment
from harness.report.summary import Summary
from harness.report.support import support
from harness.store.run import Run


def render(
    run: Run, summary: Summary, reproducers: Mapping[str, str], earlier: Sequence[history.Night] = ()
) -> str:
    table, groups = support(run), grouped(run)
    nights = [*earlier, history.Night.of(run)] if earlier else []
    lives = {life.finding.id: life for life in history.lives(nights)}
    templates = environment(
        run=run,
        summary=summary,
        lives=lives,
        changed={change.id: change for change in summary.changes if change.what == "changed"},
    )
    finding_page = templates.get_template("finding.html.j2")
    findings = {
        finding.id: finding_page.render(
            evidence(run, finding, reproducers[finding.id]), finding=finding, group=group
        )
        for group in groups
        for finding in group.findings
    }
    index, details = matrix.index(run, table), ops.details(run)
    packs = {"index": index, "findings": findings} | {
        f"op-{number}": details.get(op["name"], {}) for number, op in enumerate(index["ops"])
    }
    return templates.get_template("index.html.j2").render(
        assets=assets.load(),
        packs={name: assets.pack_json(data) for name, data in packs.items()},
        groups=groups,
        tone=overview.tone(summary),
        tallies=overview.tallies(run, table),
        repeat=overview.repeat_command(run),
        unsupported=unsupported(run),
        nights=nights,
        trend=plots.trend(nights),
    )
