"""array-api-tests on the same JAX, with its default number of examples."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.speed.meter import Measured, measure

# These check names, signatures and devices, and no values.
_LEFT_OUT = ("has_names", "signatures", "dlpack", "inspection_functions", "constants")
# Its deadline would take compiles for failures, and spend time on shrinking them.
_PYTEST = [sys.executable, "-m", "pytest", "-q", "-pno:harness", "-pno:cacheprovider", "--disable-deadline"]
_ENVIRONMENT = {"ARRAY_API_TESTS_MODULE": "jax.numpy", "JAX_ENABLE_X64": "1"}
_GENERATED = re.compile(r"during generate phase.*\n.*\n *- (\d+) passing\D+(\d+) failing")


def _function_of(test: str) -> str:
    file, _, name = test.partition("::")
    if file.endswith("special_cases.py"):
        name = name.partition("[")[2]
    prefix = next((f"{part}." for part in ("linalg", "fft") if part in file), "")
    return prefix + re.split(r"\W", name.removeprefix("test_"))[0].strip("_")


@dataclass(frozen=True)
class Peer:
    checkout: Path

    @cached_property
    def _tests(self) -> list[str]:
        ignored = [f"--ignore=array_api_tests/test_{name}.py" for name in _LEFT_OUT]
        listed = self._pytest("--collect-only", *ignored, "array_api_tests")
        return re.findall(r"^array_api_tests/\w+\.py::.*", listed.output.partition("\n\n")[0], re.MULTILINE)

    @property
    def functions(self) -> set[str]:
        return set(map(_function_of, self._tests))

    def _pytest(self, *flags: str) -> Measured:
        done = measure([*_PYTEST, *flags], env=_ENVIRONMENT, cwd=self.checkout)
        if done.status not in (0, 1):
            sys.exit(
                f"{done.output[-2000:]}array-api-tests in {self.checkout} ended with status {done.status}"
            )
        return done

    def run(self, functions: Collection[str] | None = None) -> tuple[Measured, int]:
        """Also how many inputs it checked: each example that Hypothesis generated, or else one a test."""
        tests = [test for test in self._tests if functions is None or _function_of(test) in functions]
        done = self._pytest("--hypothesis-seed=0", "--hypothesis-show-statistics", "--tb=no", *tests)
        counts = [int(passing) + int(failing) for passing, failing in _GENERATED.findall(done.output)]
        ran = sum(map(int, re.findall(r"(\d+) (?:passed|failed)", done.lines[-1][1])))
        return done, sum(counts) + ran - len(counts)
