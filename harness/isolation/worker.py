"""One live worker: carries requests to it while watching its time, memory and output."""

import contextlib
import itertools
import os
import select
import socket
import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

import psutil

from harness.core.dtypes import Array
from harness.core.outcome import Died, Notice
from harness.core.redaction import Redactor
from harness.core.units import format_memory
from harness.isolation import causes
from harness.isolation.output import Tail, start_of
from harness.isolation.server import ForkServer
from harness.worker import protocol

# Often enough that a runaway overshoots by little, seldom enough to cost nothing.
_WATCH_SECONDS = 0.05
# While more replies than a few are due, they are read after a nap: being woken by each slows both processes.
_FEW_REPLIES = 4
_NAP_SECONDS = 0.003
# Well under any system's IOV_MAX.
_MOST_CHUNKS = 512
# Each refill of a socket's buffer costs both processes a wake-up.
_BUFFER_BYTES = 1 << 22
# A process stuck in a driver may not end even when killed; after this its server is given up too.
_REAP_SECONDS = 10.0


class WorkerDied(Exception):
    """The worker ended before it had answered."""

    def __init__(self, death: Died) -> None:
        self.death = death


class Worker:
    """The harness's end of one worker process."""

    def __init__(self, server: ForkServer, redact: Redactor) -> None:
        self.notices: list[Notice] = []
        self._redact = redact
        self._server = server
        self._channel, theirs = socket.socketpair()
        self._output, their_output = os.pipe()
        for end in (self._channel, theirs):
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        self._channel.setblocking(False)
        os.set_blocking(self._output, False)
        server.fork(theirs.fileno(), their_output)
        theirs.close()
        os.close(their_output)
        self._outputs = [server.output, self._output]
        self._unsent = deque[memoryview]()
        # A worker starts by describing itself.
        self._unanswered = 1
        self._hung_up = False
        self._tail = Tail(redact)
        self._kills_before = causes.kernel_oom_kills()
        self._last_resident = 0
        self._set_limits(0.0, 0)

    def post(self, requests: Iterable[tuple[dict[str, Any], Sequence[Array]]]) -> None:
        """Queue requests. They are sent while `receive` waits, and answered in turn."""
        self._tail.clear()
        for request, arrays in requests:
            self._unsent.extend(protocol.encode(request, arrays))
            self._unanswered += 1

    def receive(self, timeout: float, memory_limit: int) -> tuple[dict[str, Any], list[Array]]:
        """The next reply. What the worker tells before it is added to `notices`. Raises WorkerDied."""
        self._set_limits(timeout, memory_limit)
        self._unanswered -= 1
        try:
            reply, outputs = protocol.decode(self._fill)
            while "notice" in reply:
                self.notices.append((reply["notice"], outputs))
                reply, outputs = protocol.decode(self._fill)
        except protocol.ProtocolError as error:
            detail = start_of(f"the worker sent {error}", self._redact)
            raise WorkerDied(Died("crash", "corrupt reply", detail, self.tail())) from error
        # The watchdog sees a brief peak only by luck, and a verdict must not depend on that.
        self._hold_to_limit(reply.get("new_peak", 0))
        return reply, outputs

    def resident(self) -> int:
        """The worker's resident memory in bytes; 0 once it has gone."""
        if self._server.pid is None:
            return 0
        try:
            return psutil.Process(self._server.pid).memory_info().rss
        except psutil.Error:
            return 0

    def tail(self) -> str:
        """The end of what the worker printed since the last `post`, without its secrets."""
        for descriptor in list(self._outputs):
            self._drain(descriptor)
        return self._tail.text()

    def close(self) -> bool:
        """End the worker and its children. False if its server cannot be used again."""
        server = self._server
        server.kill_worker()
        deadline = time.monotonic() + _REAP_SECONDS
        while server.pid is not None and server.exit_code is None and time.monotonic() < deadline:
            if select.select([server.control], [], [], _WATCH_SECONDS)[0]:
                server.read()
        self._channel.close()
        os.close(self._output)
        return server.exit_code is not None and not server.gone

    def _set_limits(self, timeout: float, memory_limit: int) -> None:
        self._memory_limit = memory_limit
        self._timeout = self._time_left = timeout
        self._last_watch = time.monotonic()

    def _send(self) -> None:
        """As much as the socket takes."""
        try:
            count = self._channel.sendmsg(itertools.islice(self._unsent, _MOST_CHUNKS))
        except BlockingIOError:
            return
        except ConnectionError:
            # What it answered before it went can still be read.
            self._unsent.clear()
            return
        while self._unsent and count >= len(self._unsent[0]):
            count -= len(self._unsent.popleft())
        if count:
            self._unsent[0] = self._unsent[0][count:]

    def _fill(self, buffer: memoryview) -> None:
        while len(buffer):
            if self._unsent:
                self._send()
            try:
                count = self._channel.recv_into(buffer)
            except BlockingIOError:
                count = 0
            except ConnectionError:
                count, self._hung_up = 0, True
            else:
                self._hung_up = count == 0
            if count == 0:
                self._wait()
            buffer = buffer[count:]

    def _wait(self) -> None:
        server = self._server
        if server.exit_code is not None:
            was_large = self._last_resident > self._memory_limit // 2
            raise WorkerDied(
                causes.explain_exit(
                    server.exit_code, self.tail(), kills_before=self._kills_before, was_large=was_large
                )
            )
        channel = [] if self._hung_up else [self._channel]
        naps = self._unanswered > _FEW_REPLIES and not self._unsent
        readers: list[Any] = [server.control, *self._outputs, *([] if naps else channel)]
        seconds = _NAP_SECONDS if naps else _WATCH_SECONDS
        for ready in select.select(readers, channel if self._unsent else [], [], seconds)[0]:
            if ready is server.control:
                server.read()
            elif ready is not self._channel:
                self._drain(ready)
        # While a reply waits, the worker is past the call that a limit would be charged to.
        if server.exit_code is None and not (self._unanswered and select.select(channel, [], [], 0)[0]):
            self._watch()

    def _watch(self) -> None:
        elapsed = time.monotonic() - self._last_watch
        if elapsed < _WATCH_SECONDS:
            return
        self._last_watch += elapsed
        # A long gap means that this process was suspended too, which is no fault of the backend's.
        self._time_left -= min(elapsed, 1.0)
        self._last_resident = self.resident() or self._last_resident
        self._hold_to_limit(self._last_resident)
        if self._time_left <= 0:
            raise WorkerDied(Died("timeout", "", f"no result within {self._timeout:.3g} s", self.tail()))

    def _hold_to_limit(self, resident: int) -> None:
        if resident > self._memory_limit:
            limit = format_memory(self._memory_limit)
            raise WorkerDied(causes.out_of_memory(f"memory grew past the limit of {limit}", self.tail()))

    def _drain(self, descriptor: int) -> None:
        with contextlib.suppress(BlockingIOError):
            # A pipe holds 64 KiB unless it was enlarged, so one read empties it.
            chunk = os.read(descriptor, 1 << 20)
            if not chunk:
                self._outputs.remove(descriptor)
            self._tail.add(chunk)
