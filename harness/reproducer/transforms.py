"""Writes a case's transforms as Python, by applying them to stand-ins that note each call."""

from typing import Any

from harness.core.source import quoted_source
from harness.spec.backend import Backend
from harness.worker import meters
from harness.worker.transforms import Tools


class Source:
    """An expression. Calling it gives the expression of that call."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, *args: object) -> "Source":
        return Source(f"{self}({', '.join(map(repr, args))})")

    def __repr__(self) -> str:
        return self._text


class SourceTools(Tools):
    """The tools by the names that they have in a reproducer."""

    def __init__(self, backend: Backend, put: str, get: str, helpers: dict[str, str]) -> None:
        """The harness's own functions are added to `helpers` as they are used."""
        super().__init__(Source("jax") if backend.library == "jax" else None, None, Source(put), Source(get))
        self._has_own_jit = backend.has_hook("jit")
        self._helpers = helpers

    def hook(self, name: str) -> Source:
        return Source(f"jax.{name}" if self.jax and not (name == "jit" and self._has_own_jit) else name)

    def helper(self, function: Any) -> Source:
        # The meters are quoted together, as they share functions.
        if function.__module__ != meters.__name__:
            self._helpers[function.__name__] = quoted_source(function)
        return Source(function.__name__)
