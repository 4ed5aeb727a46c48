"""A worker: answers one request after another until its channel closes."""

from __future__ import annotations

import socket
import time
import traceback
import warnings
from typing import Any, Sequence

import numpy as np

from . import limits, protocol
from .buffers import BufferWatch
from .dtypes import BEYOND_NUMPY
from .loading import runner_for
from .lowerings import Tell
from .modules import ModuleServer
from .probes import Prober
from .runners import JaxRunner, Runner, WrongDevice
from .runtime import TRIALS, RuntimeProber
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
        self._runtime = RuntimeProber(runner)
        self._watch = BufferWatch(runner)
        self._modules = ModuleServer(runner, tell) if isinstance(runner, JaxRunner) else None

    def _called(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[Any, list[Any], list[Any]]:
        """The call's result, its arrays on the host, and what it did to memory that is not its own."""
        runner = self._runner
        breaches: list[Any] = []
        is_watched = request.get("is_watched", True)
        before = [array.tobytes() for array in arrays if is_watched]
        with runner.watching(request, arrays, self._tell):
            for _ in range(request["repeat"]):
                inputs = runner.place(request, arrays)
                result = runner.run(request, arrays, inputs)
                # Dispatch is asynchronous: a call is over only when its result is on the host.
                outputs = [_to_host(runner, item) for item in leaves(result)]
        if is_watched:
            breaches += self._watch.of_inputs(request, arrays, before, inputs)
            breaches += self._watch.of_copy(result, inputs) if request["copies"] else []
            breaches += self._watch.of_earlier_results(result, [x for x in outputs if x is not None])
        return result, outputs, breaches

    def _answer(
        self, request: dict[str, Any], arrays: Sequence[Any]
    ) -> tuple[str, dict[str, Any], list[Any]]:
        """The form, the measurements and the arrays of the reply."""
        started = time.perf_counter()
        breaches: list[Any] = []
        if self._modules and "verb" in request:
            result = self._modules.answer(request, arrays)
            outputs = [_to_host(self._runner, item) for item in result]
        elif request["probe"] in TRIALS:
            return ("measurements", *self._runtime.answer(request, arrays))
        elif request["probe"] != "values":
            return "measurements", self._prober.measure(request, arrays), []
        else:
            result, outputs, breaches = self._called(request, arrays)
        measurements = {"seconds": time.perf_counter() - started, "breaches": breaches}
        if any(output is None for output in outputs):
            return type(result).__name__ + " that is no array", measurements, []
        return form_of(result), measurements, outputs

    def answer(self, request: dict[str, Any], arrays: Sequence[Any]) -> tuple[dict[str, Any], list[Any]]:
        try:
            form, measurements, outputs = self._answer(request, arrays)
        except WrongDevice as error:
            return {"wrong_device": str(error)}, []
        except Exception as error:
            return {
                "sticky": not self._runner.is_healthy(),
                **protocol.error_fields(error),
                "traceback": traceback.format_exc()[-protocol.MAX_TEXT :],
            }, []
        return {"form": form, "measurements": measurements}, outputs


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
