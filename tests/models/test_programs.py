"""`blame` and `--like` on whole functions and on modules, with faults at each level of a backend."""

import json
import textwrap

import numpy as np
import pytest

from tests.support import ROOT, Swept, harness

pytestmark = pytest.mark.slow

SCRIPT = """
    import jax, jax.numpy as jnp, numpy as np
    def loss(w, x):
        x = jax.lax.reduce_window(x * w, -np.inf, jax.lax.max, (2,), (2,), "VALID")
        return jnp.tanh(x).sum()
    @jax.jit
    def step(key, w):
        x = jax.random.normal(key, w.shape)
        jax.debug.print("{}", x[0])
        return w - jax.grad(loss)(w, x)
    step(jax.random.key(0), np.linspace(0.123456, 1, 40, dtype="f4"))
    """
IN_A_LOOP = """
    import jax, jax.numpy as jnp, numpy as np
    def turn(x, gain):
        x = jnp.cos(jnp.cbrt(x * gain))
        return x + 1, x.sum()
    jax.jit(lambda x: jax.lax.scan(turn, x, np.float32([1, 2, 3]))).lower(x := np.ones(9, "f4")).compile()(x)
    """
MODULE = """module {
  func.func public @forward(%x: tensor<4x3xf32>, %w: tensor<3x3xf32>) -> tensor<4x3xf32> {
    %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<4x3xf32>, tensor<3x3xf32>) -> tensor<4x3xf32>
    %1 = stablehlo.cbrt %0 : tensor<4x3xf32>
    %2 = stablehlo.cosine %1 : tensor<4x3xf32>
    %3 = stablehlo.add %2, %x : tensor<4x3xf32>
    return %3 : tensor<4x3xf32>
  }
}
"""  # noqa: E501


@pytest.fixture
def command(tmp_path):
    def run(fault, *words, script=SCRIPT, backend="module:benchmarks.models.faulty"):
        (tmp_path / "script.py").write_text(textwrap.dedent(script).lstrip("\n"))
        env, out = {"PYTHONPATH": str(ROOT), "MODEL_FAULT": fault}, tmp_path / f"out-{fault}"
        name, *rest = words
        return Swept(
            harness(name, f"--backend={backend}", "--out", out, *rest, env=env, cwd=tmp_path), out, env
        )

    return run


def shows_its_fault(run, finding):
    return run.reproduce(finding) != 0 and run.status_of(finding, MODEL_FAULT="none") == 0


@pytest.mark.parametrize(
    ("fault", "line", "suspect"),
    [
        ("pooling-gradient-rule", 3, "stablehlo.select_and_scatter"),
        ("fused-backward", 4, "stablehlo.tanh"),
        ("normal-function", 7, None),
    ],
)
def test_a_wrong_value_is_blamed_on_its_line(command, fault, line, suspect):
    run = command(fault, "blame", "--compare", "script.py")
    (finding,) = run.new
    assert (run.status, finding["kind"]) == (1, "mismatch")
    assert finding["message"].startswith(f"script.py:{line}: ")
    assert suspect in finding["suspects"] if suspect else not finding["suspects"]
    assert shows_its_fault(run, finding)
    assert "123456" not in (run.out / finding["reproducer"]).read_text()


def test_equations_that_are_lowered_wrongly_only_together(command):
    script = """
        import jax, jax.numpy as jnp
        @jax.jit
        def f(x):
            y = 1 - jnp.tanh(jnp.exp(x))
            return jnp.sin(y * x)
        f(jnp.linspace(-2, 1, 12))
        """
    run = command("fused-backward-rewrite", "blame", "--compare", "script.py", script=script)
    (finding,) = run.new
    assert finding["message"].startswith("script.py:5, compiled together with tanh at script.py:4")
    assert shows_its_fault(run, finding)


def test_one_more_rounding_is_no_fault(command):
    run = command("rounding", "blame", "--compare", "script.py")
    assert (run.status, run.report["findings"], run.report["summary"]["complete"]) == (0, [], True)
    assert "whole compiled functions got a verdict" in run.process.stderr


def test_an_error_of_the_compiler_is_the_backends(command):
    run = command("compiler-error", "blame", "script.py")
    (finding,) = run.new
    assert finding["message"].startswith(
        "script.py:3: stablehlo.select_and_scatter of the backward pass: Runtime"
    )
    assert finding["suspects"] == ["stablehlo.select_and_scatter"]
    assert shows_its_fault(run, finding)
    assert harness("replay", run.out, env=run.env).returncode == 1


@pytest.mark.parametrize("fault", ["rare-value", "rare-crash"])
def test_a_fault_inside_a_loop_that_was_compiled_ahead_of_time(command, fault):
    (finding,) = command(fault, "blame", "--compare", "script.py", script=IN_A_LOOP).new
    assert finding["message"].startswith(
        "script.py:3: stablehlo.cosine, compiled together with stablehlo.cbrt"
    )
    assert sorted(finding["suspects"]) == ["stablehlo.cbrt", "stablehlo.cosine"]


def test_a_function_that_cannot_be_judged_is_named_and_is_no_pass(command):
    script = """
        import jax, jax.numpy as jnp
        jax.jit(lambda x: jax.pure_callback(lambda x: x, x, x) + 1)(jnp.ones(3))
        """
    for words in (["blame", "--compare", "script.py"], ["run", "--like", "script.py"]):
        run = command(words[0], *words, script=script, backend="jax")
        assert (run.status, run.report["summary"]["complete"]) == (3, False)
        assert "script.lambda at script.py:2 was not judged" in run.process.stderr


def test_like_is_no_pass_if_one_of_two_functions_of_a_name_is_undecided(command):
    script = """
        import jax, numpy as np
        jax.jit(lambda x: -x)(np.ones(3, "f4"))
        jax.jit(lambda x: jax.lax.sqrt(-x))(np.ones(3, "f4"))
        """
    run = command("none", "run", "--like", "script.py", script=script, backend="jax")
    assert (run.status, "script.lambda was not judged on jax: every result is NaN" in run.process.stderr) == (
        3,
        True,
    )


def test_like_runs_whole_functions_and_a_baseline_knows_their_faults(command):
    run = command("rare-value", "run", "--like", "script.py", script=IN_A_LOOP)
    (finding,) = run.new
    assert (run.status, finding["op"], finding["message"][:12]) == (1, "script.lambda", "script.py:3:")
    assert shows_its_fault(run, finding)
    assert harness("accept", run.out, "--to", run.out / "accepted.yaml", env=run.env).returncode == 0
    earlier = run.out.rename(run.out.with_name("earlier"))
    later = command("rare-value", "run", "--like", "script.py", "--baseline", earlier, script=IN_A_LOOP)
    assert (later.status, finding["id"] in [each["id"] for each in later.report["findings"]]) == (0, True)


def test_like_holds_a_function_of_the_backends_against_stock_jaxs(command):
    script = "import jax\njax.random.normal(jax.random.PRNGKey(0), (50,))"
    assert {
        each["op"] for each in command("normal-function", "run", "--like", "script.py", script=script).new
    } == {"random.normal"}


def test_a_compiler_behind_an_adapter_is_given_the_scripts_functions(command, tmp_path):
    (tmp_path / "picky.py").write_text(
        "import jax, jax.numpy as xp\n"
        "MODES = ['jit']\n"
        "def jit(f):\n"
        "    def call(*inputs):\n"
        "        if 'cbrt' in jax.jit(f).lower(*inputs).as_text():\n"
        "            raise NotImplementedError('no cube roots')\n"
        "        return jax.jit(f)(*inputs)\n"
        "    return call\n"
    )
    (tmp_path / "harness.yaml").write_text("backends: {picky: {adapter: picky.py}}")
    (finding,) = command("none", "blame", "script.py", script=IN_A_LOOP, backend="picky").new
    assert finding["message"].startswith("script.py:3: stablehlo.cbrt: NotImplementedError: no cube roots")


@pytest.mark.parametrize(("fault", "words"), [("rare-crash", ["blame"]), ("rare-value", ["run", "--like"])])
def test_a_module_as_people_save_it_is_cut_to_its_lines(command, tmp_path, fault, words):
    (tmp_path / "my model.mlir").write_text(MODULE, encoding="utf-8-sig", newline="\r\n")
    run = command(fault, *words, "my model.mlir")
    (finding,) = run.new
    assert finding["message"].startswith(
        "my model.mlir:5: stablehlo.cosine, compiled together with stablehlo.cbrt"
    )
    assert shows_its_fault(run, finding)
    assert command("none", "blame", run.out / finding["mlir"]).status == 0


def test_a_module_takes_the_inputs_that_it_is_given(command, tmp_path):
    (tmp_path / "m.mlir").write_text(MODULE)
    np.savez(tmp_path / "in.npz", np.ones((4, 3)), np.eye(3))
    run = command("none", "blame", "m.mlir", "in.npz")
    assert (run.status, run.report["summary"]["cases"]) == (0, 1)


@pytest.mark.parametrize(
    ("text", "inputs", "said"),
    [
        (MODULE.replace("cbrt %0", "cbrt %9"), [], "m.mlir:4:25: use of undeclared SSA value"),
        ("", [], "no function named main"),
        (MODULE.replace("4x3", "?x3"), [], "no array has the type tensor<?x3xf32>"),
        (MODULE, ["x.npy"], "takes 2 inputs, and got 1"),
        (MODULE, ["x.npy", "x.npy"], "input 1 is float32[4, 3], and the module takes tensor<3x3xf32>"),
        (MODULE, ["m.mlir"], ".npy or .npz"),
    ],
    ids=["syntax", "empty", "dynamic", "count", "shape", "no array"],
)
def test_a_bad_module_or_input_is_named_and_leaves_nothing(command, tmp_path, text, inputs, said):
    (tmp_path / "m.mlir").write_text(text)
    np.save(tmp_path / "x.npy", np.ones((4, 3), "f4"))
    run = command("none", "blame", "m.mlir", *inputs, backend="jax")
    assert (run.status, said in run.process.stderr, run.out.exists()) == (2, True, False), run.process.stderr


def test_a_failing_model_is_charged_to_the_op_that_fails_alone(command):
    flags = "--dtype=float32", "--max-size=2000"
    (finding,) = command("top-k-rule", "run", "--op=models.experts", *flags).new
    assert (finding["op"], finding["other_ops"]) == ("lax.top_k", ["models.experts"])
    alone = command("top-k-rule", "run", "--op=lax.top_k", "--mode=jit", "--out=alone", *flags)
    report = json.loads((alone.out.parent / "alone/findings.json").read_text())
    assert finding["id"] in [each["id"] for each in report["findings"]]


def test_a_model_that_fails_only_when_fused_is_cut_down(command):
    flags = "--op=models.messages", "--dtype=float32", "--max-size=2000"
    run = command("fused-backward", "run", *flags)
    (finding,) = run.new
    assert finding["op"] == "models.messages"
    assert finding["message"].startswith("`sent = xp.tanh(")
    assert shows_its_fault(run, finding)
    assert harness("accept", run.out, "--sweeps=0", env=run.env, cwd=run.out.parent).returncode == 0
    later = command("fused-backward", "run", *flags, "--seed=1", "--out=later")
    assert (later.status, "1 known" in later.process.stdout) == (0, True)
