"""Watches what each call does to memory that is not its own: its inputs, and the results of earlier calls."""

from __future__ import annotations

import contextlib
from collections import deque
from typing import Any, Iterator, Sequence

import numpy as np

from .runners import Runner

# A pool of buffers may be some calls deep. What is held must not bring a worker near its limit.
_MOST_HELD = 8
_MOST_HELD_BYTES = 2**23


def shares_memory(result: Any, source: Any, get: Any) -> bool:
    """Reproducers quote this."""
    if hasattr(result, "unsafe_buffer_pointer") and hasattr(source, "unsafe_buffer_pointer"):
        # A plugin need not say where its buffers are.
        with contextlib.suppress(RuntimeError):
            if result.unsafe_buffer_pointer() == source.unsafe_buffer_pointer() != 0:
                return True
    return result is source or bool(np.may_share_memory(get(result), get(source)))


class BufferWatch:
    """Names each breach as [what, the input's place]; see harness.checks.buffers."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        # Of each recent call: its result, which keeps the buffers in use; those on the host; and their bytes.
        self._held: deque[tuple[Any, Sequence[Any], list[bytes]]] = deque(maxlen=_MOST_HELD)

    def _bytes(self, value: Any) -> bytes | None:
        """None for an array that has been deleted."""
        is_deleted = hasattr(value, "is_deleted") and value.is_deleted()
        return None if is_deleted else self._runner.fetch(value).tobytes()

    def of_inputs(
        self, request: dict[str, Any], arrays: Sequence[Any], before: Sequence[bytes], inputs: Sequence[Any]
    ) -> Iterator[list[Any]]:
        """`arrays` are on the host, and had the bytes `before`. The call was given `inputs`."""
        may_change = request["may_write"] and self._runner.changes_in_place
        for i, (array, old, given) in enumerate(zip(arrays, before, inputs)):
            if i in request["weak"] or (may_change and i == 0) or (now := self._bytes(given)) == old:
                continue
            # A library may change some values on their way in, as by flushing subnormals.
            plain = np.frombuffer(old, array.dtype).reshape(array.shape)
            if now == (arrived := self._bytes(self._runner.put(plain.copy()))):
                continue
            again = self._runner.given(plain.copy(), request["layouts"].get(str(i), ""))
            yield ["changed" if self._bytes(again) == arrived else "arrival", i]

    def of_copy(self, result: Any, inputs: Sequence[Any]) -> Iterator[list[Any]]:
        for i, source in enumerate(inputs):
            if hasattr(source, "shape") and 0 not in source.shape and hasattr(result, "shape"):
                yield from [["shared", i]] * shares_memory(result, source, self._runner.fetch)

    def of_earlier_results(self, result: Any, outputs: Sequence[Any]) -> Iterator[list[Any]]:
        """`result` is then held in its turn. Only memory that the host can see is watched."""
        if any(x.tobytes() != old for _, arrays, olds in self._held for x, old in zip(arrays, olds)):
            self._held.clear()
            yield ["overwritten", None]
        if sum(x.nbytes for x in outputs) <= _MOST_HELD_BYTES:
            self._held.append((result, outputs, [x.tobytes() for x in outputs]))
        while sum(len(old) for *_, olds in self._held for old in olds) > _MOST_HELD_BYTES:
            self._held.popleft()
