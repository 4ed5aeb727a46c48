"""A stand-in for `jax.numpy`, whose functions are the backend's and are recorded."""

from __future__ import annotations

import functools
import sys
import types
from typing import Any, Callable

import numpy as np

from ..terms import leaves, mapped
from .arguments import is_array, is_tracer, parameters_of
from .recorder import Function, Recorder

_SUBMODULES = ("fft", "linalg")
# These compute nothing on a device.
_NO_CALLS = """array2string array_repr array_str broadcast_shapes can_cast einsum_path finfo frompyfunc
    get_printoptions iinfo iscomplexobj isdtype isrealobj isscalar issubdtype iterable load loadtxt
    may_share_memory ndim printoptions promote_types result_type save savetxt savez savez_compressed
    set_printoptions seterr shape shares_memory size vectorize"""


class Delegate:
    """A callable that in every other way is the one that it wraps."""

    def __init__(self, wrapped: Function) -> None:
        functools.update_wrapper(self, wrapped, updated=())

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.__wrapped__(*args, **options)

    def __getattr__(self, name: str) -> Any:
        if name == "__wrapped__":
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> Any:
        return _same, (self.__wrapped__,)

    def __deepcopy__(self, memo: Any) -> Any:
        return self


def _same(function: Function) -> Function:
    return function


class Recorded(Delegate):
    """Stands in for one function of the namespace, and passes its calls to the recorder."""

    def __init__(self, recorder: Recorder, op: str, original: Function, served: Function, stock: Any) -> None:
        """`original` is what the script would have called, and `served` what it does call."""
        super().__init__(original)
        self.recorded_op = op
        self._given = recorder, original, served, stock, parameters_of(stock or original)

    def __call__(self, *args: Any, **options: Any) -> Any:
        recorder, original, served, stock, names = self._given
        if recorder.thread.in_call:
            return original(*args, **options)
        return recorder.call(self.recorded_op, served, stock, names, args, options)


def _unwrapped(value: Any) -> Any:
    return value.__wrapped__ if isinstance(value, Recorded) else value


class RecordedOfJax(Recorded):
    """The same for a function of `lax`, `nn` and the like, which may be given a function."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        recorder, original, served, stock, names = self._given
        function = original if recorder.thread.in_call else served

        def unwrapped(*own: Any, **named: Any) -> Any:
            # JAX knows a sum over a window by its being given `lax.add` itself.
            return function(*map(_unwrapped, own), **{name: _unwrapped(x) for name, x in named.items()})

        given = leaves([args, list(options.values())])
        # The calls in a loop's body are the script's own.
        if recorder.thread.in_call or any(callable(x) and not isinstance(x, (type, Recorded)) for x in given):
            return unwrapped(*args, **options)
        other = None if served is stock else stock
        return recorder.call(self.recorded_op, unwrapped, other, names, args, options)


def find(module: Any, op: str) -> Any:
    return functools.reduce(lambda owner, name: getattr(owner, name, None), op.split("."), module)


def through_numpy(recorder: Recorder, op: str, function: Function, stock: Function) -> Function:
    """A function of a backend with NumPy's arrays, for a script that has JAX's."""
    jax = sys.modules["jax"]

    def converted(*args: Any, **options: Any) -> Any:
        if not any(map(is_tracer, leaves([args, list(options.values())]))):
            given = jax.tree_util.tree_map(lambda x: np.array(x) if is_array(x) else x, (args, options))
            try:
                result = function(*given[0], **given[1])
            except TypeError as error:
                if "keyword argument" not in str(error):
                    raise
            else:
                return _on_device(jax, result)
        recorder.journal.append("elsewhere", {"op": op})
        return stock(*args, **options)

    return converted


def _on_device(jax: Any, result: Any) -> Any:
    placed = mapped(lambda x: jax.device_put(x) if isinstance(x, (np.ndarray, np.generic)) else x, result)
    if hasattr(result, "_fields"):
        return type(result)(*placed)
    return tuple(placed) if isinstance(result, tuple) else placed


class Namespace(types.ModuleType):
    """A module that offers another's attributes, with its functions wrapped."""

    def __init__(self, module: Any, wrap: Callable[[str, Function], Function], prefix: str = "") -> None:
        """`wrap` takes an op's name and its function in `module`."""
        super().__init__(module.__name__)
        vars(self).update({key: value for key, value in vars(module).items() if key.startswith("__")})
        vars(self).pop("__getattr__", None)
        vars(self).setdefault("__all__", [name for name in dir(module) if not name.startswith("_")])
        self._wrapping = module, wrap, prefix

    def __dir__(self) -> list[str]:
        return dir(self._wrapping[0])

    def __getattr__(self, name: str) -> Any:
        module, wrap, prefix = self._wrapping
        value = getattr(module, name)
        # A backend that is asked for its function may look for that here.
        setattr(self, name, value)
        if name in _SUBMODULES and not prefix:
            value = Namespace(value, wrap, f"{name}.")
        elif callable(value) and not (
            isinstance(value, type) or name.startswith("_") or name in _NO_CALLS.split()
        ):
            value = wrap(prefix + name, value)
        setattr(self, name, value)
        return value


def put_in_place(name: str, namespace: Namespace) -> None:
    """Whatever imports the module from now on gets the stand-in. What has it already keeps the real one."""
    package, _, own = name.rpartition(".")
    sys.modules[name] = namespace
    if package:
        setattr(sys.modules[package], own, namespace)
    for submodule in _SUBMODULES:
        if f"{name}.{submodule}" in sys.modules:
            sys.modules[f"{name}.{submodule}"] = getattr(namespace, submodule)
