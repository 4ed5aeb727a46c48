import jax
import pytest
from jax._src import compiler

from benchmarks.stablehlo.broken_compiler import with_faults
from harness.execution import sandboxes
from tests.inprocess import InProcessSandbox

# It is in the key of JAX's caches, so neither backend is given what the other compiled.
_COMPILER = jax.make_user_context()


@pytest.fixture
def broken(in_process, monkeypatch):
    """Gives `module:vendor` a compiler with faults. The control, in this process too, has none."""

    def plant(*faults, patch=lambda patching: None):
        faulty = with_faults(compiler.backend_compile_and_load, list(faults))

        class Switching(InProcessSandbox):
            def _exchange(self, *given):
                if self.name != "module:vendor":
                    return super()._exchange(*given)
                with _COMPILER(faulty), monkeypatch.context() as patching:
                    patching.setattr(compiler, "backend_compile_and_load", faulty)
                    patch(patching)
                    return super()._exchange(*given)

        in_process.backend("jax.numpy")
        monkeypatch.setattr(sandboxes, "Sandbox", Switching)

    return plant
