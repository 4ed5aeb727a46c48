import csv
import io
import re
from dataclasses import replace

import pytest

from harness.report import spreadsheet
from harness.report.summary import summarise
from harness.store.run import load_run

pytestmark = pytest.mark.xdist_group("report")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
def test_the_files_agree_with_findings_json(tonight):
    findings = rows_of(tonight.out / "findings.csv")
    assert [(row["id"], int(row["size"]), row["dtypes"].split(), row["reproducer"]) for row in findings] == [
        (f["id"], f["size"], f["dtypes"], f["reproducer"]) for f in tonight.report["findings"]
    ]
    support = {(row["backend"], row["op"]): row for row in rows_of(tonight.out / "support.csv")}
    assert {key: int(row["pass"]) for key, row in support.items()} == {
        (row["backend"], row["op"]): row["pass"] for row in tonight.report["coverage"]
    }
    states = [support["module:planted", op]["state"] for op in ("cumsum", "negative", "sqrt")]
    assert states == ["new", "pass", "unsupported"]


def test_a_run_with_no_finding_has_only_the_header(clean):
    assert (clean.out / "findings.csv").read_text("utf-8-sig").splitlines()[0].startswith('"id","op"')
    assert rows_of(clean.out / "findings.csv") == []


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1+1",
        "-1+1",
        "@SUM(1+1)",
        " \t\r=1+1",
        "\uff1d1+1",
        "a;=1+1",
        'a";"=1+1',
        "a\n=1+1",
        "a\t=1+1",
    ],
)
def test_no_cell_starts_a_formula_however_the_file_is_split(before, text, delimiter):
    run = load_run(before.out)
    run = replace(run, findings=[replace(run.findings[0], message=text)])
    written = spreadsheet.render_findings(run, summarise(run))
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=delimiter) for cell in row]
    assert any("1+1" in cell for cell in cells)
    assert not [cell for cell in cells if re.match(r'[\s"]*[-=+@\uff1d]', cell)]
