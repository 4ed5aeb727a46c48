"""Answers the requests that measure a call instead of returning its result."""

from __future__ import annotations

import importlib
from typing import Any, Sequence

import numpy as np

from . import meters
from .runners import Runner
from .terms import leaves


class Prober:
    """Takes the measurement that a request's probe asks for, on one runner."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._jax = runner.jax
        # A first request makes the call once. Those that follow, with `times`, repeat its compiled function.
        self._repeated: meters.Call | None = None

    def measure(self, request: dict[str, Any], arrays: Sequence[Any]) -> dict[str, Any]:
        probe, jax = request["probe"], self._jax
        if request.get("files"):
            return self._runner.files()
        if request.get("is_trial"):
            self._require(probe)
            return {}
        call, inputs = self._runner.prepare(request, arrays)
        self._require(probe)
        if probe in ("memory", "part"):
            if not request["transforms"] or request["native"]:
                return meters.observed_need(jax, call, inputs)
            return meters.need(jax, call, inputs, request["run_up_to"])
        if probe in ("calls", "recompiles"):
            return self._repeats(request, call, inputs)
        if probe in ("committed", "default_device"):
            self._require_second_device()
            device, results = meters.landings(jax, probe, call, inputs)
            strays = probe == "committed" and any(place != device for place, _ in results)
            return {
                "device": device,
                "results": results,
                "constant": self._constants(call, inputs) if strays else [],
            }
        return {"moved": meters.transfers(jax, probe, call, inputs)}

    def _require(self, probe: str) -> None:
        if probe == "recompiles" and not hasattr(self._jax, "clear_caches"):
            raise NotImplementedError("it has no cache of compiled functions that can be cleared")
        if probe in ("memory", "part", "calls", "recompiles"):
            return
        if self._jax is None:
            raise NotImplementedError("only JAX says where its arrays are")
        if probe not in ("committed", "default_device"):
            self._require_guard(probe)
        elif not hasattr(self._jax, "default_device"):
            raise NotImplementedError("this JAX has no default_device")

    def _constants(self, call: meters.Call, inputs: Sequence[Any]) -> list[int]:
        """The results that depend on no input's values, as far as tracing can tell."""
        arrays = {i: x for i, x in enumerate(inputs) if hasattr(x, "block_until_ready")}

        def results(own: dict[int, Any]) -> list[Any]:
            return leaves(call(*(own.get(i, x) for i, x in enumerate(inputs))))

        try:
            prune = importlib.import_module("jax.interpreters.partial_eval").dce_jaxpr
            jaxpr = self._jax.make_jaxpr(results)(arrays).jaxpr
            every = range(len(jaxpr.outvars))
            return [k for k in every if not any(prune(jaxpr, [k == other for other in every])[1])]
        except Exception:
            return []

    def _repeats(self, request: dict[str, Any], call: meters.Call, inputs: Sequence[Any]) -> dict[str, Any]:
        recompile = request["probe"] == "recompiles"
        if "times" not in request:
            self._repeated = call
            return {"seconds": meters.repeated(self._jax, call, inputs, 1, recompile)}
        call = self._repeated or call
        if request["reading"] == "allocations":
            return {"allocations": meters.allocations(self._jax, call, inputs)}
        if request["reading"] == "seconds":
            return {"seconds": meters.repeated(self._jax, call, inputs, request["times"], recompile)}
        return {"held": meters.held_after(self._jax, call, inputs, request["times"], recompile)}

    def _require_second_device(self) -> None:
        try:
            meters.second_device(self._jax)
        except (IndexError, RuntimeError):
            raise NotImplementedError("there is no second device, real or virtual") from None

    def _require_guard(self, direction: str) -> None:
        """A guard that misses a transfer made on purpose would pass anything."""
        jax = self._jax
        if not hasattr(jax, "transfer_guard"):
            raise NotImplementedError("this JAX has no transfer guard")
        if not meters.guarded(jax, direction, lambda: np.asarray(jax.device_put(np.ones(2, "f4")) * 2)):
            raise NotImplementedError(f"{direction} transfers cannot be observed on {jax.default_backend()}")
