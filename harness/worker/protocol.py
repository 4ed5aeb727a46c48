"""The wire format: a length, a JSON header, then the raw bytes of each array that it lists.

There is no pickle, which does not cross NumPy versions.
"""

from __future__ import annotations

import json
import socket
import struct
from typing import Any, Callable, Iterator, Sequence

import numpy as np

from .dtypes import dtype_named, name_of

_LENGTH = struct.Struct("<I")
# Headers hold a traceback, or a call, which may be a whole module. A longer one means a corrupt stream.
MAX_HEADER_BYTES = 1 << 28
# The characters of an error that are sent. The harness keeps far fewer, and needs the rest to see the whole
# of a secret that its own cut goes through.
MAX_TEXT = 1 << 16
# Each write wakes the reader, which costs more than copying this much.
_JOINED_BYTES = 1 << 16


class ProtocolError(Exception):
    """The peer sent something that is not a message."""


def error_fields(error: BaseException) -> dict[str, Any]:
    try:
        message = str(error)
    except Exception as failure:
        message = f"its text cannot be read: str() raises {type(failure).__name__}"
    return {"raised": [kind.__name__ for kind in type(error).__mro__], "message": message[:MAX_TEXT]}


def _raw(array: np.ndarray[Any, Any]) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def encode(header: dict[str, Any], arrays: Sequence[np.ndarray[Any, Any]] = ()) -> Iterator[memoryview]:
    """The chunks of one message."""
    text = json.dumps(dict(header, arrays=[[name_of(a.dtype), a.shape] for a in arrays])).encode()
    yield memoryview(_LENGTH.pack(len(text)) + text)
    for array in arrays:
        if array.size:
            yield _raw(array)


def decode(fill: Callable[[memoryview], None]) -> tuple[dict[str, Any], list[np.ndarray[Any, Any]]]:
    """Read one message through `fill`, which fills a buffer completely or raises."""
    prefix = bytearray(_LENGTH.size)
    fill(memoryview(prefix))
    (length,) = _LENGTH.unpack(prefix)
    if length > MAX_HEADER_BYTES:
        raise ProtocolError(f"a header of {length} bytes")
    text = bytearray(length)
    fill(memoryview(text))
    try:
        header = json.loads(text)
        arrays = [np.empty(shape, dtype_named(name)) for name, shape in header.pop("arrays")]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ProtocolError(f"an unreadable header ({error})") from error
    for array in arrays:
        if array.size:
            fill(_raw(array))
    return header, arrays


def send(channel: socket.socket, header: dict[str, Any], arrays: Sequence[np.ndarray[Any, Any]] = ()) -> None:
    chunks = list(encode(header, arrays))
    for chunk in [memoryview(b"".join(chunks))] if sum(map(len, chunks)) <= _JOINED_BYTES else chunks:
        channel.sendall(chunk)


def receive(channel: socket.socket) -> tuple[dict[str, Any], list[np.ndarray[Any, Any]]]:
    """Block for one message. Raises EOFError when the peer has gone."""

    def fill(buffer: memoryview) -> None:
        while len(buffer):
            count = channel.recv_into(buffer)
            if not count:
                raise EOFError
            buffer = buffer[count:]

    return decode(fill)
