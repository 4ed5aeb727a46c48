"""A driver's sandboxes: how each backend is launched in each of its roles, and on which device."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial

from harness.core import host
from harness.core.probes import with_a_mesh, with_two_devices
from harness.execution import allocator
from harness.execution.capabilities import health_call
from harness.isolation.leases import Lease
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.spec.backend import Backend, Target

# The reference works in wider dtypes and without BLAS, so the limits set for a backend do not fit it.
_REFERENCE_SECONDS = 300.0
_REFERENCE_MEMORY = 32 * 2**30
# JAX would take three quarters of a GPU at once, which leaves no room for a second worker.
_NO_PREALLOCATION = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
_MEMORY_SHARE, _JAXS_SHARE = "XLA_PYTHON_CLIENT_MEM_FRACTION", 0.75
_WITH_DEVICES = {"placement": with_two_devices, "mesh": with_a_mesh}


def _confinement(backend: Backend, slot: int) -> dict[str, str]:
    """The variables that give a worker in this slot its device, and its share of that device's memory."""
    given, count, variable = (
        os.environ | backend.target.settings.env,
        len(backend.devices),
        backend.device_variable,
    )
    env = {}
    if variable and count > 1:
        visible = given[variable].split(",")[:count] if given.get(variable) else [*map(str, range(count))]
        env[variable] = visible[slot % len(visible)].strip()
    if backend.workers_per_device > 1 and not any(name.endswith("CLIENT_MEM_FRACTION") for name in given):
        # One worker's runaway must not be another's OOM.
        env[_MEMORY_SHARE] = f"{_JAXS_SHARE / backend.workers_per_device:.3f}"
    return env


def _own(name: str, module: str, adapter: str | None = None) -> Sandbox:
    environment = {"OPENBLAS_NUM_THREADS": "1", **allocator.ENVIRONMENT}
    memory = min(_REFERENCE_MEMORY, host.most_for_one_process())
    return Sandbox(
        name, Launch(sys.executable, module, memory, environment, adapter=adapter), _REFERENCE_SECONDS
    )


def _launch(target: Target, role: str, confinement: dict[str, str]) -> Launch:
    settings = target.settings
    env = {name: os.environ.get(name, value) for name, value in _NO_PREALLOCATION.items()}
    env |= settings.environment | confinement
    if with_devices := _WITH_DEVICES.get(role):
        env["XLA_FLAGS"] = with_devices((os.environ | env).get("XLA_FLAGS", ""))
    return Launch(
        settings.python or sys.executable,
        settings.module,
        target.memory_limit,
        env,
        target.folder,
        settings.adapter,
        settings.platform or "",
        settings.config,
        settings.platform not in (None, "cpu") if settings.spawn is None else settings.spawn,
        public=settings.public,
        unsupported=settings.unsupported or "",
        reset=settings.reset or "",
    )


class Sandboxes:
    """Opens each sandbox when it is first needed, and keeps it for later jobs."""

    def __init__(self, lease: Lease | None = None) -> None:
        self.reference = _own("numpy (the reference)", "numpy")
        self.standard = _own("array-api-strict (the standard)", "array_api_strict", "array-api")
        self.lease = lease or Lease(None)
        self._opened: dict[tuple[str, str], tuple[Launch, Sandbox]] = {}
        self._on_devices: dict[str, Backend] = {}

    def close(self) -> None:
        for sandbox in (*(sandbox for _, sandbox in self._opened.values()), self.reference, self.standard):
            sandbox.close()
        self.lease.give_up()

    def of(self, target: Target, role: str = "main", confinement: dict[str, str] | None = None) -> Sandbox:
        """Besides the main one, the leak check has a `twin`. `placement` and `mesh` have several devices."""
        launch = _launch(target, role, confinement or {})
        earlier, sandbox = self._opened.get((target.name, role), (None, None))
        if sandbox is None or earlier != launch:
            if sandbox:
                sandbox.close()
            sandbox = Sandbox(target.name, launch, target.timeout)
            self._opened[target.name, role] = launch, sandbox
        return sandbox

    @contextlib.contextmanager
    def starting(self, target: Target) -> Iterator[Sandbox]:
        """For a backend that has yet to say what it runs on, and so may open every device."""
        if target.settings.platform != "cpu":
            self.leave_devices()
            self.lease.take(None)
        sandbox = self.of(target)
        try:
            yield sandbox
        finally:
            sandbox.restart()
            self.leave_devices()

    def will_use(self, backends: Iterable[Backend | None]) -> None:
        """One lease serves all the backends of a task, so it has to fit each."""
        self._on_devices |= {each.name: each for each in backends if each and each.slots}

    def leave_devices(self) -> None:
        """End the workers that hold a device, so that another process can have it."""
        for (name, _), (_, sandbox) in self._opened.items():
            if name in self._on_devices:
                sandbox.restart()
        self.lease.give_up()

    def only(self, backend: Backend, *roles: str) -> list[Sandbox]:
        """The backend's sandboxes in these roles. Its others are closed, to free their memory."""
        for (name, role), (_, sandbox) in self._opened.items():
            if name == backend.name and role not in roles:
                # A sweep goes to and fro between these two, and a fork server holds no device.
                (sandbox.restart if {role, *roles} == {"main", "mesh"} else sandbox.close)()
        return [self.for_role(backend, role) for role in roles]

    def for_role(self, backend: Backend, role: str) -> Sandbox:
        """On an accelerator, it waits for a lease."""
        sandbox = self.of(backend.target, role, self._leased(backend, role) if backend.slots else {})
        sandbox.health_call = health_call(backend)
        if backend.slots:
            sandbox.is_slow_to_start = True
            sandbox.before_start = partial(self._make_room_for, backend)
        return sandbox

    def _leased(self, backend: Backend, role: str) -> dict[str, str]:
        """The confinement that goes with its lease."""
        self.will_use([backend])
        slots = min(each.slots or 1 for each in self._on_devices.values())
        takes_all = role in _WITH_DEVICES and any(each.devices[1:] for each in self._on_devices.values())
        held = self.lease.held
        is_fitting = held == "all" if takes_all else isinstance(held, int) and held < slots
        if not is_fitting:
            self.leave_devices()
            self.lease.take(None if takes_all else slots)
        return _confinement(backend, self.lease.held) if isinstance(self.lease.held, int) else {}

    def _make_room_for(self, backend: Backend) -> None:
        for (name, _), (_, sandbox) in self._opened.items():
            if name in self._on_devices and backend.contends_with(self._on_devices[name]):
                sandbox.restart()
