"""Puts the backend in the script's way, once the script imports it or JAX.

Not before: a script may set variables such as XLA_FLAGS first.
"""

from __future__ import annotations

import builtins
import importlib
import sys
from typing import Any

import numpy as np

from . import operators, places, programs, sending
from .namespace import Namespace, Recorded, RecordedOfJax, find, put_in_place, through_numpy
from .recorder import Function, Recorder
from .walk import Walker


class Hooks:
    """Replaces the script's array namespace with a recorded one when the script imports it."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._name = recorder.settings["module"]
        self._is_jax = recorder.settings["library"] == "jax"
        self._backend: Any = None
        self._numpy: Namespace | None = None
        self._stock: Any = np
        self._has_jax = self._is_named = self._is_loading = False
        places.hide(np)

    def install(self) -> None:
        real_import, import_module = builtins.__import__, importlib.import_module

        def hooked_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            if level:
                return real_import(name, globals, locals, fromlist, level)
            self._before(name)
            module = real_import(name, globals, locals, fromlist, level)
            is_users = places.owner((globals or {}).get("__file__") or "<frozen >") == "user"
            return self._instead_of_numpy(module) if is_users and not self._is_jax else module

        def hooked_import_module(name: str, package: str | None = None) -> Any:
            self._before(name)
            return import_module(name, package)

        builtins.__import__, importlib.import_module = hooked_import, hooked_import_module

    def _before(self, name: str) -> None:
        root = name.partition(".")[0]
        is_backend = root == self._name.partition(".")[0] != "numpy"
        if self._is_loading or not (is_backend or root == "jax"):
            return
        self._is_named = True
        # To be imported, a backend may patch JAX, which is then no longer stock.
        is_kept_out = self._recorder.settings["stock"] and self._is_jax and not is_backend
        self._load(with_jax=self._is_jax or root == "jax", with_backend=not is_kept_out)

    def _load(self, *, with_jax: bool, with_backend: bool = True) -> None:
        self._is_loading = True
        try:
            is_first = self._backend is None and with_backend
            if is_first:
                self._backend = importlib.import_module(self._name)
                places.hide(sys.modules[self._name.partition(".")[0]])
            if with_jax and not self._has_jax:
                self._has_jax = True
                self._hook_jax()
            if is_first and self._name not in ("jax.numpy", "numpy"):
                put_in_place(self._name, Namespace(self._backend, self._own))
        finally:
            self._is_loading = False

    def _hook_jax(self) -> None:
        recorder, jax = self._recorder, importlib.import_module("jax")
        self._jnp = importlib.import_module("jax.numpy")
        for package in ("jax", "jaxlib"):
            places.hide(sys.modules.get(package))
        if self._is_jax:
            self._stock = self._jnp
            for name, value in recorder.settings["config"].items():
                jax.config.update(name, value)
        elif not recorder.settings["stock"]:
            # The backend cannot be traced, so jitted functions and loops run as Python.
            jax.config.update("jax_disable_jit", True)
        if self._is_jax and (
            {"call", "equations"} & {*recorder.settings["hears"]} or recorder.settings["target"] is not None
        ):
            recorder.walker = Walker(recorder, jax)
        operators.install(recorder, self._lookup)
        programs.install(recorder)
        put_in_place("jax.numpy", Namespace(self._jnp, self._for_jax))
        if self._is_jax:
            sending.install(recorder)
        if self._is_jax or recorder.settings["stock"]:
            for name in sorted({op.rpartition(".")[0] for op in recorder.settings["functions"]}):
                module = importlib.import_module(f"jax.{name}")
                put_in_place(f"jax.{name}", Namespace(module, self._for_jax_module, f"{name}."))

    def _for_jax_module(self, op: str, original: Function) -> Function:
        if op not in self._recorder.settings["functions"]:
            return original
        own = None if self._recorder.settings["stock"] else find(self._backend, op)
        return RecordedOfJax(self._recorder, op, original, own or original, original)

    def _lookup(self, op: str) -> tuple[Function | None, Function | None]:
        """The backend's function, if it is not simply JAX's, and JAX's."""
        own, stock = find(self._backend, op), find(self._jnp, op)
        if self._recorder.settings["stock"] or stock is None or own is stock:
            return None, stock
        if own is None:
            return self._lacking(op, stock), stock
        return own if self._is_jax else through_numpy(self._recorder, op, own, stock), stock

    def _lacking(self, op: str, stock: Function) -> Function:
        def instead(*args: Any, **options: Any) -> Any:
            self._recorder.journal.append("elsewhere", {"op": op})
            return stock(*args, **options)

        return instead

    def _for_jax(self, op: str, original: Function) -> Function:
        return Recorded(self._recorder, op, original, self._lookup(op)[0] or original, original)

    def _own(self, op: str, original: Function) -> Function:
        return Recorded(self._recorder, op, original, self._served(op, original), find(self._stock, op))

    def _served(self, op: str, own: Function) -> Function:
        return (self._recorder.settings["stock"] and find(self._stock, op)) or own

    def _instead_of_numpy(self, module: Any) -> Any:
        """A script that names neither JAX nor the backend has the backend as its NumPy."""
        if self._is_loading or module not in (np, np.linalg, np.fft):
            return module
        self._numpy = self._numpy or Namespace(np, self._for_numpy)
        return self._numpy if module is np else getattr(self._numpy, module.__name__[len("numpy.") :])

    def _for_numpy(self, op: str, original: Function) -> Function:
        if self._is_named:
            return original
        self._load(with_jax=False)
        return Recorded(
            self._recorder, op, original, self._served(op, find(self._backend, op) or original), original
        )
