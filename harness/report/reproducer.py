"""Writes a finding as a script that needs only NumPy and the backend."""

import math
import re
import textwrap

from harness.core import dtypes
from harness.core.case import Case
from harness.core.finding import Expectation, Finding
from harness.core.text import one_line
from harness.engine.traits import CHANCE, CHANCE_TRIES
from harness.generate.arrays import parse_number
from harness.report.code import arguments_code, call_code, dtype_code, input_code, number_code
from harness.spec.backend import Backend

_RESERVED = frozenset(
    {"np", "xp", "jnp", "jax", "os", "sys", "f", "got", "want", "signal", "resource", "time"}
)


class _Script:
    def __init__(self, finding: Finding, backend: Backend) -> None:
        self.finding = finding
        self.backend = backend
        self.module = backend.target.settings.module
        self.namespace = {"jax.numpy": "jnp", "numpy": "np"}.get(self.module, "xp")
        self.helpers: dict[str, str] = {}
        self.x64: bool | None = None

    def variables(self, case: Case) -> list[str]:
        return [f"{data.name}_" if data.name in _RESERVED else data.name for data in case.inputs]

    def case(self, case: Case, repeat: int) -> list[str]:
        """Lines that leave the case's result, on the host, in `got`."""
        lines, names = [], self.variables(case)
        if self.backend.library == "jax" and case.x64 != self.x64:
            self.x64 = case.x64
            lines.append(f'jax.config.update("jax_enable_x64", {case.x64})')
        for name, data in zip(names, case.inputs, strict=True):
            lines += input_code(name, data, self.helpers)
        moving = [name for name, data in zip(names, case.inputs, strict=True) if not data.static]
        put = "jax.device_put" if self.backend.library == "jax" else f"{self.namespace}.asarray"
        placed = {name: name if self.namespace == "np" else f"{put}({name})" for name in moving}
        if case.mode == "eager" and len(case.calls) == 1:
            call = call_code(case.call, self.namespace, [placed.get(name, name) for name in names])
        else:
            steps = [
                f"    r{i} = {call_code(step, self.namespace, names)}"
                for i, step in enumerate(case.calls[:-1])
            ]
            lines += ["@jax.jit"] if case.mode == "jit" else []
            lines += [
                f"def f({', '.join(moving)}):",
                *steps,
                f"    return {call_code(case.call, self.namespace, names)}",
            ]
            call = f"f({', '.join(placed.values())})"
        run = [f"got = {call}", *self.fetch(case)]
        return [*lines, *(run if repeat == 1 else [f"for _ in range({repeat}):", *_indented(run)])]

    def fetch(self, case: Case) -> list[str]:
        expectation = self.finding.failure.expectation if case is self.finding.case else None
        if expectation is None or expectation.aspect in ("property", "raises"):
            return ["got = [np.asarray(x) for x in (got if isinstance(got, (tuple, list)) else [got])]"]
        if expectation.aspect == "form":
            return []
        return [f"got = np.asarray(got{'' if expectation.output is None else [expectation.output]})"]

    def body(self) -> list[str]:
        finding = self.finding
        lines = [line for earlier in finding.prelude for line in [*self.case(earlier, earlier.repeat), ""]]
        lines += self.case(finding.case, finding.case.repeat)
        expectation = finding.failure.expectation
        if finding.case.raises:
            refusal = ["else:", '    raise AssertionError(f"NumPy raises an error here; got {got}")']
            lines = [*lines[:-2], "try:", *_indented(lines[-2:]), "except Exception:", "    pass", *refusal]
        elif expectation is not None:
            lines += self.assertions(expectation)
        return [f"for _ in range({CHANCE_TRIES}):", *_indented(lines)] if CHANCE in finding.needs else lines

    def assertions(self, expectation: Expectation) -> list[str]:
        want = expectation.want
        match expectation.aspect:
            case "form" if want:
                return [f"assert isinstance(got, (tuple, list)) and len(got) == {int(want[0])}, got"]
            case "form":
                return ['assert hasattr(got, "shape") or np.isscalar(got), got']
            case "shape":
                return [f"assert got.shape == {tuple(map(int, want))}, got.shape"]
            case "dtype":
                return [f"assert got.dtype in [{', '.join(map(dtype_code, want))}], got.dtype"]
            case "property":
                return self.property_assertions(expectation)
        return _element_assertions(expectation)

    def property_assertions(self, expectation: Expectation) -> list[str]:
        (name, source), (eps,), case = expectation.want, expectation.tolerances, self.finding.case
        self.helpers[name] = source
        wide = "complex" if any(dtypes.is_complex(data.dtype) for data in case.inputs) else "float"
        names = zip(self.variables(case), case.inputs, strict=True)
        inputs = [
            f"{variable}.astype({wide})" if eps and data.operand else variable for variable, data in names
        ]
        lines = [
            'got = [x if x.dtype.kind in "biu" else x.astype(complex if x.dtype.kind == "c" else float) for x in got]'
        ]
        call = f"excess = {name}(got, {eps!r}, {arguments_code(case.call, inputs, 0)})"
        return [*(lines if eps else []), call, 'assert not np.any(excess > 1), f"got {got}"']

    def imports(self, code: str) -> list[str]:
        lines = ["import numpy as np"]
        if self.backend.library == "jax":
            lines += ["import jax", *(["import jax.numpy as jnp"] if re.search(r"\bjnp\.", code) else [])]
        if self.namespace == "xp":
            # First, as it may configure JAX before importing it.
            lines.insert(0, f"import {self.module} as xp")
        return lines

    def environment(self) -> list[str]:
        settings = self.backend.environment.items()
        lines = [f"os.environ.setdefault({name!r}, {value!r})" for name, value in settings]
        return [*lines, f"sys.path.append({self.backend.found_in!r})"] if self.backend.found_in else lines

    def limits(self) -> list[str]:
        """What ends the script when the backend would not."""
        kind, target = self.finding.failure.kind, self.backend.target
        if kind not in ("timeout", "oom"):
            return []
        lines = [f"signal.alarm({math.ceil(target.timeout)})  # a hang ends as SIGALRM"]
        if kind == "oom":
            lines += [
                f"LIMIT = {target.memory_limit}  # bytes",
                "def memory(field):",
                '    return int(open("/proc/self/statm").read().split()[field]) * resource.getpagesize()',
                "def watch():",
                "    while memory(1) < LIMIT:",
                "        time.sleep(0.02)",
                "    os.abort()",
                f"{self.namespace}.asarray(np.zeros(1, np.float32))  # starts the device",
                "threading.Thread(target=watch, daemon=True).start()",
            ]
            if self.backend.platform == "cpu":
                lines.append("resource.setrlimit(resource.RLIMIT_DATA, (memory(5) - memory(1) + LIMIT,) * 2)")
        return [*lines, ""]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def _element_assertions(expectation: Expectation) -> list[str]:
    want = [text == "True" if text in ("True", "False") else parse_number(text) for text in expectation.want]
    lines = [f"got = got.ravel()[{list(expectation.indices)}]", f"want = {number_code(want)}"]
    report = 'f"got {got}, want {want}"'
    if isinstance(want[0], int):
        return [*lines, f"assert got.tolist() == want, {report}"]
    lines[0] += f".astype({'complex' if isinstance(want[0], complex) else 'float'})"
    close = f"np.isclose(got, want, rtol=0, atol=np.array({number_code(list(expectation.tolerances))}), equal_nan=True)"
    if isinstance(want[0], complex) and not all(
        math.isfinite(abs(number.real) / 2 + abs(number.imag) / 2) for number in want
    ):
        close = f"np.where(np.isfinite(want), {close}, ~np.isfinite(got))"
    elif isinstance(want[0], float) and 0 in want and expectation.signed_zeros:
        close = f"({close} & ((got != 0) | (np.array(want) != 0) | (np.signbit(got) == np.signbit(want))))"
    return [*lines, f"assert {close}.all(), {report}"]


def render(finding: Finding, backend: Backend) -> str:
    script = _Script(finding, backend)
    body = [*script.limits(), *script.body(), 'print("ok")']
    guard = []
    if finding.failure.cause == "exit status 0":
        guard = [
            "# The fault ends the process with status 0, so a child makes the call and has to end with 42.",
            "if os.fork():",
            '    sys.exit(0 if os.wait()[1] == 42 << 8 else "the process ended before the call returned")',
        ]
        body += ["sys.stdout.flush()", "os._exit(42)"]
    helpers = [line for source in script.helpers.values() for line in [source, ""]]
    code = "\n".join([*guard, *script.environment(), *script.imports("\n".join(body)), "", *helpers, *body])
    standard = [
        name
        for name in ("os", "resource", "signal", "sys", "threading", "time")
        if re.search(rf"\b{name}\.", code)
    ]
    header = [
        f"{finding.case.op} on {backend.name}: {finding.message}",
        f"Seen with {backend.library} {backend.version} on {backend.platform}, NumPy {backend.numpy_version}, "
        f"Python {backend.python_version}. Exits 0 once fixed.",
    ]
    comments = [f"# {line}" for text in header for line in textwrap.wrap(one_line(text, 400), 108)]
    # Python reads "coding: x" in the first two lines as the file's encoding, and the text is the backend's.
    comments = [re.sub(r"coding(?=[:=])", "coding ", line) for line in comments]
    return "\n".join([*comments, *([f"import {', '.join(standard)}"] if standard else []), code]) + "\n"
