"""Writes a case's transforms as Python, by applying them to stand-ins that note each call."""

from typing import Any

from harness.core.source import quoted_source
from harness.spec.backend import Backend
from harness.worker import compilers, meters
from harness.worker.transforms import Tools


class Source:
    """An expression. Calling it gives the expression of that call."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, *args: object) -> "Source":
        return Source(f"{self}({', '.join(map(repr, args))})")

    def __repr__(self) -> str:
        return self._text


class _Partial(Source):
    """A function with its first arguments given."""

    def __init__(self, function: Source, *first: object) -> None:
        self._function, self._first = function, first
        super().__init__(f"lambda f: {self(Source('f'))}")

    def __call__(self, *args: object) -> Source:
        return self._function(*self._first, *args)


class SourceTools(Tools):
    """The tools by the names that they have in a reproducer."""

    def __init__(self, backend: Backend, put: str, get: str, helpers: dict[str, str]) -> None:
        """The harness's own functions are added to `helpers` as they are used."""
        super().__init__(Source("jax") if backend.library == "jax" else None, None, Source(put), Source(get))
        self._has_own_jit = backend.has_hook("jit")
        self._has_own_compiler = backend.has_hook("compile_stablehlo")
        self._helpers = helpers

    def hook(self, name: str) -> Any:
        if name == "jit" and self._has_own_compiler:
            return _Partial(self.helper(compilers.through), self.jax, Source("compile_stablehlo"))
        return Source(f"jax.{name}" if self.jax and not (name == "jit" and self._has_own_jit) else name)

    def helper(self, function: Any) -> Source:
        # The meters are quoted together, as they share functions.
        if function.__module__ != meters.__name__:
            self._helpers[function.__name__] = quoted_source(function)
        return Source(function.__name__)
