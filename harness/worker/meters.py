"""Measures what a call uses. Reproducers quote these functions, so they share no constant.

`jax` is None for any other library. A `call` takes `inputs`, which are on the device already.
"""

from __future__ import annotations

import contextlib
import ctypes
import gc
import os
import re
import resource
import sys
import tempfile
import time
import tracemalloc
from typing import Any, Callable, Sequence

import numpy as np

from .derivatives import floats_of
from .terms import leaves

Call = Callable[..., Any]


def finished(result: Any) -> list[Any]:
    """The arrays of a result, once they are computed."""
    return [
        x.block_until_ready() if hasattr(x, "block_until_ready") else np.asarray(x) for x in leaves(result)
    ]


def bytes_of(arrays: Any) -> int:
    return sum(int(np.prod(x.shape, dtype=object)) * x.dtype.itemsize for x in leaves(arrays))


def resident(field: str) -> int:
    """Bytes now (VmRSS) or at their peak (VmHWM). The peak stands in for a field that the system lacks."""
    with contextlib.suppress(OSError, IndexError), open("/proc/self/status") as status:
        return int(status.read().split(field + ":")[1].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def release() -> None:
    """Give back what is free, as reusing it would not show in resident memory."""
    gc.collect()
    with contextlib.suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def device_bytes(jax: Any, field: str) -> int:
    """One of the device's own statistics; 0 where it keeps none."""
    with contextlib.suppress(AttributeError, RuntimeError):
        return int((jax.local_devices()[0].memory_stats() or {}).get(field, 0))
    return 0


def traced_peak(step: Callable[[], Any]) -> tuple[Any, int]:
    """The step's result, and the most that Python and NumPy had allocated for it, touched or not."""
    tracemalloc.start()
    try:
        return step(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def gauges(jax: Any) -> list[tuple[int, int]]:
    """The bytes in use and their peak: on the device, and on the host."""
    on_device = device_bytes(jax, "bytes_in_use"), device_bytes(jax, "peak_bytes_in_use")
    return [on_device, (resident("VmRSS"), resident("VmHWM"))]


def rise(first: tuple[int, int], before: tuple[int, int], after: tuple[int, int]) -> int:
    """A call's need, by a gauge before its first run, and before and after its second. -1 if hidden."""
    (level, highest), peak = before, after[1]
    if peak > highest:
        return peak - level
    if highest - level <= 2**28:
        return 0
    return peak - first[0] if peak > first[1] else -1


def observed_need(jax: Any, call: Call, inputs: Sequence[Any]) -> dict[str, Any]:
    """The bytes that a call needs besides its result, found by making it.

    Only Linux can reset a peak. Elsewhere, ballast fills the gap up to it, so that any need raises it. If
    that gap is too wide, and is not the call's own doing, the reading `is_hidden`, and takes a new process.
    """
    first = gauges(jax)
    finished(call(*inputs))  # compiles
    release()
    with contextlib.suppress(OSError), open("/proc/self/clear_refs", "w") as peak:
        peak.write("5")
    second = gauges(jax)
    gaps = [highest - now if 2**16 < highest - now <= 2**28 else 0 for now, highest in second]
    ballast = [finished(jax.device_put(np.zeros(gaps[0], "u1"))) if gaps[0] else [], np.ones(gaps[1], "u1")]
    before = gauges(jax)
    result, traced = traced_peak(lambda: finished(call(*inputs)))
    needs = [rise(*each) for each in zip(first, before, gauges(jax))]
    del ballast
    on_device, on_host = needs[0], max(needs[1], traced)
    return {
        "temporary": max(0, max(on_device, on_host) - bytes_of(result)),
        "result": bytes_of(result),
        "source": "device statistics" if on_device > on_host else "peak resident memory",
        "is_hidden": -1 in needs,
    }


def need(jax: Any, call: Call, inputs: Sequence[Any], run_up_to: int) -> dict[str, Any]:
    """A call's temporary bytes, by the compiler's analysis if it has one. Only a small call is then made."""
    if not hasattr(call, "lower"):
        return observed_need(jax, call, inputs)
    started = time.perf_counter()
    compiled = call.lower(*inputs).compile()
    timing = {"compile_seconds": time.perf_counter() - started}
    try:
        analysis = compiled.memory_analysis()
        temporary, result = int(analysis.temp_size_in_bytes), int(analysis.output_size_in_bytes)
    except (AttributeError, RuntimeError):
        temporary = result = 0
    # A compiler with no analysis may answer with zeros.
    if not temporary + result:
        return dict(observed_need(jax, compiled, inputs), **timing)
    if temporary + result <= run_up_to:
        finished(compiled(*inputs))
    return dict(temporary=temporary, result=result, source="the compiler's analysis", **timing)


def holdings(jax: Any) -> dict[str, int]:
    """What the process holds, by every gauge that it has."""
    release()
    held = {"resident memory": resident("VmRSS"), "Python objects": sys.getallocatedblocks()}
    with contextlib.suppress(AttributeError):
        mallinfo = ctypes.CDLL(None).mallinfo2
        mallinfo.restype = type("Info", (ctypes.Structure,), {"_fields_": [("n", ctypes.c_size_t * 10)]})
        info = mallinfo().n
        held["heap"] = info[4] + info[7]  # mapped blocks, and those in use in arenas
    if hasattr(jax, "live_arrays"):
        held["device buffers"] = len(jax.live_arrays())
    if device_bytes(jax, "bytes_limit"):
        held["device memory"] = device_bytes(jax, "bytes_in_use")
    return held


def repeated(jax: Any, call: Call, inputs: Sequence[Any], times: int, recompile: bool) -> float:
    """Makes the call again and again, and returns the seconds that the last took."""
    started = time.perf_counter()
    for _ in range(times):
        if recompile:
            jax.clear_caches()
        started = time.perf_counter()
        finished(call(*inputs))
    return time.perf_counter() - started


def held_after(jax: Any, call: Call, inputs: Sequence[Any], times: int, recompile: bool) -> dict[str, int]:
    """The holdings after that many more calls."""
    repeated(jax, call, inputs, times, recompile)
    return holdings(jax)


def allocations(jax: Any, call: Call, inputs: Sequence[Any]) -> int:
    """The peak of one more compile. Tracing leaves about 100 kB behind, so keep it from between holdings."""
    return traced_peak(lambda: repeated(jax, call, inputs, 1, True))[1]


def guarded(jax: Any, direction: str, step: Callable[[], Any]) -> list[str]:
    """The transfers that the step makes in one direction, as JAX describes them."""
    guard = getattr(jax, "transfer_guard_" + direction.replace("-", "_"))
    with tempfile.TemporaryFile() as log:
        stderr = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            with guard("log_explicit"):
                step()
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        log.seek(0)
        moved = re.findall(direction + " transfer: (.*)", log.read().decode(errors="replace"))
    if not moved:
        # Logging may be switched off. A refusal always shows, but only of the first transfer.
        try:
            with guard("disallow_explicit"):
                step()
        except Exception as error:
            moved = re.findall(direction + " transfer: (.*)", str(error))
            if not moved:
                raise
    return [re.split(r", (?:dst_\w+|device|sharding)=", text)[0] for text in moved]


def transfers(jax: Any, direction: str, call: Call, inputs: Sequence[Any]) -> list[str]:
    """The transfers that every call makes, and not only the one that compiles."""
    # An array keeps its copy on the host once that is fetched, so each call gets arrays of its own.
    unused = [[x.copy() if hasattr(x, "block_until_ready") else x for x in inputs] for _ in range(4)]
    getattr(jax, "clear_caches", int)()
    first, moved = (guarded(jax, direction, lambda: finished(call(*unused.pop()))) for _ in range(2))
    # JAX's fast path does not say what it moves, but the first call does not take it.
    described = list(filter(None, first))
    for text in filter(described.__contains__, moved):
        described.remove(text)
    moved = [text or (described.pop(0) if described else "") for text in moved]
    if hasattr(call, "lower"):
        # The guard does not see a compiled function that calls back into Python.
        moved += re.findall(r"\b(?:pure|io)_callback\b", str(jax.make_jaxpr(call)(*inputs)))
    return moved


def second_device(jax: Any) -> Any:
    """A device that is not the default: a real one, or else a virtual CPU."""
    return (jax.local_devices() if len(jax.local_devices()) > 1 else jax.devices("cpu"))[1]


def landings(jax: Any, placement: str, call: Call, inputs: Sequence[Any]) -> tuple[str, list[Any]]:
    """Moves the inputs to a second device, and returns it and each result's device and size."""
    device = second_device(jax)
    is_array = [hasattr(x, "block_until_ready") for x in inputs]
    with jax.default_device(device):
        inputs = [
            jax.device_put(np.asarray(x), device if placement == "committed" else None) if moves else x
            for x, moves in zip(inputs, is_array)
        ]
    # With no array to follow, a result belongs on the default device.
    with contextlib.nullcontext() if any(is_array) else jax.default_device(device):
        results = [x for x in leaves(call(*inputs)) if hasattr(x, "shape")]
    return str(device), [(", ".join(sorted(map(str, devices_of(x)))), x.size) for x in finished(results)]


def devices_of(array: Any) -> Any:
    if hasattr(array, "devices"):
        return array.devices()
    return [array.device()] if hasattr(array, "block_until_ready") else ["the host"]


def first_columns(call: Call) -> Call:
    """A function that computes only the first column of each of the call's results."""
    return lambda *inputs: [x[..., 0] if np.ndim(x) and np.size(x) else x for x in leaves(call(*inputs))]


def gradient(jax: Any, call: Call, wrt: Sequence[int]) -> Call:
    """The gradient of half the squared norm of the results, which needs no further input or constant."""

    def pulled(*inputs: Any) -> Any:
        results, back = jax.vjp(floats_of(jax, call, inputs, wrt), *(inputs[i] for i in wrt))
        return back(results)

    return pulled
