"""Runs the real commands in this process, on backends that are plain Python objects.

Only the workers are stood in for: the plan, checks, triage, store and summary are the real ones.
"""

import atexit
import contextlib
import importlib
import io
import json
import sys
import types
import warnings
from collections import deque
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from harness.cli.main import main
from harness.core.errors import RunError
from harness.core.outcome import Died
from harness.execution import sandboxes
from harness.execution.executor import Clock, batches
from harness.execution.tasks import TaskRunner
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.isolation.worker import WorkerDied
from harness.plan.job import Job
from harness.report.summary import summarise
from harness.reproducer import script
from harness.spec import catalogue
from harness.store.run import load_run
from harness.worker import loading, loop


class Death(BaseException):
    """A backend raises this where a real one would end its worker."""

    def __init__(self, kind="crash", cause="SIGSEGV"):
        self.died = Died(kind, cause, cause or "no result in time")


class _Worker:
    def __init__(self, launch):
        settings = {"module": launch.module, "adapter": launch.adapter, "platform": launch.platform}
        self.runner = loading.runner_for(settings | {"config": launch.config, "found_in": ""})
        self.notices = []
        self._answerer = loop.Answerer(self.runner, lambda *notice: self.notices.append(notice))
        self._requests = deque()

    def post(self, requests):
        self._requests.extend(requests)

    def receive(self, timeout, memory_limit):
        request, arrays = self._requests.popleft()
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                given = json.loads(json.dumps(request)), [np.array(array) for array in arrays]
                reply, outputs = self._answerer.answer(*given)
        except Death as death:
            raise WorkerDied(death.died) from None
        return reply, [np.array(output) for output in outputs]

    def resident(self):
        return 0

    def tail(self):
        return ""

    def close(self):
        return True


@cache
def _interpreter():
    sandbox = Sandbox("jax", Launch(sys.executable, "jax.numpy", 4 << 30), 60)
    atexit.register(sandbox.close)
    return sandbox


class InProcessSandbox(Sandbox):
    def warm_up(self):
        pass

    def ask(self, request, arrays, **limits):
        """StableHLO's interpreter ends its process at an op that it lacks, so it gets a real one."""
        asked = _interpreter() if request["verb"] == "interpret" else super()
        return asked.ask(request, arrays, **limits)

    def _start(self, seconds):
        module = sys.modules.get(self._launch.module)
        if vars(module).get("is_wedged") if module else False:
            raise RunError(f"backend {self.name} did not start: its device is wedged")
        self._worker, self.history = _Worker(self._launch), []
        self._description = dict(self._worker.runner.describe(), found_in="")


class InProcessPool:
    # For a budget: the run ends after this many tasks.
    most_tasks = None

    def __init__(self, size):
        self._news = []
        self._runner = TaskRunner(tell=self._news.append)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._runner.close()

    def shrink(self, size):
        pass

    def start(self, targets):
        return self._runner.start(targets)

    def run(self, tasks, deadline=None):
        clock = Clock(deadline)
        for batch in batches(tasks)[: self.most_tasks if deadline else None]:
            is_job = isinstance(batch[0], Job)
            for event in self._runner.run(batch) if is_job else [self._runner.answer(batch[0])]:
                clock.note(event)
                yield from (*self._news, event)
                self._news.clear()


def _findings_only(run, earlier=()):
    from harness.report import findings_json

    summary = summarise(run)
    (run.folder / "findings.json").write_text(findings_json.render(run, summary))
    return summary


_built_in = cache(catalogue.load_catalogue)


def _catalogue(paths):
    return catalogue.load_catalogue(paths) if paths else _built_in()


@dataclass
class Done:
    status: int
    text: str
    out: Path | None = None

    @property
    def report(self):
        return json.loads((self.out / "findings.json").read_text())

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def new(self):
        return [finding for finding in self.findings if finding["status"] == "new"]

    @property
    def changes(self):
        return sorted((change["what"], change["op"]) for change in self.report["changes"])

    def reproduce(self, finding):
        """Runs its reproducer here, on the backend as it is now."""
        run = load_run(self.out)
        (stored,) = [each for each in run.findings if each.id == finding["id"]]
        exec(script.render(stored, run.backends[stored.backend]), {})

    def __repr__(self):
        return f"exit {self.status}:\n{self.text}"


class Harness:
    def __init__(self, folder, monkeypatch):
        self.folder, self._patch, self._runs = folder, monkeypatch, 0
        monkeypatch.chdir(folder)
        monkeypatch.setattr("harness.isolation.supervisor._PAUSES", ())
        monkeypatch.setattr(sandboxes, "Sandbox", InProcessSandbox)
        monkeypatch.setattr("harness.execution.allocator.keep_freed_memory", lambda: None)
        monkeypatch.setattr("harness.cli.report.write_reports", _findings_only)
        monkeypatch.setattr("harness.session.settings.load_catalogue", _catalogue)
        for command in ("run", "accept", "replay"):
            monkeypatch.setattr(f"harness.session.{command}.Pool", InProcessPool)

    def backend(self, base="numpy", name="vendor", **functions):
        """Makes `module:NAME` the library `base`, with these functions in place of its own."""
        library, module = importlib.import_module(base), types.ModuleType(name)
        vars(module).update(functions, __getattr__=lambda attribute: getattr(library, attribute))
        self._patch.setitem(sys.modules, name, module)
        return module

    def stop_budgets_after(self, tasks):
        self._patch.setattr(InProcessPool, "most_tasks", tasks)

    def __call__(self, *argv):
        text = io.StringIO()
        with contextlib.redirect_stdout(text), contextlib.redirect_stderr(text):
            return Done(main(list(map(str, argv))), text.getvalue())

    def run(self, flags, *more, out=None):
        """Unless the flags say otherwise: on `module:vendor`, up to 200 elements."""
        self._runs += 1
        out, flags = out or self.folder / f"run-{self._runs}", [*flags.split(), *map(str, more)]
        defaults = {"--backend": "module:vendor", "--max-size": "200"}
        flags += [f"{flag}={value}" for flag, value in defaults.items() if not any(flag in f for f in flags)]
        return replace(self("run", *flags, "--out", out), out=out)
