"""What JAX and PJRT promise of any call, each as a trial. Reproducers quote these functions.

A trial gets a `call`, and `inputs_of`, which puts fresh inputs on the device for one of so many `lanes`. It
yields (what, lane, got, want). `want` is the plain call's results for that lane. With no lane, it is data
that was only moved or kept. `jax` is None for any other library.
"""

from __future__ import annotations

import concurrent.futures
import functools
import importlib
import inspect
import tempfile
from typing import Any, Callable, Iterator, Optional, Sequence, Tuple

import numpy as np

from .layouts import at_offset, laid_out
from .terms import leaves

Call = Callable[..., Any]
Inputs = Callable[[int], Sequence[Any]]
Seen = Iterator[Tuple[str, Optional[int], Sequence[Any], Sequence[Any]]]

# More than the 32 that XLA's clients let be in flight.
CALLS_AT_ONCE = 36
THREADS = 4
REPEATS = 8


def read(result: Any) -> list[Any]:
    """Copies on the host. An array that has been deleted is left out."""
    return [np.array(x) for x in leaves(result) if not (hasattr(x, "is_deleted") and x.is_deleted())]


def distance(got: Sequence[Any], want: Sequence[Any]) -> float:
    """The largest difference, as a share of the largest value. It is 0 only if all bits are the same."""
    if [(x.shape, x.dtype) for x in got] != [(x.shape, x.dtype) for x in want]:
        return 1.0
    worst = 0.0
    for ours, theirs in zip(got, want):
        if ours.tobytes() != theirs.tobytes():
            a, b = (np.ravel(x).astype(complex) for x in (ours, theirs))
            gap = np.nan_to_num(abs(a - b), nan=np.inf)[(a != b) & ((a == a) | (b == b))].max(initial=0)
            worst = max(worst, 1e-300, min(1.0, gap / (abs(b[np.isfinite(b)]).max(initial=0) or 1)))
    return float(worst)


def plain(call: Call, inputs_of: Inputs, lanes: int) -> list[list[Any]]:
    return [read(call(*inputs_of(lane))) for lane in range(lanes)]


def arrays_among(inputs: Sequence[Any]) -> list[Any]:
    return [x for x in inputs if hasattr(x, "shape")]


def determinism(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    (want,) = plain(call, inputs_of, 1)
    for _ in range(REPEATS):
        yield "the same call again", 0, read(call(*inputs_of(0))), want


def in_flight(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want = plain(call, inputs_of, lanes)
    pending = [(turn % lanes, call(*inputs_of(turn % lanes))) for turn in range(CALLS_AT_ONCE)]
    for lane, result in reversed(pending):
        yield "a call among many in flight", lane, read(result), want[lane]


def threads(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want, turns = plain(call, inputs_of, lanes), [turn % lanes for turn in range(CALLS_AT_ONCE)]
    with concurrent.futures.ThreadPoolExecutor(THREADS) as pool:
        results = list(pool.map(lambda lane: read(call(*inputs_of(lane))), turns))
    for lane, got in zip(turns, results):
        yield "a call from one of several threads", lane, got, want[lane]


def deletion(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    """PJRT keeps a deleted buffer's memory until the calls that use it are over."""
    want, pending, compiled = plain(call, inputs_of, lanes), [], jax.jit(call)
    for turn in range(REPEATS):
        inputs = inputs_of(turn % lanes)
        pending.append(compiled(*inputs))
        for array in arrays_among(inputs):
            array.delete()
    for turn, result in enumerate(pending):
        # JAX may hand an input back as a result, and that is then deleted too.
        if len(got := read(result)) == len(want[turn % lanes]):
            yield "a call whose inputs were deleted at once", turn % lanes, got, want[turn % lanes]


def donation(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want = plain(call, inputs_of, lanes)
    kinds, sample = {(x.shape, x.dtype) for x in want[0]}, inputs_of(0)
    fitting = [i for i, x in enumerate(sample) if hasattr(x, "shape") and (x.shape, x.dtype) in kinds]
    if not fitting:
        raise NotImplementedError("no result has the shape and dtype of an argument, to take its buffer")
    is_taken = False
    for donated in fitting[:2]:
        donating = jax.jit(call, donate_argnums=donated)
        for lane in range(lanes):
            inputs, before = list(inputs_of(lane)), read(arrays_among(inputs_of(lane)))
            # A buffer that the host shares cannot be given away, so the device makes this one.
            spare = inputs[donated]
            given = inputs[donated] = jax.numpy.copy(spare)
            yield "a call with a donated argument", lane, read(donating(*inputs)), want[lane]
            is_taken |= given.is_deleted()
            inputs[donated] = spare if given.is_deleted() else given
            yield "an argument that was not given away", None, read(arrays_among(inputs)), before
    if not is_taken:
        raise NotImplementedError("donation is ignored")


def aliasing(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    (want,), inputs = plain(call, inputs_of, 1), inputs_of(0)
    before = read(arrays_among(inputs_of(0)))
    twice = jax.jit(lambda first, second: ([call(*first)] * 2, call(*second), arrays_among(first) * 2))
    (result, same), other, returned = twice(inputs, inputs)
    yield "a call that is passed each array twice", 0, read(other), want
    yield "an argument that is returned twice", None, read(returned), before * 2
    yield "a result that is returned twice", 0, read(result), want
    for array in leaves(result):
        array.delete()
    # JAX may return one array object for both.
    if len(got := read(same)) == len(want):
        yield "a result whose twin was deleted", 0, got, want


def ahead_of_time(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want, compiled = plain(call, inputs_of, lanes), jax.jit(call).lower(*inputs_of(0)).compile()
    for lane in range(lanes):
        yield "a call compiled ahead of time", lane, read(compiled(*inputs_of(lane))), want[lane]


def export(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want, exporting = plain(call, inputs_of, lanes), importlib.import_module("jax.export")
    try:
        exported = exporting.export(jax.jit(call))(*inputs_of(0))
    except ValueError as error:
        if "no compatibility guarantees" not in str(error):
            raise
        raise NotImplementedError("JAX does not export one of its custom calls") from None
    for lane in range(lanes):
        yield "an exported call", lane, read(exported.call(*inputs_of(lane))), want[lane]


def cache(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    want, events = plain(call, inputs_of, lanes), []
    caching = importlib.import_module("jax.experimental.compilation_cache.compilation_cache")
    listeners = importlib.import_module("jax._src.monitoring")._event_listeners
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "jax_enable_compilation_cache": True,
            "jax_compilation_cache_dir": folder,
            "jax_persistent_cache_min_compile_time_secs": 0,
            "jax_persistent_cache_min_entry_size_bytes": -1,
        }
        before = {name: getattr(jax.config, name) for name in settings}
        listeners.append(lambda event, **_: events.append(event))
        try:
            caching.reset_cache()
            for setting in settings.items():
                jax.config.update(*setting)
            # Each is a new function, which JAX lowers anew. The first is written, and the second read.
            for _ in range(2):
                got = plain(jax.jit(lambda *inputs: call(*inputs)), inputs_of, lanes)
        finally:
            listeners.pop()
            for setting in before.items():
                jax.config.update(*setting)
            caching.reset_cache()
    if "/jax/compilation_cache/cache_hits" not in events:
        raise NotImplementedError("its executables are not read back from the persistent cache")
    for lane in range(lanes):
        yield "a call read back from the persistent cache", lane, got[lane], want[lane]


def then_overwritten(move: Call, host: Any) -> list[Any]:
    """What was moved to the device, after each bit of the host's array has been flipped."""
    moved = move(host).block_until_ready()
    raw = host.reshape(-1).view(np.uint8)
    raw ^= 1 if host.dtype.kind == "b" else 255
    return read(moved)


def round_trip(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    """By default device_put may share the host's buffer. Only what asks for a copy is held to make one."""
    copying = {"jnp.array": jax.numpy.array}
    if "may_alias" in inspect.signature(jax.device_put).parameters:
        own = functools.partial(jax.device_put, device=jax.local_devices()[0], may_alias=False)
        copying["device_put(may_alias=False)"] = own
    for array in read(arrays_among(inputs_of(0))):
        for layout in ("strided", "reversed", "fortran", "broadcast", "read-only", "offset", "misaligned"):
            host = laid_out(array, layout)
            yield "an array through device_put", None, read(jax.device_put(host)), [np.array(host)]
        for device in jax.local_devices()[1:2]:
            moved = jax.device_put(jax.device_put(array), device)
            yield "an array moved to another device", None, read(moved), [array]
        for name, move in copying.items():
            for offset in (0, array.itemsize):
                got = then_overwritten(move, at_offset(array, offset))
                yield f"a copy by {name}, once the host's array is changed,", None, got, [array]


def dlpack(jax: Any, call: Call, inputs_of: Inputs, lanes: int) -> Seen:
    """JAX takes only arrays with no gaps, and the host's only on a CPU."""
    importing = importlib.import_module("jax.dlpack").from_dlpack
    for placed in arrays_among(inputs_of(0)):
        (array,), (device,) = read(placed), placed.devices()
        try:
            placed.__dlpack_device__()
        except BufferError as error:
            raise NotImplementedError(str(error)) from None
        yield "an array out and in through DLPack", None, read(importing(placed)), [array]
        if device.platform == "cpu" and array.dtype.isbuiltin == 1:
            yield "an array to NumPy through DLPack", None, read(np.from_dlpack(placed)), [array]
            for host in (at_offset(array, 0), laid_out(array, "offset"), laid_out(array, "fortran")):
                yield "an array from NumPy through DLPack", None, read(importing(host)), [array]
            if "copy" in inspect.signature(importing).parameters:
                got = then_overwritten(functools.partial(importing, copy=True), at_offset(array, 0))
                yield (
                    "a copy by from_dlpack(copy=True), once the host's array is changed,",
                    None,
                    got,
                    [array],
                )
