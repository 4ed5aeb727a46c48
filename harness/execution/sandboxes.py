"""A driver's sandboxes: how each backend is launched in each of its roles, and on which device."""

import os
import sys

from harness.core.probes import with_a_mesh, with_two_devices
from harness.execution import allocator
from harness.isolation.sandbox import Sandbox
from harness.isolation.server import Launch
from harness.spec.backend import Backend, Target

# The reference works in wider dtypes and without BLAS, so the limits set for a backend do not fit it.
_REFERENCE_SECONDS = 300.0
_REFERENCE_MEMORY = 32 * 2**30
# JAX would take three quarters of a GPU at once, which leaves no room for a second worker.
_NO_PREALLOCATION = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}


def most_workers(backend: Backend) -> int | None:
    """How many workers an accelerator takes by default; None for a CPU."""
    if backend.platform == "cpu":
        return None
    return len(backend.devices) if backend.target.settings.device_variable else 1


def _confinement(backend: Backend, seat: int) -> dict[str, str]:
    """The variable that gives the driver with this number a device to itself."""
    settings, count = backend.target.settings, len(backend.devices)
    if settings.device_variable is None or count < 2:
        return {}
    listed = (os.environ | settings.env).get(settings.device_variable)
    visible = listed.split(",")[:count] if listed else [str(number) for number in range(count)]
    return {settings.device_variable: visible[seat % len(visible)]}


def _own(name: str, module: str, adapter: str | None = None) -> Sandbox:
    environment = {"OPENBLAS_NUM_THREADS": "1", **allocator.ENVIRONMENT}
    launch = Launch(sys.executable, module, _REFERENCE_MEMORY, environment, adapter=adapter)
    return Sandbox(name, launch, _REFERENCE_SECONDS)


class Sandboxes:
    """Opens each sandbox when it is first needed, and keeps it for later jobs."""

    def __init__(self, seat: int) -> None:
        self.reference = _own("numpy (the reference)", "numpy")
        self.standard = _own("array-api-strict (the standard)", "array_api_strict", "array-api")
        self._seat = seat
        self._opened: dict[tuple[str, str], tuple[Launch, Sandbox]] = {}

    def close(self) -> None:
        for sandbox in (*(sandbox for _, sandbox in self._opened.values()), self.reference, self.standard):
            sandbox.close()

    def of(self, target: Target, role: str = "main", confinement: dict[str, str] | None = None) -> Sandbox:
        """Besides the main one, the leak check has a `twin`. `placement` and `mesh` have several devices."""
        settings = target.settings
        env = {name: os.environ.get(name, value) for name, value in _NO_PREALLOCATION.items()}
        env |= settings.environment
        if with_devices := {"placement": with_two_devices, "mesh": with_a_mesh}.get(role):
            env["XLA_FLAGS"] = with_devices((os.environ | env).get("XLA_FLAGS", ""))
        else:
            env |= confinement or {}
        launch = Launch(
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
        )
        earlier, sandbox = self._opened.get((target.name, role), (None, None))
        if sandbox is None or earlier != launch:
            if sandbox:
                sandbox.close()
            sandbox = Sandbox(target.name, launch, target.timeout)
            self._opened[target.name, role] = launch, sandbox
        return sandbox

    def only(self, backend: Backend, *roles: str) -> list[Sandbox]:
        """The backend's sandboxes in these roles. Its others are closed, to free their memory."""
        for (name, role), (_, sandbox) in self._opened.items():
            if name == backend.name and role not in roles:
                # A sweep goes to and fro between these two, and a fork server holds no device.
                (sandbox.restart if {role, *roles} == {"main", "mesh"} else sandbox.close)()
        return [self.for_role(backend, role) for role in roles]

    def for_role(self, backend: Backend, role: str) -> Sandbox:
        return self.of(backend.target, role, _confinement(backend, self._seat))
