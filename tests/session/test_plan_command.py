"""`harness plan` says what `harness run` then does."""

import re

from harness.store.schema import opened

FLAGS = ["--backend=numpy", "--op=cumsum", "--op=negative", "--max-size=300"]


def rows_of(done):
    """By op: its signatures and its top size."""
    cells = (re.split(r"\s{2,}", line) for line in done.text.splitlines() if line.startswith("numpy"))
    return {op: (int(signatures), int(top)) for _, op, _, signatures, top, *_ in cells}


def test_it_has_the_signatures_and_sizes_of_the_run_and_stores_nothing(in_process):
    planned = in_process("plan", *FLAGS)
    assert (planned.status, list(in_process.folder.iterdir())) == (0, [])
    out = in_process.run(" ".join(FLAGS)).out
    with opened(out) as db:
        query = "SELECT op, count(*), max(size) FROM signatures WHERE phase IN ('plan', 'search') GROUP BY op"
        ran = {op: (signatures, top) for op, signatures, top in db.execute(query)}
        (jobs,) = db.execute("SELECT count(*) FROM jobs").fetchone()
    for op in ("cumsum", "negative"):
        signatures, top = rows_of(planned)[op]
        # A signature is not stored if all its inputs repeat earlier ones, as those of a second scalar may.
        assert 0.9 * signatures <= ran[op][0] <= signatures
        assert ran[op][1] == top
    assert f"{jobs} jobs" in planned.text


def test_the_shards_plans_add_up_to_the_whole(in_process):
    whole, first, second = (
        rows_of(in_process("plan", *FLAGS, f"--shard={n}")) for n in ("1/1", "1/2", "2/2")
    )
    assert first.keys().isdisjoint(second)
    assert first | second == whole


def test_it_says_when_the_budget_is_too_short(in_process):
    assert "would end the run" in in_process("plan", *FLAGS, "--profile=nightly", "--budget=1s").text
    assert "would end the run" not in in_process("plan", *FLAGS, "--budget=1h").text
