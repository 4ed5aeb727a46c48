"""The checks, and the probes that each is made of. A case names its probe."""

PROBES = {
    "values": ("values",),
    # `part` computes only the first column of the result.
    "memory": ("memory", "part"),
    "leak": ("calls", "recompiles"),
    "transfer": ("host-to-device", "device-to-host"),
    "placement": ("committed", "default_device"),
    # Its cases are those of the values check, on other inputs.
    "accuracy": (),
}
CHECKS = tuple(PROBES)
CHECK_OF = {probe: check for check, probes in PROBES.items() for probe in probes}


def with_two_devices(flags: str) -> str:
    """XLA_FLAGS that offer two CPU devices, for a backend that has no second real one."""
    # Of a flag that is given twice, the last counts.
    return f"{flags} --xla_force_host_platform_device_count=2".strip()
