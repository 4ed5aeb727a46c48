"""Any steps make a valid graph, and the plan reaches what it says."""

import itertools
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.checks.base import lanes_of
from harness.core import chains
from harness.core.case import Case
from harness.core.errors import UsageError
from harness.core.functions import load_function
from harness.core.profiles import PROFILES
from harness.core.recipe import Recipe, Step
from harness.core.records import from_json, to_json
from harness.generate.arrays import expand_all
from harness.generate.chain_plan import plan_chains, step_lists
from harness.plan.planner import Selection, plan
from harness.spec.catalogue import load_catalogue
from harness.spec.op import AnySpec
from tests.chains.graphs import CATALOGUE, SPEC, as_numpy, functions, recipe_of, space_of
from tests.judging import backend_of

SPACE = space_of()


@given(
    step_lists(SPEC),
    st.lists(st.integers(1, 4), min_size=1, max_size=8).map(tuple),
    st.sampled_from(SPACE.dtypes),
)
def test_any_steps_make_a_graph_that_numpy_takes_and_that_wastes_no_call(steps, shape, dtype):
    case = SPACE.build(recipe := recipe_of(*steps, shape=shape, dtype=dtype))
    assert as_numpy(case, expand_all(case)).size
    read = {source for call in case.calls for source in chains.reads(call)}
    inputs, results = range(len(case.inputs)), range(len(case.calls) - 1)
    assert read == {*(("input", i) for i in inputs), *(("result", i) for i in results)}
    assert from_json(Case, to_json(case)) == case
    assert SPACE.build(from_json(Recipe, to_json(recipe))) == case


@pytest.mark.parametrize("link", SPEC.links)
def test_every_link_can_be_reached(link):
    spec = SPEC.links[link]
    before = ["greater"] if link == "select" or spec.dtypes == ("bool",) else ["negative"]
    dtype = "float32" if before == ["greater"] else spec.dtypes[0]
    shape = (6, 4) if spec.link.carry else (2, 6, 4)
    case = SPACE.build(recipe_of(*before, link, shape=shape, dtype=dtype))
    assert functions(case) == [*before, spec.name]


def test_a_softmax_joins_a_reduction_to_what_it_reduced():
    rows = Step("sum", {"axis": 0, "keepdims": 0})
    case = SPACE.build(recipe_of("exp", rows, Step("divide", {}, joins=1, swaps=True), values="fractions"))
    assert chains.outline(case) == "divide(exp(x0), sum(exp(x0)))"
    assert as_numpy(case, expand_all(case)).sum(-1) == pytest.approx(1, rel=1e-5)


def test_a_step_that_does_not_fit_or_is_not_read_is_passed_over():
    assert functions(SPACE.build(recipe_of("sum", "matmul", "abs"))) == ["sum", "abs"]
    assert functions(SPACE.build(recipe_of("abs", "exp", Step("sin", {}, back=1)))) == ["abs", "sin"]


def test_a_product_meets_each_common_function_and_then_a_sum():
    spec = CATALOGUE.chains["chains.contraction"]
    space = space_of(spec, top=2**20 + 1, modes=spec.modes)
    recipes = plan_chains(space, spec.chain.count, 0)
    assert recipes == plan_chains(space, spec.chain.count, 0)
    names = [[step.link for step in recipe.steps] for recipe in recipes]
    runs = {run for each in names for run in zip(each, each[1:], each[2:], strict=False)}
    common = ["add", "multiply", "subtract", "maximum", "square", "exp", "tanh", "abs"]
    assert runs >= set(itertools.product(["matmul"], common, ["sum"]))
    assert {len(recipe.shape) for recipe in recipes} >= {1, 2, 3, 8}
    assert max(max(recipe.shape) for recipe in recipes) > 2**15
    assert Counter(recipe.mode for recipe in recipes).most_common(1)[0][0] == "jit"


def test_chains_have_only_jobs_of_values_and_no_part_in_the_sequence():
    specs = CATALOGUE.select(["chains.mixed", "abs", "sum"])
    selection = Selection(specs, CATALOGUE.differences, PROFILES["quick"], 0, checks=("values", "memory"))
    jobs = plan(selection, [backend_of("jax")])
    (job,) = [job for job in jobs if SPEC.name in job.spaces]
    assert (job.probe, job.op, job.steps) == ("values", SPEC.name, SPEC.chain.count)
    assert "expm1-accuracy" not in plan(replace(selection, specs=specs[:1]), [backend_of("jax")])[0].entries
    assert "tanh-gradient-tail" in job.entries


def test_a_stored_spec_still_builds_its_chains():
    recipe = recipe_of("matmul", "exp", "transpose", "sum")
    assert space_of(from_json(AnySpec, to_json(SPEC))).build(recipe) == SPACE.build(recipe)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("chains: {a: {patterns: [sum]}}", "2 to 5 places"),
        ("chains: {a: {patterns: [sum redution]}}", "chains.a.patterns.0: unknown link, group or kind"),
        ("chains: {a: {patterns: [sum abs++]}}", "'abs++' is not a place"),
        ("links: {cosine: {kind: elementwise, carry: steady}}", "unknown op 'cosine'"),
        ("links: {argsort: {kind: reduction, carry: jumps}}", "argsort cannot be a link"),
        ("links: {sum: {kind: reduction, carry: linear, options: {axes: 1}}}", "unknown option 'axes'"),
        ("links: {divide: {kind: elementwise, carry: monotone, poles: y}}", "unknown argument 'y'"),
        ("links: {invert: {kind: elementwise, carry: jumps, dtypes: floating}}", "takes none of these"),
    ],
)
def test_a_bad_chain_or_link_is_named(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(UsageError, match=re.escape(message)):
        load_catalogue([tmp_path / "mine.yaml"])


def covered(entry, *steps, **fields):
    case = space_of(dtypes=SPEC.dtypes).build(recipe_of(*steps, **fields))
    (seen,) = lanes_of(case, expand_all(case))
    return CATALOGUE.differences[entry].concerns(case) and load_function(CATALOGUE.differences[entry].when)(
        seen
    )


def test_the_known_faults_of_chains_cover_only_their_own_graphs():
    entry, long = "matvec-sum-large-jit", (32_769, 3)
    assert covered(entry, "matmul", "square", "sum", shape=long)
    assert not covered(entry, "matmul", "sum", shape=long, dtype="bfloat16")
    assert not covered(entry, "matmul", "sum", shape=long, dtype="float16")
    assert not covered(entry, "matmul", "square", "sum", shape=(32_768, 3))
    assert not covered(entry, "matmul", "square", "max", shape=long)
    assert not covered(entry, "square", "sum", shape=long)
    entry, rows = "fused-byte-cast-does-not-truncate", Step("sum", {"axis": 0})
    to_int8, to_int32 = Step("astype", {"dtype": 4}), Step("astype", {"dtype": 2})
    assert covered(entry, rows, to_int8, shape=(4096, 3))
    assert not covered(entry, rows, to_int32, shape=(4096, 3))
    assert not covered(entry, rows, to_int8, shape=(40, 3))
    assert not covered(entry, "exp", to_int8, shape=(4096, 3))
