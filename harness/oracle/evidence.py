"""What the reference says of a case: the truth in a wider dtype, NumPy's own answer, and the dtypes due."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from harness.core import dtypes
from harness.core.case import Case, tags
from harness.core.dtypes import Array
from harness.core.functions import absolute, load_function
from harness.core.outcome import Returned
from harness.oracle import declared, promotion
from harness.spec.backend import Backend
from harness.spec.op import OpSpec
from harness.worker.dtypes import BEYOND_NUMPY, name_of

# Runs a case on NumPy with these arrays, whatever dtypes the case names. Raises Undecided if NumPy fails.
Reference = Callable[[Case, Sequence[Array]], Returned]

# These rules involve no rounding, or (LAPACK) have nothing wider, so float64 serves for every float.
_FLOAT64_SERVES = ("exact", "equal", "property")


class Undecided(Exception):
    """No sound verdict exists."""


def cast(array: Array, dtype: str) -> Array:
    """The array in the dtype of this name."""
    source = name_of(array.dtype)
    if source != dtype and {source, dtype} <= {*BEYOND_NUMPY}:
        # ml_dtypes cannot cast between every two of its own dtypes.
        array = array.astype(dtypes.info(source).numpy_stand_in)
    return array.astype(dtypes.numpy_dtype(dtype), copy=False)


def widened(array: Array) -> Array:
    """Floats as float64 or complex128, unless they are wider. An integer that NumPy lacks gets 8 bits."""
    name = name_of(array.dtype)
    if name not in dtypes.ALL:
        return array
    if not dtypes.is_inexact(name):
        return cast(array, dtypes.info(name).numpy_stand_in)
    return cast(array, "complex128" if dtypes.is_complex(name) else "float64")


def flush(array: Array) -> Array:
    """`array` with its subnormals, real and imaginary, as zeros of the same sign."""
    tiny = dtypes.float_info(array.dtype.name)[1]
    parts = np.ascontiguousarray(array).reshape(-1).view(dtypes.numpy_dtype(dtypes.real_of(array.dtype.name)))
    flushed = np.where(abs(parts) < tiny, parts * parts.dtype.type(0), parts).astype(parts.dtype)
    return flushed.view(array.dtype).reshape(array.shape)


def _rounds_twice(array: Array, dtype: str) -> bool:
    """Whether float32 rounds an integer onto the midpoint of two numbers of the narrow float `dtype`."""
    target, digits = dtypes.info(dtype), dtypes.info("float32").digits
    if array.dtype.kind not in "iu" or not target.is_narrow_float or target.largest <= 2**digits:
        return False
    single, step = np.atleast_1d(array.astype(np.float32)), 2 ** (digits - target.digits)
    is_midpoint = single.view(np.uint32) % step == step // 2
    return bool((is_midpoint & (single != array.astype(np.longdouble))).any())


class Evidence:
    """One case with its inputs, and the reference's answers about it, each asked for when first needed."""

    def __init__(
        self,
        spec: OpSpec,
        backend: Backend,
        case: Case,
        arrays: Sequence[Array],
        reference: Reference,
        *,
        flushed: Collection[int] = (),
        returned: Sequence[str] = (),
    ) -> None:
        self.spec = spec
        self.backend = backend
        self.case = case
        self.arrays = arrays
        self.reference = reference
        # The inputs that are read as a backend that flushes subnormals may read them.
        self.flushed = flushed
        # The dtypes of the backend's results, which count where its promotion rules are its own.
        self.returned = returned
        # For one lane of a derivative: its share of the tangents or cotangents, of each order.
        self.weights: Sequence[Sequence[Array]] = ()
        if backend.target.settings.accuracy or declared.function_ulps(backend):
            self.spec = declared.with_accuracy(spec, backend, self.working)

    @cached_property
    def matmul_epsilon(self) -> float:
        return declared.matmul_epsilon(self.spec, self.backend, self.case, self.working)

    @property
    def results(self) -> Sequence[Array]:
        """What each call of a chain gives."""
        return ()

    def as_seen(self, array: Array) -> Array:
        return flush(array) if array.dtype.name in self.backend.flushed_dtypes else array

    def flushing(self, inputs: Collection[int]) -> "Evidence":
        given = self.spec, self.backend, self.case, self.arrays, self.reference
        return Evidence(*given, flushed=inputs, returned=self.returned)

    def _operand(self, index: int) -> Array:
        if index not in self.flushed:
            return cast(self.arrays[index], self.working)
        return self.as_seen(cast(self.as_seen(self.arrays[index]), self.working))

    @cached_property
    def working(self) -> str:
        """The dtype that the operands are converted to before the op is applied."""
        for tag, name in tags(self.case.call.args.get("dtype")):
            if tag == "dtype":
                return str(name)
        strong, weak = (
            [data.dtype for data in self.case.inputs if data.operand and data.weak == is_weak]
            for is_weak in (False, True)
        )
        has_float = any(map(dtypes.is_inexact, strong))
        strong = strong if strong or weak else [self.case.dtype]
        if self.backend.promotion == "jax":
            common = promotion.common_dtype(strong, weak, self.case.x64)
            if self.spec.promotion:
                return str(load_function(self.spec.promotion)(common, self.case))
            return promotion.working_dtype(self.spec.result[0], common, self.case.x64)
        if self.backend.promotion == "own":
            # Only JAX narrows what two arrays promote to.
            x64 = promotion.join(strong or ["bool"]) in dtypes.NEED_X64
            common = promotion.common_dtype(strong, weak, x64)
            is_open = self.spec.result[0] == "default" or not has_float
            return promotion.own_working_dtype(common, self.returned, is_open=is_open)
        in_numpy = all(dtypes.info(name).in_numpy for name in strong)
        joined = [np.result_type(*strong).name] if strong and in_numpy else strong
        common = promotion.common_dtype(joined, weak, x64=True)
        floats = [array.dtype.name for array in self.native.arrays if dtypes.is_inexact(array.dtype.name)]
        if floats and (not dtypes.is_inexact(common) or self.spec.result[0] == "default"):
            return dtypes.real_of(floats[0])
        return common

    @cached_property
    def operands(self) -> list[Array]:
        if any(_rounds_twice(array, self.working) for array in self.arrays):
            raise Undecided(f"an integer's {self.working} depends on whether it is rounded to float32 first")
        if self.matmul_epsilon and any(
            declared.rounds_to_infinity(a, self.matmul_epsilon) for a in self.arrays
        ):
            raise Undecided("a factor is finite in float32, and may not be in the matmul's format")
        return [
            self._operand(i) if data.operand else self.arrays[i] for i, data in enumerate(self.case.inputs)
        ]

    @cached_property
    def wide_dtype(self) -> str:
        oracle = self.spec.oracle
        width = oracle.width or ("double" if oracle.rule in _FLOAT64_SERVES else "extended")
        if not dtypes.is_inexact(self.working) or (width == "own" and not self.case.derivative):
            return self.working
        real = np.longdouble if self.working in dtypes.NEED_X64 and width == "extended" else np.float64
        return np.result_type(real, np.complex64 if dtypes.is_complex(self.working) else real).name

    @cached_property
    def wide(self) -> list[Array]:
        return self.map_operands(lambda array: cast(array, self.wide_dtype), self.operands)

    def map_operands(self, function: Callable[[Array], Array], arrays: Sequence[Array]) -> list[Array]:
        return [
            np.asarray(function(a)) if data.operand else a
            for data, a in zip(self.case.inputs, arrays, strict=True)
        ]

    @cached_property
    def args(self) -> dict[str, Any]:
        """The call's arguments by name, with widened operands."""
        return self.case.call.bind(self.wide)

    def ask(self, arrays: Sequence[Array], **changes: Any) -> Returned:
        """The reference's result for other inputs, in their own dtype. `changes` replace given arguments."""
        call, inputs = self.case.call, self.case.inputs
        if dtypes.is_inexact(self.working) and call.args.get("dtype"):
            own = (array.dtype.name for data, array in zip(inputs, arrays, strict=True) if data.operand)
            changes = {"dtype": {"dtype": next(own, self.wide_dtype)}, **changes}
        args = {name: changes.get(name, term) for name, term in call.args.items()}
        if self.spec.random_stream:
            args["partitionable"] = self.backend.random_stream == "partitionable"
        if self.spec.is_collective and self.case.sharding:
            args["mesh"] = list(self.case.sharding.mesh)
        if self.spec.reference:
            call = replace(call, function=absolute(self.spec.reference), args=args)
        elif self.spec.is_jax_only:
            call = replace(call, function=self.spec.namesake, args=args)
        elif changes or self._foreign:
            call = replace(call, args={name: args[name] for name in args if name not in self._foreign})
        strong = tuple(replace(data, weak=False) if data.weak else data for data in inputs)
        is_same = call is self.case.call and strong == inputs
        case = (
            self.case if is_same else replace(self.case, inputs=strong, calls=(*self.case.calls[:-1], call))
        )
        result = self.reference(case, arrays)
        return Returned(result.form, [*map(widened, result.arrays)], result.measurements, result.output)

    @cached_property
    def _foreign(self) -> set[str]:
        """The options given that NumPy does not have."""
        return {n for n, a in self.spec.arguments.items() if a.library == "jax" and n in self.case.call.args}

    @cached_property
    def truth(self) -> Returned:
        return self.ask(self.wide)

    @cached_property
    def native(self) -> Returned:
        """NumPy's own result, at the backend's width."""
        if self.backend.promotion == "numpy":
            return self.reference(self.case, self.arrays)
        if self._foreign or self.spec.is_jax_only or self.case.op.startswith("at."):
            return self.ask(self.operands)
        return self.reference(self.case, self.operands)

    def allowed_dtypes(self, output: int) -> tuple[str, ...]:
        if self.backend.promotion == "numpy":
            return (self.native.arrays[output].dtype.name,)
        rule = self.spec.result[min(output, len(self.spec.result) - 1)]
        kind = self.truth.arrays[output].dtype.kind
        if self.backend.promotion == "jax":
            return promotion.result_dtypes(rule, self.working, kind, self.case.x64)
        asked = self.case.call.args.get("dtype") is not None
        allowed = promotion.own_result_dtypes(rule, self.working, kind, asked=asked)
        if set(allowed) <= set(self.backend.lacks):
            raise Undecided(f"the result is due in {allowed[0]}, which the backend lacks")
        got = self.returned[output] if output < len(self.returned) else None
        return (got,) if got in allowed else allowed
