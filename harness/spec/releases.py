"""The swept releases of JAX: those for which every fault that a default run meets is on record."""

from harness.spec.backend import Backend
from harness.spec.stock import is_fork, is_jax_on_the_cpu

# constraints.txt pins one of these for each Python.
SWEPT_RELEASES = ("0.10.2", "0.12.2")


def unswept_note(backend: Backend) -> str:
    """A warning for a backend whose arrays come from another release of JAX, and otherwise empty."""
    # A fork's 0.10.2+vendor is built on 0.10.2. A nightly's 0.10.2.dev1 comes before that release.
    release = backend.version.partition("+")[0]
    if backend.library != "jax" or release in SWEPT_RELEASES:
        return ""
    note = f"JAX {backend.version} has not been swept ({' and '.join(SWEPT_RELEASES)} have), so "
    if is_jax_on_the_cpu(backend) or is_fork(backend):
        return note + "findings may be JAX's own faults that are not on record."
    return note + "failures that the control shares may have no entry to describe them."
