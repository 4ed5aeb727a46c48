"""What has to be the same for two processes to work on one run, as in resuming it or merging its shards."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from harness.core.functions import absolute
from harness.core.records import to_json
from harness.core.text import one_line
from harness.plan.job import Job
from harness.spec.backend import Backend

# Each part's name says what it is, for the message that names a difference.
Identity = dict[str, str]

_DIGEST = "sha256:"
_FUNCTION_FILE = re.compile(r'"([^"]+\.py):(?=\w+")')
_MOST_NAMED = 4
_OF_THE_MACHINE = {"python", "plugin", "adapter", "timeout", "memory_limit", "reset", "workers_per_device"}


def digest(texts: Iterable[str]) -> str:
    return _DIGEST + hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:12]


@cache
def _contents(file: str) -> str:
    try:
        return digest(Path(absolute(file)).read_text(errors="replace").splitlines())
    except OSError:
        return file


def portable(record: object) -> str:
    """Its JSON, with the contents of the Python files that it names in place of their paths."""
    return _FUNCTION_FILE.sub(lambda match: f'"{_contents(match[1])}:', to_json(record))


def of_backend(backend: Backend) -> Identity:
    """No path is part of it, since those differ between machines."""
    name, target = backend.name, backend.for_the_record().target
    versions = [backend.title, f"NumPy {backend.numpy_version}", f"Python {backend.python_version}"]
    versions += [f"jaxlib {backend.jaxlib_version}"] if backend.jaxlib_version else []
    is_untold = backend.module_version not in backend.title
    versions += [f"its module's {backend.module_version}"] if is_untold else []
    settings = target.settings.model_dump(exclude=_OF_THE_MACHINE)
    steering = backend.environment.get("XLA_FLAGS", "") + backend.withheld_digest
    source = backend.adapter.source if backend.adapter else ""
    return {
        f"the version of {name}": ", ".join(versions),
        f"the platform of {name}": backend.platform,
        f"the dtypes and modes of {name}": " ".join([*backend.dtypes, *backend.modes]),
        f"the settings of {name}": digest([json.dumps(settings, sort_keys=True), steering, source]),
        f"the timeout of {name}": f"{target.timeout:g} s",
    } | {f"the {what} of {name}": contents for what, contents in backend.files.items()}


def of_plan(jobs: Sequence[Job]) -> Identity:
    specs = {op: space.spec for job in jobs for op, space in job.spaces.items()}
    entries = {name: entry for job in jobs for name, entry in job.entries.items()}
    expected = {each.id: each for job in jobs for each in job.expected}
    # A reason may be reworded while a run is under way.
    unworded = (replace(expected[name], reason="") for name in sorted(expected))
    parts = {f"the spec of {op}": digest([portable(specs[op])]) for op in sorted(specs)}
    return parts | {
        "the known and intended entries": digest(name + portable(entries[name]) for name in sorted(entries)),
        "the expectations or the baseline": digest(map(portable, unworded)),
        "the plan": digest(sorted(f"{job.id} {job.signatures} {job.steps}" for job in jobs)),
    }


def _shown(value: str) -> str:
    return one_line(value) or "not given"


def differences(before: Mapping[str, str], now: Mapping[str, str]) -> str:
    """What differs, in words; empty if nothing does. Causes come first, and hide what follows from them."""
    differing = [name for name in before if name in now and before[name] != now[name]]
    said = [
        f"{name} changed"
        if before[name].startswith(_DIGEST)
        else f"{name} was {_shown(before[name])}, and is {_shown(now[name])}"
        for name in differing
    ]
    plain = [text for name, text in zip(differing, said, strict=True) if not before[name].startswith(_DIGEST)]
    said = plain or [text for text in said if text != "the plan changed"] or said
    more = f"; and {len(said) - _MOST_NAMED} more" if len(said) > _MOST_NAMED else ""
    return "; ".join(said[:_MOST_NAMED]) + more
