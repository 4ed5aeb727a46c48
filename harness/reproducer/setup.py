"""Writes the lines of a reproducer that import and start its backend."""

import os
import re
import sys

from harness.core import secrets
from harness.core.probes import CHECK_OF, with_a_mesh, with_two_devices
from harness.core.source import pruned
from harness.spec.backend import Backend

_BINDS_XP = re.compile(r"^xp\b|^import \S+ as xp$")


def namespace_of(backend: Backend) -> str:
    names = {} if backend.adapter else {"jax.numpy": "jnp", "numpy": "np"}
    return names.get(backend.target.settings.module or "", "xp")


def _reminder(backend: Backend) -> list[str]:
    """The script goes on without a withheld value: few faults depend on one, and a vendor may not have it."""
    config = backend.target.settings.config
    names = [name for name, value in backend.environment.items() if secrets.is_withheld(value)]
    names += [secrets.variable_for(name) for name, value in config.items() if secrets.is_withheld(value)]
    if not names:
        return []
    return [
        "# The run had these settings, and did not record their values. Set them in the environment.",
        f"for setting in {names!r}:",
        "    if setting not in os.environ:",
        '        print(f"Set {setting} as in the run: without it, the fault may not show.", file=sys.stderr)',
    ]


def _search_path(backend: Backend) -> list[str]:
    """Python has read PYTHONPATH before a script can set it. The shell's own comes first."""
    listed = backend.environment.get("PYTHONPATH", "")
    if not listed or secrets.is_withheld(listed):
        return []
    folders = [os.path.join(backend.target.folder, each) for each in listed.split(os.pathsep)]
    return [
        'position = len(sys.path) if os.environ.get("PYTHONPATH") else 0',
        f"sys.path[position:position] = {folders!r}",
    ]


def _config(backend: Backend) -> list[str]:
    """Defines `run_config`, with each withheld value that the environment has."""
    config = backend.target.settings.config
    lines = [
        f"run_config = { {name: value for name, value in config.items() if not secrets.is_withheld(value)} }"
    ]
    for name, value in config.items():
        if secrets.is_withheld(value):
            variable, parser = secrets.variable_for(name), secrets.parser_for(value).__name__
            lines += [
                f"if {variable!r} in os.environ:",
                f"    run_config[{name!r}] = {parser}(os.environ[{variable!r}])",
            ]
    return lines


def environment(backend: Backend, probe: str, *, is_sharded: bool) -> list[str]:
    lines = [*_reminder(backend), *_search_path(backend)]
    for name, value in backend.environment.items():
        if not secrets.is_withheld(value):
            lines.append(f"os.environ.setdefault({name!r}, {value!r})")
        elif flags := " ".join(value.replace(secrets.WITHHELD, "").split()):
            lines.append(f"os.environ.setdefault({name!r}, {flags!r})  # less the flags that were withheld")
    if CHECK_OF[probe] == "placement":
        lines.append(f'os.environ["XLA_FLAGS"] = os.environ.get("XLA_FLAGS", "") + " {with_two_devices("")}"')
    if is_sharded and backend.has_virtual_devices:
        lines.append(f'os.environ["XLA_FLAGS"] = "{with_a_mesh("")} " + os.environ.get("XLA_FLAGS", "")')
    return [*lines, f"sys.path.append({backend.found_in!r})"] if backend.found_in else lines


def imports(backend: Backend, code: str) -> list[str]:
    """`code` is the rest of the script, which decides how much of an adapter is quoted."""
    settings, is_jax = backend.target.settings, backend.library == "jax"
    # First, as it may configure JAX before importing it.
    own = [f"import {settings.module} as xp"] if settings.module and namespace_of(backend) == "xp" else []
    lines = [*own, "import numpy as np"]
    if is_jax:
        lines += ["import jax", *(["import jax.numpy as jnp"] if re.search(r"\bjnp\b", code) else [])]
    elif "ml_dtypes." in code:
        lines.append("import ml_dtypes")
    if backend.adapter:
        used = {"start", *re.findall(r"(?<![\w.])\w+", code)}.intersection(backend.adapter.hooks)
        quoted = pruned(backend.adapter.source, used).split("\n\n")
        quoted = [text for text in quoted if not _is_unread(text, quoted) and text not in lines]
        lines += [text for text in quoted if not (own and _BINDS_XP.search(text))]
    is_whole = not any(map(secrets.is_withheld, settings.config.values()))
    lines += [] if is_whole else _config(backend)
    if backend.has_hook("start"):
        return [
            *lines,
            f"start({settings.platform or ''!r}, {settings.config if is_whole else 'run_config'})",
        ]
    if is_whole:
        lines += [f"jax.config.update({name!r}, {value!r})" for name, value in settings.config.items()]
    else:
        lines += ["for option in run_config.items():", "    jax.config.update(*option)"]
    if is_jax and settings.platform:
        lines.append(f"assert jax.devices()[0] in jax.devices({settings.platform!r})")
    return lines


def _is_unread(statement: str, statements: list[str]) -> bool:
    """Whether it is a constant for the harness, or a standard module that only a left-out function needs."""
    match = re.match(r"([A-Z_]+) = |import (\w+)$", statement)
    name = match and (match[1] or (match[2] if match[2] in sys.stdlib_module_names else ""))
    return bool(name) and sum(bool(re.search(rf"\b{name}\b", other)) for other in statements) == 1
