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
from .probes import Prober
from .runners import Runner, WrongDevice
from .terms import form_of, leaves


def _to_host(runner: Runner, value: Any) -> np.ndarray[Any, Any] | None:
    """`value` as a native NumPy array, or None if it is no array of numbers."""
    if value is None or isinstance(value, (dict, str)):
        return None
    array = runner.fetch(value)
    if array.dtype.kind not in "biufc" and array.dtype.name not in BEYOND_NUMPY:
        return None
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def _answer(
    runner: Runner, prober: Prober, request: dict[str, Any], arrays: Sequence[Any]
) -> tuple[dict[str, Any], list[Any]]:
    started = time.perf_counter()
    arrays = [laid_out(array, request["layouts"].get(str(i), "")) for i, array in enumerate(arrays)]
    try:
        if request["probe"] != "values":
            return {"form": "measurements", "measurements": prober.measure(request, arrays)}, []
        for _ in range(request["repeat"]):
            result = runner.run(request, arrays)
            # Dispatch is asynchronous: a call is over only when its result is on the host.
            outputs = [_to_host(runner, item) for item in leaves(result)]
    except WrongDevice as error:
        return {"wrong_device": str(error)}, []
    except Exception as error:
        return {
            "sticky": not runner.is_healthy(),
            **protocol.error_fields(error),
            "traceback": traceback.format_exc()[-protocol.MAX_TEXT :],
        }, []
    measurements = {"seconds": time.perf_counter() - started}
    if any(output is None for output in outputs):
        return {"form": type(result).__name__ + " that is no array", "measurements": measurements}, []
    return {"form": form_of(result), "measurements": measurements}, outputs


def _measured(
    runner: Runner, prober: Prober, request: dict[str, Any], arrays: Sequence[Any]
) -> tuple[dict[str, Any], list[Any]]:
    """The answer, with the worker's peak memory if this call raised it."""
    before = limits.peak_resident()
    reply, outputs = _answer(runner, prober, request, arrays)
    peak = limits.peak_resident()
    return dict(reply, new_peak=peak if peak > before else 0), outputs


def serve(channel: socket.socket, settings: dict[str, Any]) -> None:
    try:
        runner = runner_for(settings)
    except WrongDevice as error:
        protocol.send(channel, {"wrong_device": str(error)})
        return
    prober = Prober(runner)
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
        protocol.send(channel, *_measured(runner, prober, request, arrays))
