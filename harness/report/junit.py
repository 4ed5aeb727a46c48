"""Writes `junit.xml`: a suite for each backend, and a test for each op."""

import itertools
from xml.etree import ElementTree

from harness.core.text import printable
from harness.report.outcomes import Outcome, outcomes
from harness.report.summary import Summary
from harness.store.run import Run

_ELEMENTS = {
    "failed": "failure",
    "error": "error",
    "unfinished": "skipped",
    "known": "skipped",
    "skipped": "skipped",
}
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def _case(suite: ElementTree.Element, outcome: Outcome) -> None:
    names = {"classname": printable(outcome.backend), "name": printable(outcome.op)}
    case = ElementTree.SubElement(suite, "testcase", names, time=f"{outcome.seconds:.3f}")
    prefix = f"{outcome.result}: " if outcome.result in ("unfinished", "known", "fixed") else ""
    # `printable` leaves no character that XML forbids.
    message = printable(prefix + outcome.message)
    if tag := _ELEMENTS.get(outcome.result):
        ElementTree.SubElement(case, tag, message=message).text = printable(outcome.details)
    else:
        ElementTree.SubElement(case, "system-out").text = message


def _count(element: ElementTree.Element) -> None:
    element.set("tests", str(len(element.findall(".//testcase"))))
    for name, tag in _COUNTS.items():
        element.set(name, str(len(element.findall(f".//testcase/{tag}"))))


def render(run: Run, summary: Summary) -> str:
    tests = outcomes(run, summary)
    if summary.exit_status > 1:
        # Otherwise a run that could not be done would show as so many skipped tests.
        tests.append(Outcome("harness", "run", "error", summary.headline, "\n".join(summary.gaps)))
    root = ElementTree.Element("testsuites", name="harness")
    for backend, own in itertools.groupby(tests, lambda outcome: outcome.backend):
        suite = ElementTree.SubElement(root, "testsuite", name=printable(backend))
        for outcome in own:
            _case(suite, outcome)
        _count(suite)
    _count(root)
    # The schema that pytest is held to, junit-10.xsd, has this for a suite only.
    del root.attrib["skipped"]
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
