"""Writes a finding as a script that needs only NumPy and the backend."""

import builtins
import math
import re
import textwrap
from dataclasses import replace

from harness.core.case import Call, Case, Data
from harness.core.finding import Assertion, Finding
from harness.core.probes import CHECK_OF
from harness.core.source import quoted_source
from harness.core.text import one_line
from harness.core.traits import CHANCE, CHANCE_TRIES
from harness.generate import fills
from harness.reproducer import buffers, measuring, setup
from harness.reproducer.assertions import ALL_TO_HOST, assertions
from harness.reproducer.code import Namespace, call_code, input_code
from harness.reproducer.transforms import Source, SourceTools
from harness.spec.backend import Backend
from harness.triage.flaky import between_tries
from harness.worker import contracts, derivatives, layouts, meters, sharding, stacks
from harness.worker.dtypes import BEYOND_NUMPY
from harness.worker.layouts import VIEWS, laid_out, viewed
from harness.worker.limits import cap_data
from harness.worker.terms import mapped
from harness.worker.transforms import keywords, transformed

_STANDARD = (
    "base64 concurrent.futures contextlib ctypes functools gc importlib inspect os re resource signal "
    "subprocess sys tempfile threading time tracemalloc"
)
_OWN = "np xp jnp jax os sys f got want close signal resource time probe mapped through compiled"
_QUOTED = builtins, fills, contracts, derivatives, layouts, meters, sharding, stacks
_RESERVED = frozenset([*_OWN.split(), *measuring.NAMES, *buffers.NAMES]).union(*map(dir, _QUOTED))


def _defined_by(source: str) -> set[str]:
    return set(re.findall(r"^(?:def |class )?(\w+)", source, re.MULTILINE))


def _kept_apart(call: Call) -> Call:
    """A program that uses one of the script's own names gets a namespace to itself."""
    if _RESERVED.isdisjoint(_defined_by(call.source)):
        return call
    lines = "".join(f"    {line!r}\n" for line in call.source.splitlines(keepends=True))
    source = f"program = {{}}\nexec(\n{lines}, program)"
    return replace(call, function=f"program[{call.function!r}]", source=source)


class _Script:
    def __init__(self, finding: Finding, backend: Backend) -> None:
        self.finding = finding
        self.backend = backend
        self.is_jax = backend.library == "jax"
        self.is_adapted = backend.adapter is not None and not self.is_jax
        self.namespace = Namespace(setup.namespace_of(backend), self.is_adapted and backend.has_hook("dtype"))
        self.put = "jax.device_put" if self.is_jax else self.hook("put", f"{self.namespace.name}.asarray")
        self.get = self.hook("get", "np.asarray")
        self.helpers: dict[str, str] = {}
        self.x64: bool | None = None

    def hook(self, name: str, otherwise: str) -> str:
        return name if self.backend.has_hook(name) else otherwise

    def variables(self, case: Case) -> list[str]:
        adapter = self.backend.adapter
        taken = _RESERVED | _defined_by(case.call.source) | set(adapter.hooks if adapter else ())
        return [f"{data.name}_" if data.name in taken else data.name for data in case.inputs]

    def placed(self, case: Case, data: Data, host: str) -> str:
        """The expression `host`, as the call is given it."""
        if data.layout in VIEWS:
            self.helpers["viewed"] = quoted_source(viewed)
            return f"viewed({self.put}, {host}, {data.layout!r})"
        stays = case.sharding or ((data.static or data.placement == "host") and not self.is_adapted)
        return host if self.namespace.name == "np" or data.weak or stays else f"{self.put}({host})"

    def call(self, case: Case, names: list[str], given: list[str]) -> tuple[list[str], str]:
        """Lines that define what the case calls, and the expression that calls it on the `given` inputs."""
        inputs = dict(zip(names, case.inputs, strict=True))
        moving = {name: d for name, d in inputs.items() if not (d.static or (d.weak and self.is_adapted))}
        if self.is_adapted:
            names = [
                name if name in moving or d.weak else f"{self.put}({name})" for name, d in inputs.items()
            ]
        placed = {name: own for name, own in zip(inputs, given, strict=True) if name in moving}
        changes_input = case.call.in_place and not self.is_jax
        is_measured = case.probe != "values"
        if not case.transforms and len(case.calls) == 1 and not (changes_input or is_measured):
            return [], call_code(case.call, self.namespace, [placed.get(name, name) for name in names])
        *steps, last = (call_code(_kept_apart(step), self.namespace, names) for step in case.calls)
        ending = [last, f"return {names[0]}"] if changes_input else [f"return {last}"]
        f, request = "call" if is_measured else "f", case.request()
        lines = ["@wrap"] if self.backend.has_hook("wrap") and case.transforms and not case.native else []
        lines.append(f"def {f}({', '.join(moving)}):")
        lines += _indented([*(f"r{i} = {step}" for i, step in enumerate(steps)), *ending])
        if case.transforms:
            passed = [i for i, name in enumerate(inputs) if name in moving]
            tools = SourceTools(self.backend, self.put, self.get, self.helpers)
            lines.append(f"{f} = {transformed(Source(f), request, passed, tools)}")
        if not is_measured:
            arguments = [*placed.values(), *(f"{key}={value}" for key, value in keywords(request).items())]
            return lines, f"f({', '.join(arguments)})"
        if self.is_adapted:
            lines.append(f"call = lambda *inputs, call=call: {self.fetched('call(*inputs)')}")
        if CHECK_OF[case.probe] == "runtime":
            return [*lines, f"inputs_of = lambda lane: [{', '.join(placed.values())}]"], ""
        return [*lines, f"inputs = [{', '.join(placed.values())}]"], ""

    def fetched(self, expression: str) -> str:
        """An adapted library's result, as NumPy arrays."""
        self.helpers["mapped"] = quoted_source(mapped)
        return f'mapped(lambda x: {self.get}(x) if hasattr(x, "dtype") else x, {expression})'

    def watched(self, case: Case) -> Assertion | None:
        """What is asserted of buffers around this call, if anything."""
        assertion = self.finding.failure.assertion
        return (
            assertion if case is self.finding.case and assertion and assertion.aspect == "buffers" else None
        )

    def case(self, case: Case, checks: list[str], *, is_defined: bool = False) -> list[str]:
        """Lines that make the inputs, then make the call and apply `checks` to its result, `got`."""
        lines, names = [], self.variables(case)
        if self.is_jax and case.x64 != self.x64:
            self.x64 = case.x64
            lines.append(f'jax.config.update("jax_enable_x64", {case.x64})')
        for name, data in zip(names, case.inputs, strict=True):
            lines += input_code(name, data, self.helpers)
            if data.layout not in ("contiguous", *VIEWS) and not data.weak:
                self.helpers["laid_out"] = quoted_source(laid_out)
                lines.append(f"{name} = laid_out({name}, {data.layout!r})")
        is_on_trial, watched = CHECK_OF[case.probe] == "runtime", self.watched(case)
        given = [
            self.placed(
                case, data, f"np.array({name}[lane])" if is_on_trial and data.lane_axis == 0 else name
            )
            for name, data in zip(names, case.inputs, strict=True)
        ]
        for i in watched.indices if watched else ():
            lines.append(f"{names[i]}_given = {given[i]}")
            given[i] = f"{names[i]}_given"
        definition, call = self.call(case, names, given)
        if watched:
            definition = [] if watched.want == ("arrival",) else definition
            return [*lines, *definition, *buffers.around(watched, call, names, given, self.get, self.helpers)]
        lines += [] if is_defined else definition
        if case.probe != "values":
            failure = self.finding.failure if case is self.finding.case else None
            is_jax = self.is_jax and not any(map(self.backend.has_hook, ("jit", "compile_stablehlo")))
            return [*lines, *measuring.lines(case, failure, is_jax=is_jax)]
        call = self.fetched(call) if self.is_adapted else call
        # Dispatch is asynchronous, so the result has to be read even when nothing checks it.
        fetch = ["got = jax.device_get(got)" if self.is_jax else ALL_TO_HOST]
        if case.raises:
            run = [
                "try:",
                *_indented([f"got = {call}", *fetch]),
                "except Exception:",
                "    got = None",
                *checks,
            ]
        else:
            run = [f"got = {call}", *(checks or fetch)]
        return [*lines, *(run if case.repeat == 1 else [f"for _ in range({case.repeat}):", *_indented(run)])]

    def body(self) -> list[str]:
        finding, assertion = self.finding, self.finding.failure.assertion
        watched, names = self.watched(finding.case), self.variables(finding.case)
        checks = assertions(assertion, finding.case, names, self.helpers) if assertion and not watched else []
        keeps = buffers.held(self.get, self.helpers) if watched and watched.want == ("overwritten",) else []
        is_flaky = CHANCE in finding.needs
        before = between_tries(finding) if is_flaky else finding.earlier_calls
        lines = ["earlier = []"] * bool(keeps)
        calls = [self.case(earlier, keeps) for earlier in before]
        # A worker keeps each function, and JAX drops what it has cached for one that nothing holds.
        compiled = [call for call in calls if not is_flaky and any(line.startswith("f = ") for line in call)]
        lines += ["compiled = []"] * bool(compiled)
        for call in calls:
            lines += [*call, *["compiled.append(f)"] * (call in compiled), ""]
        # A function defined anew would be compiled anew, and get other buffers.
        lines += self.case(finding.case, checks, is_defined=is_flaky and bool(before))
        return [f"for _ in range({CHANCE_TRIES}):", *_indented(lines)] if is_flaky else lines

    def limits(self) -> list[str]:
        """What ends the script when the backend would not."""
        kind, target = self.finding.failure.kind, self.backend.target
        if kind not in ("timeout", "oom"):
            return []
        lines = [
            f"{self.put}(np.zeros(1, np.float32))  # starts the device, outside the limits",
            f"signal.alarm({math.ceil(target.timeout)})  # a hang ends as SIGALRM",
        ]
        if kind == "oom":
            lines += [
                f"LIMIT = {target.memory_limit}  # bytes",
                *quoted_source(meters.resident).splitlines(),
                "def watch():",
                "    while resident('VmHWM') < LIMIT:",
                "        time.sleep(0.02)",
                "    os.abort()",
                "threading.Thread(target=watch, daemon=True).start()",
            ]
            if self.backend.platform == "cpu":
                lines += [*quoted_source(cap_data).splitlines(), "cap_data(LIMIT)"]
        return [*lines, ""]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def render(finding: Finding, backend: Backend) -> str:
    backend = backend.for_the_record()
    script = _Script(finding, backend)
    # A call that holds Python's lock may be over before the watchdog has looked.
    last_look = ["resident('VmHWM') < LIMIT or os.abort()"] if finding.failure.kind == "oom" else []
    body = [*script.limits(), *script.body(), *last_look, 'print("ok")']
    if not script.is_jax:
        body = [re.sub(rf"jnp(?=\.({'|'.join(BEYOND_NUMPY)}))", "ml_dtypes", line) for line in body]
    guard = []
    if finding.failure.cause == "exit status 0":
        guard = [
            "# The fault ends the process with status 0, so a child makes the call and has to end with 42.",
            "if os.fork():",
            '    sys.exit(0 if os.wait()[1] == 42 << 8 else "the process ended before the call returned")',
        ]
        body += ["sys.stdout.flush()", "os._exit(42)"]
    # Two helpers may quote the same function.
    quoted = (part for text in script.helpers.values() for part in re.split(r"\n\n(?=def )", text))
    sources = [
        *dict.fromkeys(quoted),
        measuring.meters_of(finding, body),
        _kept_apart(finding.case.call).source,
    ]
    helpers = [line for source in sources if source for line in [source, ""]]
    is_sharded = any(case.sharding for case in (finding.case, *finding.earlier_calls))
    start = setup.environment(backend, finding.case.probe, is_sharded=is_sharded)
    start += setup.imports(backend, "\n".join(body))
    code = "\n".join([*guard, *start, "", *helpers, *body])
    standard = [name for name in _STANDARD.split() if re.search(rf"(?<![\w.]){name}\.\w", code)]
    library = f"{backend.title} on {backend.platform}"
    versions = f"NumPy {backend.numpy_version}, Python {backend.python_version}"
    header = [
        f"{finding.case.op} on {backend.name}: {finding.message}",
        f"Seen with {library}, {versions}. Exits 0 once fixed.",
    ]
    comments = [f"# {line}" for text in header for line in textwrap.wrap(one_line(text, 400), 108)]
    # Python reads "coding: x" in the first two lines as the file's encoding, and the text is the backend's.
    comments = [re.sub(r"coding(?=[:=])", "coding ", line) for line in comments]
    return "\n".join([*comments, *([f"import {', '.join(standard)}"] if standard else []), code]) + "\n"
