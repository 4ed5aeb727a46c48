"""What is documented of each kind of accelerator. docs/accelerators.md has the sources."""

from collections.abc import Collection

# JAX reports both as `gpu`.
GPUS = ("cuda", "rocm")
DEVICE_VARIABLES = {"cuda": "CUDA_VISIBLE_DEVICES", "rocm": "HIP_VISIBLE_DEVICES"}
# What float32 factors are rounded to by default, as the docstring of jax.lax.Precision has it.
JAX_MATMULS = {"gpu": "tf32", "tpu": "bfloat16"}
# Compiling is most of a worker's time, so this many keep one GPU busy.
_MOST_WORKERS_ON_A_GPU = 8

# JAX's tests allow a TPU a relative error of 2e-4, which is 1,678 times float32's epsilon.
_ON_A_TPU = 1700
_TPU_OPS = """chlo.acosh chlo.asinh chlo.cosh chlo.digamma chlo.sinh stablehlo.cosine
    stablehlo.exponential stablehlo.exponential_minus_one stablehlo.log stablehlo.log_plus_one
    stablehlo.logistic stablehlo.power stablehlo.sine stablehlo.tan stablehlo.tanh"""
# By platform and op: ULPs in float32. CUDA's guide counts from the rounded result, half a ULP from the truth.
FLOAT32_ULPS: dict[str, dict[str, float]] = {
    "tpu": dict.fromkeys(_TPU_OPS.split(), _ON_A_TPU) | {"chlo.lgamma": 5 * _ON_A_TPU},
    "cuda": {"stablehlo.exponential": 7.5, "chlo.acosh": 4.5, "chlo.asin": 4.5, "stablehlo.rsqrt": 2.5},
}


def names_of(platform: str, registered_as: str) -> frozenset[str]:
    """All that an entry or a spec may call it: `cuda` and `gpu` both fit an NVIDIA card."""
    names = frozenset(filter(None, [platform, registered_as]))
    return names if names.isdisjoint(GPUS) else names | {"gpu"}


def default_workers(names: Collection[str], device_memory: int, memory_limit: int) -> int:
    """How many workers one device takes. Only GPUs are known to keep their processes apart."""
    if set(names).isdisjoint(GPUS):
        return 1
    return max(1, min(_MOST_WORKERS_ON_A_GPU, device_memory // memory_limit))
