"""Runs jobs on Dask distributed. A Dask worker only keeps drivers, so no backend's death can take it down."""

import contextlib
import logging
import tempfile
import threading
import uuid
import weakref
from collections.abc import Iterator, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, Self

import dask.config
import distributed

from harness import __version__
from harness.core.errors import HarnessError, RunError, UsageError
from harness.execution.events import Event, JobFailed, StepFinished
from harness.execution.executor import Clock, batches
from harness.execution.pool import Pool
from harness.plan import identity
from harness.plan.job import Task
from harness.spec.backend import Backend, Target

LOCAL = "local"
_HOST = "127.0.0.1"
_CONNECT_SECONDS = 30
# How long a cluster may be without a worker that could take a job, as while a killed one restarts.
_WORKERLESS_SECONDS = 120
_POLL_SECONDS = 2.0
# Tasks in the scheduler's hands for each thread. More would only cost the order, and memory.
_AHEAD = 2


def _leases(run: str) -> Path:
    """Through this file, all the Dask workers on one machine share its devices."""
    return Path(tempfile.gettempdir(), f"harness-{run}.leases")


class _Seats:
    """On a worker: a driver for each thread that has had a task. A driver dies with its thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pools: dict[int, tuple[str, Pool, list[Backend]]] = {}

    def take(self, run: str, targets: Sequence[Target]) -> tuple[Pool, list[Backend]]:
        thread = threading.get_ident()
        with self._lock:
            owner, pool, backends = self._pools.get(thread, ("", Pool(0), []))
            if owner != run or not backends:
                # Also that of a run whose client was killed.
                pool.shrink(0)
                pool, backends = Pool(1, _leases(run)), []
                self._pools[thread] = run, pool, backends
        if not backends:
            backends += pool.start(targets)
        return pool, backends

    def clear(self, run: str) -> None:
        with self._lock:
            for thread in [thread for thread, (owner, _, _) in self._pools.items() if owner == run]:
                self._pools.pop(thread)[1].shrink(0)
        _leases(run).unlink(missing_ok=True)


_SEATS = _Seats()


def _versions() -> dict[str, str]:
    """The reference and the generator run on the workers, and decide the cases."""
    names = ("numpy", "hypothesis")
    return {"the harness's version": __version__} | {f"{n}'s version": metadata.version(n) for n in names}


def _start(run: str, targets: Sequence[Target]) -> list[Backend]:
    return _SEATS.take(run, targets)[1]


def _clear(run: str) -> None:
    _SEATS.clear(run)


def _named(backends: Sequence[Backend]) -> identity.Identity:
    return {name: value for backend in backends for name, value in identity.of_backend(backend).items()}


def _work(run: str, targets: Sequence[Target], wanted: identity.Identity, batch: list[Task]) -> list[Event]:
    pool, backends = _SEATS.take(run, targets)
    if text := identity.differences(wanted, _versions() | _named(backends)):
        raise RunError(f"the worker {distributed.get_worker().name} differs from the rest of the run: {text}")
    return [event for event in pool.run(batch) if not isinstance(event, StepFinished)]


def _usable(address: str) -> str:
    """Raises ValueError. A client that fails for these reasons takes a minute to close."""
    distributed.comm.get_address_host(address)
    is_secured = distributed.Security().get_connection_args("client")["ssl_context"] is not None
    if address.startswith("tls://") and not is_secured:
        raise ValueError(
            "set ca-file, client.cert and client.key under distributed.comm.tls in Dask's config"
        )
    return address


class Cluster:
    """The `Executor` for --scheduler."""

    def __init__(self, address: str, size: int, resources: Mapping[str, float]) -> None:
        """`size` is the number of workers of a local cluster."""
        self._address = address
        self._size = size
        self._resources = dict(resources)
        self._run = uuid.uuid4().hex
        self._stack = contextlib.ExitStack()
        self._most: int | None = None
        self._targets: Sequence[Target] = ()
        self._wanted = _versions()
        self._news = threading.Event()
        self._futures: weakref.WeakSet[Any] = weakref.WeakSet()

    def _local(self) -> Any:
        # Dask would tune these variables for its workers, and backends would inherit them.
        self._stack.enter_context(dask.config.set({"distributed.nanny.pre-spawn-environ": {}}))
        return distributed.LocalCluster(
            n_workers=self._size,
            threads_per_worker=1,
            host=_HOST,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_HOST}:0", "dashboard": False},
            worker_dashboard_address=f"{_HOST}:0",
            memory_limit=None,
            resources=self._resources,
            silence_logs=logging.CRITICAL,
        )

    def __enter__(self) -> Self:
        with self._stack as stack:
            try:
                address = (
                    stack.enter_context(self._local()) if self._address == LOCAL else _usable(self._address)
                )
                client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (ValueError, TypeError) as error:
                raise UsageError(f"--scheduler {self._address}: {error}") from error
            except (OSError, RuntimeError) as error:
                raise RunError(f"--scheduler: cannot reach {self._address}: {error}") from error
            self._client = stack.enter_context(client)
            stack.callback(self._clear)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _clear(self) -> None:
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._futures))
            self._client.run(_clear, self._run, on_error="ignore")

    def shrink(self, size: int) -> None:
        """A local cluster shares this machine's devices. In any other, workers wait for their turn."""
        self._most = min(size, self._size) if self._address == LOCAL else None

    def _threads(self) -> int:
        """Of the workers that have the resources."""
        try:
            workers = self._client.scheduler_info(n_workers=-1)["workers"].values()
        except (OSError, RuntimeError, KeyError) as error:
            raise RunError(f"lost the scheduler {self._address}: {error}") from error
        if self._client.status != "running":
            raise RunError(f"lost the scheduler {self._address}; --resume goes on")
        needs = self._resources.items()
        return sum(w["nthreads"] for w in workers if all(w["resources"].get(k, 0) >= n for k, n in needs))

    def _submit(self, function: Any, *arguments: Any, priority: int = 0) -> Any:
        # Inside a closure, where Dask does not search the arguments for keys of its own.
        given, key = (self._run, self._targets, *arguments), f"harness-{uuid.uuid4().hex}"
        # A local worker's name is its number. Moving from one to another would move the device too.
        where = {"resources": self._resources or None, "workers": self._most and [*range(self._most)]}
        future = self._client.submit(lambda: function(*given), key=key, priority=priority, **where)
        future.add_done_callback(lambda _: self._news.set())
        self._futures.add(future)
        return future

    def _wait(self, futures: Sequence[Any], clock: Clock) -> set[Any]:
        """Those that are done, once any is or time is up."""
        idle = 0.0
        while not clock.is_up:
            self._news.clear()
            if done := {future for future in futures if future.done()}:
                return done
            if self._news.wait(min(_POLL_SECONDS, clock.left or _POLL_SECONDS)):
                continue
            idle = 0 if self._threads() else idle + _POLL_SECONDS
            if idle >= _WORKERLESS_SECONDS:
                wanted = f" with the resources {self._resources}" if self._resources else ""
                raise RunError(f"{self._address} has had no worker{wanted} for {_WORKERLESS_SECONDS} s")
        return set()

    def start(self, targets: Sequence[Target]) -> list[Backend]:
        self._targets = targets
        (future,) = self._wait([self._submit(_start)], Clock(None))
        try:
            backends = list(future.result())
        except HarnessError:
            raise
        except Exception as error:
            raise RunError(
                f"a Dask worker cannot run the harness: {error!r}; is it installed there?"
            ) from error
        self._wanted |= _named(backends)
        return backends

    def run(self, tasks: Sequence[Task], deadline: float | None = None) -> Iterator[Event]:
        """Dask gives the tasks of a worker that dies to another."""
        waiting, clock = list(enumerate(batches(tasks)))[::-1], Clock(deadline)
        running: dict[Any, list[Task]] = {}
        while (waiting or running) and not clock.is_up:
            room = _AHEAD * (self._most or max(1, self._threads()))
            while waiting and len(running) < room:
                place, batch = waiting.pop()
                running[self._submit(_work, self._wanted, batch, priority=-place)] = batch
            for future in self._wait(list(running), clock):
                batch = running.pop(future)
                try:
                    events = future.result()
                except Exception as error:
                    events = [JobFailed(task.id, str(error) or repr(error)) for task in batch]
                for event in events:
                    clock.note(event)
                    yield event
