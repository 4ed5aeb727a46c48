"""Answers the requests of the runtime check: makes one trial of harness.worker.contracts."""

from __future__ import annotations

import importlib.util
from typing import Any, Sequence

import numpy as np

from . import contracts
from .runners import Runner, signature_of

TRIALS = (
    "donation",
    "aliasing",
    "round_trip",
    "dlpack",
    "in_flight",
    "threads",
    "deletion",
    "ahead_of_time",
    "export",
    "cache",
    "determinism",
)
_OF_ANY_LIBRARY = ("in_flight", "determinism")


class RuntimeProber:
    """On one runner."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        # The trials of one signature come one after another, and share its compile.
        self._calls: dict[str, contracts.Call] = {}

    def _require(self, trial: str) -> None:
        jax = self._runner.jax
        if jax is None and trial not in _OF_ANY_LIBRARY:
            raise NotImplementedError("only JAX's own runtime makes this promise")
        if trial == "export" and not importlib.util.find_spec("jax.export"):
            raise NotImplementedError("this JAX has no jax.export")
        if trial == "cache" and not hasattr(jax.config, "jax_persistent_cache_min_entry_size_bytes"):
            raise NotImplementedError("this JAX has no settings to cache every executable")
        if trial not in _OF_ANY_LIBRARY and not hasattr(jax, "Array"):
            raise NotImplementedError("this JAX has no jax.Array")

    def answer(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[dict[str, Any], list[Any]]:
        """The worst instance of each thing that the trial saw differ, and the arrays of those."""
        self._require(request["probe"])
        if request.get("is_trial"):
            return {}, []

        def prepared(lane: int) -> tuple[contracts.Call, list[Any]]:
            own = [np.array(x if k is None else x[lane]) for x, k in zip(arrays, request["lane_axes"])]
            return self._runner.prepare(request, own)

        key = signature_of(dict(request, probe=""), arrays, request["static"] + request["weak"])
        self._calls = {key: self._calls.get(key) or prepared(0)[0]}
        trial = getattr(contracts, request["probe"])
        worst: dict[str, Any] = {}
        for what, *seen in trial(
            self._runner.jax, self._calls[key], lambda k: prepared(k)[1], request["lanes"]
        ):
            if (far := contracts.distance(*seen[1:])) > worst.get(what, [0])[0]:
                worst[what] = [far, *seen]
        differences = [
            [what, far, lane, len(got), len(want)] for what, (far, lane, got, want) in worst.items()
        ]
        return {"differences": differences}, [x for *_, got, want in worst.values() for x in (*got, *want)]
