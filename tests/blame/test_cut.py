from hypothesis import given
from hypothesis import strategies as st

from harness.blame.cut import fewest
from harness.blame.steps import Step


@given(st.sets(st.integers(0, 299), min_size=1, max_size=3))
def test_a_long_chain_is_cut_to_the_equations_that_are_needed(needed):
    chain = [
        Step("add", "a.py", line, inputs=[{"name": f"v{line}"}], outputs=[{"name": f"v{line + 1}"}])
        for line in range(300)
    ]
    kept = fewest(chain, lambda some: needed <= {each.line for each in some})
    assert [each.line for each in kept] == sorted(needed)
