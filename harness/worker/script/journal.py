"""What a script is doing, kept in a folder of files so that it outlives the script's process.

A *slot* holds the latest step of one kind, with its inputs, in the protocol's format. The counters are in
shared memory: they say which slots are live, and the harness watches them for progress.
"""

from __future__ import annotations

import contextlib
import json
import mmap
import os
from typing import Any, Sequence

from .. import protocol

SLOTS = ("program", "call", "equation")
# `ticks` moves whenever a step begins or ends. A slot's counter is 1 while its step is under way.
# `unheard` counts the runs of modules that the harness was not told of.
COUNTERS = ("ticks", "calls", "programs", "compiling", "unheard", *SLOTS)
_PLACES = {name: place for place, name in enumerate(COUNTERS)}
# Larger inputs are not kept: copying them would cost more than the call.
MOST_BYTES = 1 << 28


class Journal:
    """The folder of counters and steps that the script's process writes and the harness reads."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._files: dict[str, int] = {}
        size = 8 * len(COUNTERS)
        os.ftruncate(self._file("counters"), size)
        self._counters = memoryview(mmap.mmap(self._file("counters"), size)).cast("q")

    def _file(self, name: str, flags: int = 0) -> int:
        if name not in self._files:
            path = os.path.join(self.folder, name)
            self._files[name] = os.open(path, os.O_RDWR | os.O_CREAT | flags, 0o600)
        return self._files[name]

    def close(self) -> None:
        for descriptor in self._files.values():
            os.close(descriptor)

    def __getitem__(self, counter: str) -> int:
        return self._counters[_PLACES[counter]]

    def count(self, counter: str) -> None:
        self._counters[_PLACES[counter]] += 1

    def set(self, counter: str, value: int) -> None:
        self._counters[_PLACES[counter]] = value

    def write(self, name: str, header: dict[str, Any], arrays: Sequence[Any] = ()) -> None:
        descriptor, offset = self._file(name), 0
        for chunk in protocol.encode(header, arrays):
            while len(chunk):
                written = os.pwrite(descriptor, chunk, offset)
                chunk, offset = chunk[written:], offset + written

    def read(self, name: str) -> tuple[dict[str, Any], list[Any]] | None:
        """None unless a whole message was written."""
        with contextlib.suppress(FileNotFoundError, EOFError, protocol.ProtocolError):  # noqa: SIM117
            with open(os.path.join(self.folder, name), "rb") as file:

                def fill(buffer: memoryview) -> None:
                    if file.readinto(buffer) < len(buffer):
                        raise EOFError

                return protocol.decode(fill)
        return None

    def begin(self, slot: str, header: dict[str, Any], arrays: Sequence[Any] = ()) -> None:
        self._counters[_PLACES[slot]] = 0
        try:
            self.write(slot, header, arrays)
        except OSError:
            # The disk has no room for the inputs, which is no reason to fail the script.
            self.write(slot, header)
        self._counters[_PLACES[slot]] = 1
        self.count("ticks")

    def end(self, slot: str) -> None:
        self._counters[_PLACES[slot]] = 0
        self.count("ticks")

    def append(self, name: str, record: dict[str, Any]) -> None:
        os.write(self._file(name, os.O_APPEND), json.dumps(record).encode() + b"\n")

    def clear(self, name: str) -> None:
        os.ftruncate(self._file(name, os.O_APPEND), 0)

    def records(self, name: str) -> list[dict[str, Any]]:
        with contextlib.suppress(FileNotFoundError), open(os.path.join(self.folder, name), "rb") as file:
            return [json.loads(line) for line in file if line.endswith(b"\n")]
        return []
