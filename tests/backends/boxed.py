"""A vendor's adapter, for a library whose arrays are opaque and live on a device.

PLANTED is a JSON list of faults, each with an `op` and an `effect`. BOXED_LOG names a file that gets a line
for each worker that starts and each call.
"""

import functools
import hashlib
import json
import os

import numpy as np

NAME = "boxed"
UNSUPPORTED = "no kernel for"
FAULTS = {fault["op"]: fault["effect"] for fault in json.loads(os.environ.get("PLANTED", "[]"))}
STATE = {"platform": "", "is_broken": False, "imported_by": os.getpid()}


class Box:
    def __init__(self, values, device=None):
        self.values, self.device = np.asarray(values), device or STATE["platform"]
        self.dtype = self.values.dtype

    def __add__(self, other):
        return Box(self.values + other.values)


def log(**record):
    if "BOXED_LOG" in os.environ:
        with open(os.environ["BOXED_LOG"], "a") as file:
            file.write(json.dumps(record) + "\n")


def call(op, *args, **options):
    args = [x.values if isinstance(x, Box) else x for x in args]
    options = {name: x.values if isinstance(x, Box) else x for name, x in options.items()}
    log(op=op, inputs=hashlib.sha256(b"".join(np.asarray(x).tobytes() for x in args)).hexdigest())
    effect, result = FAULTS.get(op), getattr(np, op)(*args, **options)
    if effect == "sticky" and np.size(args[0]) >= 500:
        STATE["is_broken"] = True
        raise RuntimeError("illegal address")
    if effect in ("lacks", "raises"):
        raise RuntimeError(
            f"{'no kernel for' if effect == 'lacks' else 'cannot lower'} {result.size} of gather"
        )
    if effect == "leaks_token":
        raise RuntimeError(f"refused {os.environ['VENDOR_TOKEN']}")
    if effect == "coarse":
        result = result * np.asarray(1 + 20 * np.finfo(result.dtype).eps, result.dtype)
    return Box(result + 1 if effect == "wrong" else result, "cpu" if effect == "falls_back" else None)


class Namespace:
    __name__ = "boxed"

    def __getattr__(self, op):
        getattr(np, op)
        return functools.partial(call, op)


xp = Namespace()


def start(platform, config):
    STATE["platform"] = platform or "cpu"
    preallocates = os.environ.get("XLA_PYTHON_CLIENT_PREALLOCATE")
    log(config=config, preallocates=preallocates, is_forked=STATE["imported_by"] != os.getpid())


def platform_of(array):
    return array.device


def put(array):
    if STATE["is_broken"]:
        raise RuntimeError("illegal address")
    if array.dtype.name in ("bfloat16", "float16"):
        raise TypeError("no 16-bit floats")
    return Box(array)


def get(array):
    return array.values


def vmap(f, axes):
    def mapped(*inputs):
        pairs = list(zip(inputs, axes, strict=True))
        lanes = next(x.values.shape[axis] for x, axis in pairs if axis is not None)
        if FAULTS.get("vmap") == "raises":
            raise RuntimeError("tracing failed")
        turns = [f(*(x if a is None else Box(x.values.take(k, a)) for x, a in pairs)) for k in range(lanes)]
        return Box(np.zeros(())) if "unbatched" in FAULTS.values() else Box([turn.values for turn in turns])

    return mapped
