"""Writes `index.html`: one page that holds all it needs.

Jinja writes the overview, the findings, the history and the run's facts. The scripts draw the matrix, an op's
page and the charts, from data that is packed into the page and unpacked only when it is shown.
"""

from collections.abc import Mapping, Sequence

from harness.core.dtypes import in_reading_order
from harness.report import history
from harness.report.accuracy import accuracy_rows
from harness.report.causes import grouped, unsupported
from harness.report.op_support import OP_STATES, op_support
from harness.report.page import assets, matrix, ops, overview, plots
from harness.report.page.evidence import evidence
from harness.report.page.templating import environment
from harness.report.summary import Summary
from harness.store.run import Run


def render(
    run: Run, summary: Summary, files: Mapping[str, str], earlier: Sequence[history.Night] = ()
) -> str:
    """`files` are the reproducers and modules, by path."""
    table, groups = summary.table, grouped(run, summary.diagnosis.culprits)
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
            evidence(run, finding, files, summary.pairs[finding.id]), finding=finding, group=group
        )
        for group in groups
        for finding in group.findings
    }
    index, details = matrix.index(run, table, summary.diagnosis), ops.details(run)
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
        op_rows=op_support(summary.diagnosis),
        accuracy_rows=accuracy_rows(run),
        op_states=OP_STATES,
        in_reading_order=in_reading_order,
        nights=nights,
        trend=plots.trend(nights),
    )
