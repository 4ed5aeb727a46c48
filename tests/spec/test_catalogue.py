import json
import re

import jsonschema
import pytest

from harness.core.errors import UsageError
from harness.core.functions import BUILTIN_SPECS
from harness.spec import recorded
from harness.spec.catalogue import load_catalogue
from harness.spec.config import load_config
from harness.spec.document import Document
from harness.spec.schema import json_schema
from tests.support import ROOT, harness


def own(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    return load_catalogue([tmp_path / "mine.yaml"])


def test_an_op_adds_to_and_removes_from_its_family(tmp_path):
    spec = own(
        tmp_path,
        "ops:\n  min: {family: reduction, options: {keepdims: null, initial: scalar}, dtypes: Float32}\n",
    ).ops["min"]
    assert (list(spec.args), list(spec.options), spec.dtypes) == (["a"], ["axis", "initial"], ("float32",))
    assert (spec.cost, spec.memory) == ("linear", "linear")


def test_a_users_spec_replaces_the_builtin_one(tmp_path):
    assert own(tmp_path, "ops:\n  exp: {family: unary, oracle: {ulps: 1e1}}\n").ops["exp"].oracle.ulps == 10


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["famly: unary"], "3: ops.f.famly: unknown field 'famly'; did you mean 'family'"),
        (["family: unray"], "3: ops.f.family: unknown family 'unray'; did you mean 'unary'"),
        (
            ["family: unary", "dtypes:", "  - int8", "  - flaot32"],
            "6: ops.f.dtypes.1: .*did you mean 'float32'",
        ),
        (["family: unary", "dtypes: []"], "4: ops.f.dtypes: an empty list"),
        (["family: unary", "modes: [jitt]"], "4: .*did you mean 'jit'"),
        (["family: unary", "oracle: summ"], "4: ops.f.oracle: .*did you mean 'sum'"),
        (["family: unary", "oracle: {ulps: many}"], "4: ops.f.oracle.ulps: .*number.*'many'"),
        (["family: unary", "oracle: {ulps: .inf}"], "4: ops.f.oracle.ulps: .*finite"),
        (
            ["family: unary", "oracle: {function: 'linear_algebra/properties.py:svdd'}"],
            "4: .*did you mean 'svd'",
        ),
        (["family: unary", "domain: [2, 1]"], "4: ops.f.domain: a domain is"),
        (["family: unary", "shapes: {min_rank: 3, max_rank: 2}"], "4: ops.f.shapes: no shape"),
        (["args:", "  a: aray"], "4: ops.f.args.a: .*did you mean 'array'"),
        (["args:", "  a: {kind: array, sortd: true}"], "4: ops.f.args.a.sortd: .*did you mean 'sorted'"),
        (["args:", "  a: array", "  k: {kind: position}"], "5: ops.f.args.k: the field 'axis' is missing"),
        (
            ["family: scan", "args:", "  k: {kind: position, axis: axs}"],
            "5: ops.f.args.k.axis: .*did you mean 'axis'",
        ),
        (["family: unary", "options:", "  out:"], "5: ops.f.options.out: give its kind"),
        (["family: unary", "options: {'x=1); print(': [1]}"], "4: .*not a Python name"),
        (["modes: eager"], "2: ops.f: an op needs an array"),
        (["family: unary", "examples:", "  - args: {y: 1}"], "5: ops.f.examples.0.args.y: unknown argument"),
        (["family: unary", "examples:", "  - {args: {x: [300]}, dtype: int8}"], "5: .*300 does not fit int8"),
    ],
)
def test_a_wrong_spec_names_the_file_line_and_field(tmp_path, lines, words):
    with pytest.raises(UsageError, match=f"mine.yaml:{words}"):
        own(tmp_path, "ops:\n  f:\n" + "".join(f"    {line}\n" for line in lines))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "has no ops"),
        ("- exp\n", "expected a mapping"),
        ("format: 2\n", "reads format 1"),
        ("families: {a: b, b: a}\n", "inherits from itself"),
        ("differences:\n  d: {status: known, summary: s, ops: exp, kind: crash}\n", "hide every fault"),
        (
            "differences:\n  d: {status: known, summary: s, ops: expp, kind: crash, cause: x}\n",
            "did you mean 'exp'",
        ),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, text, words):
    with pytest.raises(UsageError, match=words):
        own(tmp_path, text)


def test_a_config_takes_units_and_names_what_is_wrong(tmp_path):
    path = tmp_path / "harness.yaml"
    path.write_text("memory_limit: 4GB\ntimeout: 1.5m\nmax_size: 2**10\nprofile: Standard\n")
    config = load_config(path)
    assert (config.memory_limit, config.timeout, config.max_size, config.profile) == (
        4 * 10**9,
        90,
        1024,
        "standard",
    )
    path.write_text("backends:\n  mine:\n    module: numpy\n    pyton: python3\n")
    with pytest.raises(UsageError, match=r"harness\.yaml:4: backends\.mine\.pyton: .*did you mean 'python'"):
        load_config(path)


@pytest.mark.parametrize("name", ["spec", "config"])
def test_the_published_schema_is_current(name):
    published = json.loads((ROOT / "docs" / "schema" / f"{name}.json").read_text())
    assert published == json.loads(json_schema(name)), f"run: harness schema {name} > docs/schema/{name}.json"


def test_the_schema_accepts_the_builtin_specs_and_refuses_a_wrong_one():
    validator = jsonschema.Draft202012Validator(json.loads(json_schema("spec")))
    files = [file for file in BUILTIN_SPECS.rglob("*.yaml") if file != recorded.PATH]
    assert files
    for file in files:
        validator.validate(Document(file).value)
    for wrong in (
        {"famly": "unary"},
        {"dtypes": "flaot32"},
        {"args": {"a": "aray"}},
        {"oracle": {"ulps": -1}},
    ):
        assert not validator.is_valid({"ops": {"f": wrong}})


def test_the_guides_yaml_is_valid(tmp_path):
    blocks = re.findall(r"```(yaml|python)\n(.*?)```", (ROOT / "docs" / "specs.md").read_text(), re.DOTALL)
    (tmp_path / "mine.py").write_text(
        "\n".join(text for kind, text in blocks if text.startswith("# mine.py"))
    )
    for index, text in enumerate(text for kind, text in blocks if kind == "yaml"):
        (tmp_path / f"{index}.yaml").write_text(text)
    builtin = load_catalogue().ops
    added = [op for op, spec in load_catalogue([tmp_path]).ops.items() if spec != builtin[op]]
    assert {"cos", "min", "argpartition"} <= set(added)
    flags = ["--backend=numpy", "--max-size=200", "--specs", tmp_path, "--out", tmp_path / "out"]
    done = harness("run", *flags, *(f"--op={op}" for op in added))
    assert (done.returncode, "incomplete" in done.stdout) == (0, False), done.stderr
