"""A worker: answers one request after another until its channel closes."""

from __future__ import annotations

import socket
import time
import traceback
import warnings
from typing import Any, Sequence

import numpy as np

from . import limits, protocol
from .dtypes import BEYOND_NUMPY
from .layouts import laid_out
from .loading import runner_for
from .lowerings import Tell
from .modules import ModuleServer
from .probes import Prober
from .runners import JaxRunner, Runner, WrongDevice
from .terms import form_of, leaves


def _to_host(runner: Runner, value: Any) -> np.ndarray[Any, Any] | None:
    """`value` as a native NumPy array, or None if it is no array of numbers."""
    if value is None or isinstance(value, (dict, str)):
        return None
    array = runner.fetch(value)
    if array.dtype.kind not in "biufc" and array.dtype.name not in BEYOND_NUMPY:
        return None
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


class Answerer:
    """Does what each request asks of one runner."""

    def __init__(self, runner: Runner, tell: Tell) -> None:
        """`tell` sends a notice at once, ahead of the reply."""
        self._runner = runner
        self._tell = tell
        self._prober = Prober(runner)
        self._modules = ModuleServer(runner, tell) if isinstance(runner, JaxRunner) else None

    def _results(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[Any, list[Any]]:
        runner = self._runner
        if self._modules and "verb" in request:
            result = self._modules.answer(request, arrays)
            return result, [_to_host(runner, item) for item in result]
        with runner.watching(request, arrays, self._tell):
            for _ in range(request["repeat"]):
                result = runner.run(request, arrays)
                # Dispatch is asynchronous: a call is over only when its result is on the host.
                outputs = [_to_host(runner, item) for item in leaves(result)]
        return result, outputs

    def answer(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[dict[str, Any], list[Any]]:
        started, layouts = time.perf_counter(), request.get("layouts", {})
        arrays = [laid_out(array, layouts.get(str(i), "")) for i, array in enumerate(arrays)]
        try:
            if "verb" not in request and request["probe"] != "values":
                return {"form": "measurements", "measurements": self._prober.measure(request, arrays)}, []
            result, outputs = self._results(request, arrays)
        except WrongDevice as error:
            return {"wrong_device": str(error)}, []
        except Exception as error:
            return {
                "sticky": not self._runner.is_healthy(),
                **protocol.error_fields(error),
                "traceback": traceback.format_exc()[-protocol.MAX_TEXT :],
            }, []
        measurements = {"seconds": time.perf_counter() - started}
        if any(output is None for output in outputs):
            return {"form": type(result).__name__ + " that is no array", "measurements": measurements}, []
        return {"form": form_of(result), "measurements": measurements}, outputs


def _measured(
    answerer: Answerer, request: dict[str, Any], arrays: Sequence[Any]
) -> tuple[dict[str, Any], list[Any]]:
    """The answer, with the worker's peak memory if this call raised it."""
    before = limits.peak_resident()
    reply, outputs = answerer.answer(request, arrays)
    peak = limits.peak_resident()
    return dict(reply, new_peak=peak if peak > before else 0), outputs


def serve(channel: socket.socket, settings: dict[str, Any]) -> None:
    try:
        runner = runner_for(settings)
    except WrongDevice as error:
        protocol.send(channel, {"wrong_device": str(error)})
        return
    answerer = Answerer(runner, lambda kind, arrays: protocol.send(channel, {"notice": kind}, arrays))
    description = dict(runner.describe(), found_in=settings["found_in"])
    # Overflow and NaN are what many cases are about; their warnings would bury the backend's own output.
    np.seterr(all="ignore")
    warnings.simplefilter("ignore")
    if description["platform"] == "cpu":
        limits.cap_data(settings["memory_limit"])
    protocol.send(channel, description)
    while True:
        try:
            request, arrays = protocol.receive(channel)
        except EOFError:
            return
        protocol.send(channel, *_measured(answerer, request, arrays))
