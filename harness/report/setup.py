"""Writes the lines of a reproducer that import and start its backend."""

import re

from harness.core.probes import CHECK_OF, with_two_devices
from harness.core.source import pruned
from harness.spec.backend import Backend

_BINDS_XP = re.compile(r"^xp\b|^import \S+ as xp$")


def namespace_of(backend: Backend) -> str:
    names = {} if backend.adapter else {"jax.numpy": "jnp", "numpy": "np"}
    return names.get(backend.target.settings.module or "", "xp")


def environment(backend: Backend, probe: str) -> list[str]:
    lines = [f"os.environ.setdefault({name!r}, {value!r})" for name, value in backend.environment.items()]
    if CHECK_OF[probe] == "placement":
        lines.append(f'os.environ["XLA_FLAGS"] = os.environ.get("XLA_FLAGS", "") + " {with_two_devices("")}"')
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
        # Its constants in capitals are for the harness, unless its own code reads them.
        quoted = [text for text in quoted if not _is_unread(text, quoted) and text not in lines]
        lines += [text for text in quoted if not (own and _BINDS_XP.search(text))]
    if backend.has_hook("start"):
        return [*lines, f"start({settings.platform or ''!r}, {settings.config!r})"]
    lines += [f"jax.config.update({name!r}, {value!r})" for name, value in settings.config.items()]
    if is_jax and settings.platform:
        lines.append(f"assert jax.devices()[0] in jax.devices({settings.platform!r})")
    return lines


def _is_unread(statement: str, statements: list[str]) -> bool:
    name = re.match(r"([A-Z_]+) = ", statement)
    return name is not None and sum(name[1] in other for other in statements) == 1
