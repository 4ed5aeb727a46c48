"""A compiler with one broken op: what the run says, and what it hands over."""

import jax.numpy as jnp
import numpy as np
import pytest
from jax._src.interpreters import mlir
from jax._src.lax import lax
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from harness.core.lowering import Tensor
from harness.reproducer.files import files_of
from harness.stablehlo.tensors import array_of
from harness.store.run import load_run
from tests.inprocess import Death

SMALL = "--profile=smoke --dtype=float32 --max-size=40"
SCATTER = {"op": "stablehlo.scatter", "effect": "wrong"}


def states(done):
    return {row["op"]: row["state"] for row in done.report["stablehlo"]}


def failing(done):
    return [op for op, state in states(done).items() if state in ("fail", "unsupported")]


def module_of(done, finding):
    run = load_run(done.out)
    (stored,) = [each for each in run.findings if each.id == finding["id"]]
    return files_of(stored, run.backends[stored.backend])[finding["mlir"]]


def interpreted(text, function):
    with mlir.make_ir_context():
        module = ir.Module.parse(text.replace("@main", "@former_main").replace(f"@{function}", "@main"))
        results = [str(each).rpartition(" : ") for each in stablehlo.eval_module(module, [])]
    return [array_of(Tensor(type_, literal)) for literal, _, type_ in results]


def test_one_wrong_op_in_two_functions_is_one_culprit_and_minimised_once(in_process, broken):
    broken(SCATTER)
    done = in_process.run(f"{SMALL} --op=at.add --op=at.multiply --op=negative --mode=jit")
    assert done.text.split("Fix first:\n")[1].startswith("  1. stablehlo.scatter: wrong; blocks 2 functions")
    assert {tuple(finding["suspects"]) for finding in done.new} == {("stablehlo.scatter",)}
    assert failing(done) == ["stablehlo.scatter"]
    assert [states(done)[f"stablehlo.{op}"] for op in ("negate", "multiply", "sort")] == [
        "pass",
        "blocked",
        "not-run",
    ]
    (brief,) = [finding for finding in done.new if "not minimised" in finding["message"]]

    text = module_of(done, done.new[0])
    fault = text.partition("func.func public @main")[0].partition("module {")[2]
    assert "stablehlo.scatter" in fault
    assert "stablehlo.broadcast_in_dim" not in fault
    np.testing.assert_array_equal(interpreted(text, "former_main"), interpreted(text, "expected"))

    again = in_process("replay", done.out, brief["id"])
    assert (again.status, "suspects: stablehlo.scatter" in again.text) == (1, True), again
    assert {path.suffix for path in done.out.glob(f"reproducers/{brief['id']}-minimised.*")} == {
        ".py",
        ".mlir",
    }


@pytest.mark.parametrize(
    ("op", "effect", "flags", "words"),
    [
        ("gather", "error", "--op=take --mode=jit", "raises an error"),
        ("gather", "unsupported", "--op=take --mode=jit", "unsupported"),
        # In the region of a reduction, which is not itself to blame.
        ("maximum", "wrong", "--op=max --mode=jit", "wrong"),
        # Only the derivative has it.
        ("cosine", "wrong", "--op=sin --mode=grad", "wrong"),
        # The call cannot be traced, and is made of many modules.
        ("sort", "error", "--op=setdiff1d --mode=eager", "raises an error"),
    ],
)
def test_the_culprit_is_named_though_nothing_in_the_failure_names_it(
    in_process, broken, op, effect, flags, words
):
    broken({"op": f"stablehlo.{op}", "effect": effect})
    done = in_process.run(f"{SMALL} {flags}")
    assert [each["text"] for each in done.report["culprits"]] == [
        f"stablehlo.{op}: {words}; blocks 1 function"
    ]
    assert failing(done) == [f"stablehlo.{op}"]


def test_a_fault_above_the_compiler_blames_no_op(in_process):
    in_process.backend("jax.numpy", negative=lambda x: jnp.negative(x) + 1)
    done = in_process.run(f"{SMALL} --op=negative")
    (finding,) = done.new
    assert (finding["suspects"], done.report["culprits"], failing(done)) == ([], [], [])
    assert "suspects: none; the evidence points to no StableHLO op" in done.text
    assert "wrong on any compiler" in " ".join(module_of(done, finding).replace("//", "").split())


def test_a_lowering_rule_of_the_backends_own_is_put_down_to_the_op_that_it_replaces(in_process, broken):
    stock = mlir._lowerings[lax.sin_p]
    wrong = type(stock)(mlir.lower_fun(lambda x, **_: jnp.tanh(x), multiple_results=False), True)
    broken(patch=lambda patching: patching.setitem(mlir._lowerings, lax.sin_p, wrong))
    done = in_process.run(f"{SMALL} --op=sin --op=tanh --mode=jit")
    assert {tuple(finding["suspects"]) for finding in done.new} == {("stablehlo.sine",)}
    assert states(done)["stablehlo.tanh"] == "pass"


def test_a_fault_that_stock_jax_shares_fails_no_op(in_process):
    in_process.backend("jax.numpy")
    done = in_process.run("--op=floor_divide --dtype=int32 --mode=jit --max-size=20")
    (finding,) = done.findings
    assert (finding["status"], finding["suspects"], failing(done)) == ("intended", [], [])
    assert "stablehlo.divide" in module_of(done, finding)


def test_a_backend_that_takes_no_stablehlo_has_no_module_and_no_table(in_process):
    in_process.backend(negative=np.positive)
    done = in_process.run("--op=negative --dtype=float32")
    assert {(finding["mlir"], *finding["suspects"]) for finding in done.new} == {(None,)}
    assert done.report["stablehlo"] == []


def hang(*_, **__):
    raise Death("timeout", "")


def test_a_backend_that_hangs_on_everything_is_left_after_three_functions(in_process):
    names = ("abs", "cos", "exp", "negative", "sin", "tanh")
    in_process.backend(**dict.fromkeys(names, hang))
    flags = " ".join(f"--op={name}" for name in names)
    done = in_process.run(flags)
    assert (done.status, len({finding["op"] for finding in done.new})) == (1, 3), done
    assert "hangs on everything" in done.text
    assert not done.report["summary"]["complete"]

    in_process.backend()
    assert in_process.run(flags, "--resume", out=done.out).report["summary"]["complete"]


def test_functions_that_hang_only_when_large_do_not_stop_the_run(in_process):
    names = ("abs", "cos", "exp", "negative", "sin")
    in_process.backend(
        **{name: lambda x, name=name: hang() if np.size(x) > 150 else getattr(np, name)(x) for name in names}
    )
    done = in_process.run(" ".join(f"--op={name}" for name in names))
    assert ({finding["op"] for finding in done.new}, done.report["summary"]["complete"]) == ({*names}, True)
