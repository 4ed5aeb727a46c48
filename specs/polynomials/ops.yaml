families:
  polynomial:
    shapes: {min_rank: 1, max_rank: 1}
    result: inexact
    derivative: differences
  polynomial_sum:
    family: polynomial
    args:
      a1: array
      a2: arguments.py:addend
    either_order: true
    result: promoted
    oracle: {bound: "bounds.py:addition"}
  polynomial_product:
    family: convolution
    options:
      # NumPy always trims, so JAX is always told whether to, and the reference knows which is meant.
      trim_leading_zeros:
        function: arguments.py:in_eager_only
        library: jax
        required_in: [eager, jit, vmap, grad]
  polynomial_calculus:
    family: polynomial
    args: {p: array}
    options:
      m: [2, 1, 0, 3]
    oracle: {bound: "bounds.py:calculus"}

ops:
  polyadd: polynomial_sum
  polysub: {family: polynomial_sum, dtypes: numeric}
  polymul:
    family: polynomial_product
    args:
      a1: array
      a2: signal/arguments.py:kernel
    reference: references.py:polymul
    oracle: {bound: "bounds.py:product"}
    matmul: [eager, jit, vmap, grad]
  polydiv:
    family: polynomial_product
    args:
      u: arguments.py:dividend
      v: arguments.py:divisor
    either_order: false
    values: [ordinary, exact, nan, scaled, ties, near, ramp, cancelling]
    reference: references.py:polydiv
    oracle: {bound: "bounds.py:division"}
    cost: unrolled
  polyder: polynomial_calculus
  polyint:
    family: polynomial_calculus
    options: {k: "arguments.py:constants"}
  polyval:
    args:
      p: arguments.py:coefficients
      x: {kind: array, dtype: mixed, scalars: true}
    options:
      unroll: {values: [1, 3, 128], library: jax}
    # Powers of a float's largest numbers overflow in some orders and not in others.
    values: [ordinary, exact, nan, magnitudes, specials, inf, ties, near, ramp, subnormal, cancelling, cuts]
    reference: references.py:polyval
    oracle: {bound: "bounds.py:evaluation"}
    derivative: differences
  vander:
    family: polynomial
    args:
      x: array
      N: arguments.py:columns
    options:
      increasing: [true, false]
    result: numeric
    reference: references.py:vander
    oracle: {bound: "bounds.py:powers"}

  poly:
    family: polynomial
    args: {seq_of_zeros: "arguments.py:zeros"}
    shapes: {min_rank: 1, max_rank: 2}
    reference: references.py:poly
    oracle: {bound: "bounds.py:expansion"}
    matmul: [eager, jit, vmap, grad]
    cost: unrolled
    slow_compile: true
  roots:
    family: polynomial
    # The roots are the eigenvalues of a companion matrix.
    memory: quadratic
    args: {p: array}
    options:
      strip_zeros: {function: "arguments.py:in_eager_only", library: jax, required_in: [jit, vmap, grad]}
    # LAPACK has no half precision, and NumPy refuses NaN and infinity.
    dtypes: [float32, float64, complex, integer, bool]
    domain: [-100, 100]
    values: [ordinary, exact, ties]
    shapes: {min_rank: 1, max_rank: 1}
    reference: references.py:roots
    oracle: {function: "properties.py:roots"}
    cost: cubic
    slow_compile: true
  polyfit:
    family: polynomial
    matmul: [eager, jit, vmap, grad]
    args:
      x: arguments.py:abscissas
      y: arguments.py:ordinates
      deg: [2, 1, 0, 3, 5]
    options:
      rcond: arguments.py:cutoff
      full: [true, false]
      w: {function: "arguments.py:weights", or_none: true}
      cov: [true, unscaled, false]
    dtypes: [float32, float64, complex, int32]
    domain: [-10000, 10000]
    values: [ordinary, exact, near, ramp, cancelling]
    shapes: {min_rank: 1, max_rank: 2, nonempty: true}
    result: [inexact, inexact, index, inexact]
    reference: references.py:polyfit
    # The default rcond follows from the operands' own dtype.
    oracle: {bound: "bounds.py:fit", width: own}
