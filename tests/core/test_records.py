"""Fields that were renamed in the code keep their keys in stored files."""

import json

from harness.core.case import Call, Case
from harness.core.finding import Assertion, Failure, Finding
from harness.core.records import from_json, to_json

CASE = Case("sin", "float32", "eager", (), (Call("sin", {}, 0),))


def test_a_finding_is_stored_under_the_keys_of_format_1():
    failure = Failure("mismatch", "shape", "", assertion=Assertion("shape", want=("2",)))
    finding = Finding("numpy", failure, CASE, "", ("float32",), ("eager",), earlier_calls=(CASE,))
    stored = json.loads(to_json(finding))
    assert stored["failure"]["expectation"]["want"] == ["2"]
    assert [case["op"] for case in stored["prelude"]] == ["sin"]
    assert from_json(Finding, json.dumps(stored)) == finding
