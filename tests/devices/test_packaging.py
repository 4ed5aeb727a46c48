"""What users install and copy."""

import re
import tomllib

import yaml
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support import ROOT

# The first release of each action that runs on Node 24.
NODE_24 = {
    "checkout": 5,
    "setup-python": 6,
    "upload-artifact": 6,
    "download-artifact": 7,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
}


def steps(workflow):
    jobs = yaml.safe_load((ROOT / ".github/workflows" / workflow).read_text())["jobs"]
    return [step for job in jobs.values() for step in job["steps"]]


def test_nothing_says_to_install_the_harness_by_a_name_that_anyone_could_register():
    files = [
        *ROOT.glob("*.md"),
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("harness/**/*.py"),
        *ROOT.glob(".github/*/*"),
    ]
    by_name = re.compile(r"install [^\n@]*array.conformance.harness(?![^\n]*@)")
    assert [path.name for path in files if by_name.search(path.read_text())] == []


def test_the_floors_that_tox_tests_are_those_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    needs = [
        *project["dependencies"],
        *extras["cluster"],
        *(n for n in extras["test"] if n.startswith("pytest>")),
    ]
    lines = (ROOT / "floors.txt").read_text().splitlines()
    pins = {name: Version(version) for name, version in (n.split("==") for n in lines if "==" in n)}
    for need in map(Requirement, needs):
        assert [Version(each.version) for each in need.specifier if each.operator == ">="] == [
            pins[need.name]
        ]


def test_no_action_is_of_a_generation_that_github_has_retired():
    used = {
        step["uses"] for name in ("nightly.yml", "pull-request.yml") for step in steps(name) if "uses" in step
    }
    versions = [re.fullmatch(r"actions/(.*)@v(\d+)", each).groups() for each in used]
    assert [name for name, major in versions if int(major) < NODE_24[name]] == []


def test_the_nightly_publishes_only_the_public_files():
    every = steps("nightly.yml")
    (site,) = [step["with"]["path"] for step in every if "upload-pages" in step.get("uses", "")]
    copied = re.findall(rf"cp (\S+) {site}/", "\n".join(step.get("run", "") for step in every))
    assert copied == ["night/public.html", "night/public.csv"]
