"""A loop over a scratch buffer, as C++ that Enzyme differentiates."""

from typing import Any

LOOP = """
void f(enzyme::tensor<double, 1>& out, const enzyme::tensor<double, 1>& x) {
    double scratch[30], total = x[0];
    for (long i = 0; i < ITERATIONS; i++) {
        for (int j = 0; j < 30; j++) scratch[j] = SEED * j;
        double sum = 0;
        for (int j = 1; j < 30; j++) sum += scratch[j] * scratch[j];
        total = STEP;
    }
    out[0] = total;
}
"""


def called(x: Any, iterations: int, seed: str, step: str) -> Any:
    import jax
    from enzyme_ad.jax import cpp_call

    source = LOOP.replace("ITERATIONS", str(iterations)).replace("SEED", seed).replace("STEP", step)
    return cpp_call(x, out_shapes=[jax.core.ShapedArray(x.shape, x.dtype)], source=source)[0]


def scratch_loop(xp: Any, iterations: int, x: Any) -> Any:
    return called(x, iterations, "total", "1 / (1 + sum)")


def invariant_loop(xp: Any, iterations: int, x: Any) -> Any:
    return called(x, iterations, "x[0]", "total + sum")
