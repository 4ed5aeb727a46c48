"""Runs a script in the backend's interpreter, watches its journal, and says how it ended."""

import contextlib
import os
import re
import select
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import psutil

import harness.worker
from harness.blame.steps import Equations, Step
from harness.core.dtypes import Array
from harness.core.errors import RunError, UsageError
from harness.core.outcome import Died, Raised
from harness.core.redaction import Redactor
from harness.core.text import encodable, place_text, printable, with_texts
from harness.core.units import format_memory
from harness.isolation import causes
from harness.isolation.output import Tail, start_of
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.spec.settings import settings_for
from harness.worker import launch, protocol
from harness.worker.script import places
from harness.worker.script.journal import SLOTS, Journal

_BOOT = Path(harness.worker.__file__).with_name("boot.py")
_WATCH_SECONDS = 0.05
# These pass trees of arrays through, or have many right results.
_UNRECORDED = ("lax.stop_gradient", "lax.optimization_barrier", "lax.with_sharding", "lax.linalg.")

# Takes a message from the script, and says whether the script is to be stopped.
Listener = Callable[[dict[str, Any], list[Array]], bool]


@dataclass(frozen=True)
class Script:
    """A user's program, as they would give it to `python`."""

    # A file, or the name of a module.
    program: str
    arguments: tuple[str, ...] = ()
    is_module: bool = False

    def require(self) -> None:
        if self.is_module:
            if not all(part.isidentifier() for part in self.program.split(".")):
                raise UsageError(f"-m: {self.program!r} is not the name of a module")
        elif not os.path.isfile(self.program):
            what = (
                "is a folder; name a file, or a module with -m"
                if os.path.isdir(self.program)
                else "does not exist"
            )
            raise UsageError(f"the script {self.program} {what}")
        elif not os.access(self.program, os.R_OK):
            raise UsageError(f"the script {self.program} cannot be read")


@dataclass(frozen=True)
class Plan:
    """How one run of a script differs from a plain one."""

    listener: Listener | None = None
    # The kinds of message that the listener gets: each `call` with its values, the runs of each `module`, and
    # the `equations` of each compiled function.
    hears: tuple[str, ...] = ()
    # Those of `lax`, `nn` and the like whose calls are recorded.
    functions: tuple[str, ...] = ()
    # Every call goes to JAX or NumPy itself, and none to the backend.
    stock: bool = False
    # The script's output is dropped, and it has no input.
    quiet: bool = False
    # For a second run: the program to take apart, or an empty dict if there is none.
    target: dict[str, Any] | None = None
    # A shorter time limit for equations, and for the call with this number.
    brief: float | None = None
    brief_call: int = 0
    deadline: float | None = None


@dataclass(frozen=True)
class Ending:
    """How a script ended, and what its journal held by then."""

    # None if the script ran to its end, or was stopped.
    outcome: Died | Raised | None
    # Why the harness stopped it: "listener" or "deadline".
    stopped: str
    # The steps that were under way, by slot.
    live: dict[str, Step]
    # The script's own line at the end, where that is known.
    place: str
    calls: int
    programs: int
    # The journal's lists, by name.
    records: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    # The program that a second run took apart.
    program: Equations | None = None
    # The module that was compiled last, with its text as its one value.
    module: Step | None = None
    # Whether the script ended in the compiler; and in that, or in JAX's lowering for the backend.
    is_compilers: bool = False
    is_backends: bool = False
    # The runs of modules that the listener did not hear of.
    unheard: int = 0

    @property
    def seen(self) -> list[Step]:
        """The distinct calls, in order."""
        return [Step.of(record) for record in self.records["calls"]]


class _Watch:
    def __init__(
        self, process: subprocess.Popen[bytes], journal: Journal, backend: Backend, plan: Plan
    ) -> None:
        self.process, self.journal, self.target, self.plan = process, journal, backend.target, plan
        self.stopped = ""
        settings = self.target.settings
        self.redact = Redactor.of([settings.environment, settings.config], os.environ, settings.public)
        self._tail = Tail(self.redact)
        self._ticks, self._waited, self._last = -1, 0.0, time.monotonic()
        self._resident = 0
        self._kills_before = causes.kernel_oom_kills()

    def until_the_end(self, channel: socket.socket) -> Died | None:
        assert self.process.stderr is not None
        sources: list[Any] = [self.process.stderr, channel]
        while not self.stopped:
            code = self.process.poll()
            ready = select.select(sources, [], [], _WATCH_SECONDS if code is None else 0)[0]
            for source in ready:
                if not (self._hear(channel) if source is channel else self._relay(source.fileno())):
                    sources.remove(source)
            if code is None:
                if death := self._over_a_limit():
                    return death
            elif ready:
                # A child of the script's might write for ever.
                _kill_group(self.process)
            else:
                was_large = self._resident > self.target.memory_limit // 2
                return causes.explain_exit(
                    code, self.tail(), kills_before=self._kills_before, was_large=was_large
                )
        return None

    def tail(self) -> str:
        return self._tail.text()

    def _relay(self, descriptor: int) -> bool:
        chunk = os.read(descriptor, 1 << 16)
        self._tail.add(chunk)
        if not self.plan.quiet:
            with contextlib.suppress(OSError):
                sys.stderr.buffer.write(chunk)
                sys.stderr.buffer.flush()
        return bool(chunk)

    def _hear(self, channel: socket.socket) -> bool:
        try:
            header, arrays = protocol.receive(channel)
        except (EOFError, ConnectionError, protocol.ProtocolError):
            return False
        if self.plan.listener and self.plan.listener(with_texts(encodable, header), arrays):
            self.stopped = "listener"
        # The script may have been waiting for the harness.
        self._waited, self._last = 0.0, time.monotonic()
        return True

    def _over_a_limit(self) -> Died | None:
        now, journal, plan = time.monotonic(), self.journal, self.plan
        if plan.deadline is not None and now > plan.deadline:
            self.stopped = "deadline"
        if now - self._last < _WATCH_SECONDS:
            return None
        is_waiting = journal["ticks"] == self._ticks and any(journal[slot] for slot in (*SLOTS, "compiling"))
        # A long gap means that this process was suspended too.
        self._waited = self._waited + min(now - self._last, 1.0) if is_waiting else 0.0
        self._ticks, self._last = journal["ticks"], now
        with contextlib.suppress(psutil.Error):
            self._resident = psutil.Process(self.process.pid).memory_info().rss
        if self._resident > self.target.memory_limit:
            limit = format_memory(self.target.memory_limit)
            return causes.out_of_memory(f"memory grew past the limit of {limit}", self.tail())
        is_brief = journal["equation"] or (journal["call"] and journal["calls"] == plan.brief_call)
        timeout = (is_brief and plan.brief) or self.target.timeout
        if self._waited > timeout:
            return Died("timeout", "", f"no result within {timeout:.3g} s", self.tail())
        return None


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _start(
    script: Script, backend: Backend, plan: Plan, folder: str, channel: int
) -> subprocess.Popen[bytes]:
    target = backend.target
    settings = vars(script) | {
        "journal": folder,
        "channel": channel,
        "parent": os.getpid(),
        "module": target.settings.module,
        "config": target.settings.config,
        "found_in": backend.found_in,
        "library": backend.library,
        "platform": backend.platform,
        "memory_limit": target.memory_limit,
        "hears": plan.hears,
        "functions": plan.functions,
        "stock": plan.stock,
        "target": plan.target,
    }
    python = target.settings.python or sys.executable
    # A worker shares the device, so the script must not take most of its memory at once.
    environment = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", **os.environ, **target.settings.environment}
    try:
        # Unbuffered, or a crash would lose the last of what the script printed.
        return subprocess.Popen(
            [python, "-u", str(_BOOT), "script"],
            stdin=subprocess.DEVNULL if plan.target is not None else None,
            stdout=subprocess.DEVNULL if plan.quiet else None,
            stderr=subprocess.PIPE,
            pass_fds=[channel],
            env=environment | launch.environment_for(settings),
            start_new_session=True,
        )
    except OSError as error:
        raise RunError(f"the script did not start: {python}: {error.strerror}") from error


def _place_in(stacks: str) -> str:
    frames = [(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+)', stacks)]
    file, line = places.nearest(frames)
    return place_text(file, line) if file else ""


def _message(journal: Journal, name: str) -> tuple[dict[str, Any], list[Array]] | None:
    message = journal.read(name)
    return message and (with_texts(encodable, message[0]), message[1])


def _read(journal: Journal, watch: _Watch, death: Died | None) -> Ending:
    stacks = Path(journal.folder, "stacks")
    lines = stacks.read_text(errors="replace").splitlines(keepends=True) if stacks.exists() else []
    dumped = "".join(line for line in lines if str(_BOOT.parent) not in line).partition("Extension modules")[
        0
    ]
    said, _ = _message(journal, "ending") or (None, [])
    outcome: Died | Raised | None = None
    slots, place = [slot for slot in SLOTS if journal[slot]], _place_in(dumped)
    if said:
        outcome = Raised(tuple(said["raised"]), start_of(said["message"], watch.redact), watch.tail())
        slots = [said["slot"]] if said["slot"] else []
        place = place_text(said["file"], said["line"]) if said["file"] else ""
    elif death:
        # Once the script has ended, only a daemon thread can be in a step.
        slots = [] if said is not None else slots
        if slots or death.cause != "exit status 0":
            outcome = replace(death, output=death.output + printable(start_of(dumped, watch.redact)))
    live = {slot: Step.of(*message) for slot in slots if outcome and (message := _message(journal, slot))}
    lists = ("calls", "programs", "traced", "elsewhere", "unwalked")
    program, module = _message(journal, "equations"), _message(journal, "module")
    is_compilers = bool(said["is_compilers"] if said else journal["compiling"])
    return Ending(
        outcome,
        watch.stopped,
        live,
        place,
        journal["calls"],
        journal["programs"],
        {name: with_texts(encodable, journal.records(name)) for name in lists},
        program and Equations.of(*program),
        module and Step.of(*module),
        is_compilers,
        is_compilers or bool(said and said["is_backends"]),
        journal["unheard"],
    )


def on_stock(backend: Backend) -> Backend:
    """For a script whose calls are to go to stock JAX or NumPy on the CPU."""
    settings = backend.target.settings
    if backend.adapter:
        python = settings.python if backend.takes_stablehlo else None
        backend = replace(backend, library="jax", found_in="")
        settings = settings_for("jax", {}).model_copy(update={"python": python})
    on_cpu = {"platform": None, "plugin": None, "env": settings.env | {"JAX_PLATFORMS": "cpu"}}
    return replace(
        backend,
        platform="cpu",
        registered_as="",
        target=replace(backend.target, settings=settings.model_copy(update=on_cpu)),
    )


def recorded_functions(specs: Iterable[OpSpec]) -> tuple[str, ...]:
    """Those outside the array namespace whose call can be made again by itself."""
    names = {spec.function or spec.name for spec in specs if spec.is_jax_only and not spec.is_collective}
    return tuple(sorted(name for name in names if not name.startswith(_UNRECORDED)))


def run_script(script: Script, backend: Backend, plan: Plan) -> Ending:
    ours, theirs = socket.socketpair()
    scratch = tempfile.TemporaryDirectory(prefix="harness-blame-")
    with ours, scratch as folder, contextlib.closing(Journal(folder)) as journal:
        with theirs:
            process = _start(script, backend, plan, folder, theirs.fileno())
        with process:
            watch = _Watch(process, journal, backend, plan)
            try:
                death = watch.until_the_end(ours)
            finally:
                _kill_group(process)
        return _read(journal, watch, death)
