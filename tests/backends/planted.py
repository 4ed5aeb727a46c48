"""A backend with real faults planted in it.

PLANTED_BASE names the library to wrap. PLANTED is a JSON list of faults, each with an `op`, an `effect`
and any of the conditions in `_applies`.
"""

import collections
import ctypes
import importlib
import json
import mmap
import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np

_base = importlib.import_module(os.environ.get("PLANTED_BASE", "numpy"))
_faults = json.loads(os.environ.get("PLANTED", "[]"))
_calls = collections.Counter()
_hoard = []
_cache = collections.deque(maxlen=2000)

if os.environ.get("PLANTED_THREAD"):
    # Like a device's runtime, this thread does not survive a fork.
    _thread = threading.Thread(target=time.sleep, args=(3600,), daemon=True)
    _thread.start()


def _traced(array):
    return "Tracer" in type(array).__name__


def _applies(fault, array, options):
    array = array if hasattr(array, "dtype") else np.asarray(array)
    conditions = {
        "from": lambda size: array.size >= size,
        "multiple_of": lambda step: array.size % step == 0,
        "odd": lambda _: array.size % 2 == 1,
        "dtype": lambda name: array.dtype.name == name,
        "jit": lambda _: _traced(array),
        "eager": lambda _: not _traced(array),
        "nan": lambda _: not _traced(array) and array.dtype.kind == "f" and np.isnan(np.asarray(array)).any(),
        "option": lambda name: options.get(name) is not None,
        "after": lambda op: op in _calls,
        "nth": lambda number: _calls[fault["op"]] + 1 >= number,
        "once": _first_time,
    }
    return all(conditions[name](value) for name, value in fault.items() if name in conditions)


def _first_time(path):
    try:
        open(path, "x").close()
    except FileExistsError:
        return False
    return True


def _grow(_):
    hoard = []
    while True:
        hoard.append(np.ones(2**22))


def _hang_with_child(_):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with open(os.environ["PLANTED_PIDS"], "a") as file:
        file.write(f"{os.getpid()} {child.pid}\n")
    _hang(None)


def _hang(_):
    # In C, holding the GIL, where no Python signal handler can end it.
    ctypes.PyDLL(None).sleep(600)


def _noise(result):
    for descriptor in (1, 2):
        os.write(descriptor, bytes(range(256)) * 400)
    return result


def _wrong_last(result):
    if _base is not np:
        return result.ravel().at[-1].add(1).reshape(result.shape) if result.size else result
    result = np.array(result, order="C")
    result.reshape(-1)[-1:] += result.dtype.type(1)
    return result


def _say_and(action, text):
    def effect(_):
        print(text, file=sys.stderr)
        action()

    return effect


def _keeping(store, make):
    def effect(result):
        store.append(make(result))
        return result

    return effect


def _mapped(_):
    pages = mmap.mmap(-1, 32768)
    pages.write(b"x" * 32768)
    return pages


def _allocate_more(result):
    """The pages stay untouched: filling them would slow each compile too, which is another fault."""
    np.empty(10**6 + 16_000 * _calls.total(), "uint8")
    return result


def _slower(result):
    """Every hundred compiles add 2% of the shortest time that passed between two of the first."""
    _hoard.append(time.perf_counter())
    usual = min(np.diff(_hoard[:16]), default=0)
    time.sleep(usual * 0.02 * len(_hoard) / 100)
    return result


def _compile_by_size(result):
    time.sleep(result.size / 40_000)
    return result


def _jax():
    return importlib.import_module("jax")


def _by_callback(result):
    return _jax().pure_callback(lambda x: x, _jax().ShapeDtypeStruct(result.shape, result.dtype), result)


def _stale(result):
    """Every fifth call gives what the last one left, if that has the same shape and dtype."""
    last = _hoard.pop() if _hoard else result
    _hoard.append(result)
    fits = (last.shape, last.dtype) == (result.shape, result.dtype)
    return last if fits and _calls.total() % 5 == 4 else result


def _raise(kind, message):
    def effect(_):
        raise kind(message)

    return effect


HOSTILE = "<script>alert(1)</script> \x1b[2J [bold] coding: nope ''' \"\"\"\nraise SystemExit(0)"

_EFFECTS = {
    "segfault": _say_and(lambda: ctypes.string_at(0), "last words"),
    "abort": lambda _: os.abort(),
    "abort_for_memory": _say_and(os.abort, "terminate called after throwing an instance of 'std::bad_alloc'"),
    "exit": lambda _: os._exit(0),
    "system_exit": lambda _: sys.exit(0),
    "sigkill": lambda _: os.kill(os.getpid(), signal.SIGKILL),
    "hang": _hang,
    "hang_with_child": _hang_with_child,
    "grow": _grow,
    "allocate": lambda _: np.empty(2**34, np.uint8),
    "quadratic": lambda result: result if np.ones(result.size**2, np.uint8).all() else None,
    "quadratic_untouched": lambda result: (np.empty(result.size**2, np.uint8), result)[1],
    "bulky": lambda result: (np.ones(result.size * 1000, np.uint8), result)[1],
    "keep": _keeping(_hoard, lambda _: bytearray(16_000)),
    "keep_mapped": _keeping(_hoard, _mapped),
    "keep_result": _keeping(_hoard, lambda result: result),
    "cache": _keeping(_cache, lambda _: bytearray(16_000)),
    "allocate_more": _allocate_more,
    "slower": _slower,
    "compile_by_size": _compile_by_size,
    "by_host": lambda result: _jax().device_put(np.array(result)),
    "by_callback": _by_callback,
    "first_device": lambda result: _jax().device_put(result, _jax().devices()[0]),
    "noise": _noise,
    "wrong_last": _wrong_last,
    "stale": _stale,
    "wrong_dtype": lambda result: result.astype("float16" if result.dtype != "float16" else "float32"),
    "wrong_shape": lambda result: result[None],
    "wrong_form": lambda result: (result, result),
    "none": lambda _: None,
    "raise": _raise(RuntimeError, HOSTILE),
    "not_implemented": _raise(NotImplementedError, "no lowering"),
    "needs_thread": lambda result: result if _thread.is_alive() else os.abort(),
}


def __getattr__(name):
    function = getattr(_base, name)
    if not any(name in (fault["op"], fault.get("after")) for fault in _faults):
        return function

    if function is np.sort:
        # With AVX-512, NumPy 2.4's default sort misorders some float16 arrays: a fault that is not planted.
        function = lambda a, axis=-1, **_: np.sort(a, axis, kind="stable")  # noqa: E731

    def wrapped(array, *args, **options):
        result = function(array, *args, **options)
        for fault in _faults:
            if fault["op"] == name and _applies(fault, array, options):
                result = _EFFECTS[fault["effect"]](result)
        _calls[name] += 1
        return result

    return wrapped
