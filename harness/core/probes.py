"""The checks, and the probes that each is made of. A case names its probe."""

import re

from harness.worker.runtime import TRIALS

# The most devices that a mesh has.
MESH_DEVICES = 4
_DEVICE_COUNT = "--xla_force_host_platform_device_count"

PROBES = {
    "values": ("values",),
    # `part` computes only the first column of the result.
    "memory": ("memory", "part"),
    "leak": ("calls", "recompiles"),
    "transfer": ("host-to-device", "device-to-host"),
    "placement": ("committed", "default_device"),
    "runtime": TRIALS,
    # Its cases are those of the values check, on other inputs.
    "accuracy": (),
}
CHECKS = tuple(PROBES)
CHECK_OF = {probe: check for check, probes in PROBES.items() for probe in probes}


def with_two_devices(flags: str) -> str:
    """XLA_FLAGS that offer two CPU devices, for a backend that has no second real one."""
    # Of a flag that is given twice, the last counts.
    return f"{flags} {_DEVICE_COUNT}=2".strip()


def virtual_devices(flags: str) -> int:
    """How many CPU devices a mesh may have. A count in the user's own XLA_FLAGS stands."""
    return int([MESH_DEVICES, *re.findall(rf"{_DEVICE_COUNT}=(\d+)", flags)][-1])


def with_a_mesh(flags: str) -> str:
    """XLA_FLAGS that offer those devices."""
    return f"{_DEVICE_COUNT}={MESH_DEVICES} {flags}".strip()
