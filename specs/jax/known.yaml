# Real faults of stock JAX on a CPU. Each was tried on 0.4.13, 0.4.38, 0.10.2 and 0.12.1, and `versions` ends at
# the nearest of those on either side that is free of it. The summaries are model-labelled.
differences:
  gcd-intmin-hang:
    status: known
    summary: gcd never returns when an operand is the least integer of its dtype.
    source: https://github.com/jax-ml/jax/issues/40840
    ops: gcd
    kind: timeout
    dtypes: signed
    versions: "<0.12.1"
    when: conditions.py:gcd_of_least_integer
  partition-intmin:
    status: known
    summary: partition loses the least integer of the dtype, and repeats another element.
    source: https://github.com/jax-ml/jax/pull/40338
    ops: partition
    kind: mismatch
    dtypes: signed
    versions: "<0.12.1"
    cause: ^values$
    when: conditions.py:lane_has_least_integer
  partition-bool:
    status: known
    summary: partition of booleans raises a TypeError from an inner negation.
    ops: partition
    kind: error
    dtypes: bool
    versions: "<0.12.1"
    cause: "^TypeError: neg does not accept"
  max-drops-nan:
    status: known
    summary: From 4,096 elements, max passes over a NaN.
    ops: max
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: conditions.py:large_max_drops_nan
  half-sum-saturates:
    status: known
    summary: With a 16-bit `dtype=`, a sum over many short axes adds in a row, so 4,800 ones make 256.
    ops: [sum, mean]
    kind: mismatch
    dtypes: [float16, bfloat16]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: conditions.py:half_dtype_over_several_axes
  many-axis-sum-in-a-row:
    status: known
    summary: A sum over many short axes adds one term after another, so like terms pile up their rounding errors.
    ops: [sum, mean, average, var]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: conditions.py:sequential_error_over_several_axes
  complex-nan-order:
    status: known
    summary: A complex number with a NaN part is not ordered after all others, as NumPy documents.
    ops: [sort, argsort, searchsorted, max, unique]
    kind: mismatch
    dtypes: complex
    cause: ^(values|shape)$
    when: conditions.py:complex_nan_is_compared
  narrow-index-overflows:
    status: known
    summary: An index array whose dtype cannot hold the axis's length raises OverflowError.
    ops: [take, getitem]
    kind: error
    versions: ">0.4.13,<0.12.1"
    cause: "^OverflowError: Python integer _ out of bounds"
    when: conditions.py:index_dtype_is_narrow
  narrow-index-wraps:
    status: known
    summary: An index array whose dtype cannot hold the axis's length selects the wrong elements.
    ops: [take, getitem]
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: conditions.py:index_dtype_is_narrow
  divide-by-reciprocal:
    status: known
    summary: Dividing by a broadcast value multiplies by its reciprocal, which may overflow or underflow.
    ops: [divide, floor_divide]
    kind: mismatch
    cause: ^values$
    when: conditions.py:broadcast_reciprocal_is_out_of_range
  false-times-anything:
    status: known
    summary: False times NaN, infinity or a negative number is +0; so is False over a broadcast 0.
    ops: [multiply, divide, matmul]
    kind: mismatch
    cause: ^values$
    when: conditions.py:false_operand_gives_zero
  floor-divide-zero-sign:
    status: known
    summary: A quotient of zero can have the wrong sign, as in -1.0 // -2.0.
    ops: floor_divide
    kind: mismatch
    cause: ^values$
    when: conditions.py:only_sign_of_zero_differs
  exp-near-overflow:
    status: known
    summary: float32 exp is up to 6 ULPs off just below overflow.
    ops: exp
    kind: mismatch
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: conditions.py:exp_just_below_overflow
  tanh-near-saturation:
    status: known
    summary: float64 tanh is up to 8 ULPs off as it nears 1.
    ops: tanh
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: conditions.py:tanh_nears_one
  complex-tanh-near-pole:
    status: known
    summary: Complex tanh loses digits near its poles.
    ops: tanh
    kind: mismatch
    dtypes: complex
    versions: "<0.12.1"
    cause: ^values$
    when: conditions.py:tanh_near_pole
  complex-log-accuracy:
    status: known
    summary: complex128 log is up to 130 ULPs off near a modulus of 0.77, where it relies on log1p.
    source: https://github.com/jax-ml/jax/issues/39707
    ops: log
    kind: mismatch
    dtypes: complex128
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: conditions.py:log_in_weak_range_of_log1p
  complex-sin-overflows-early:
    status: known
    summary: Complex sin is infinite once exp of the imaginary part overflows, though the result would fit.
    ops: sin
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: conditions.py:sin_overflows_early
  complex-sqrt-branch-cut:
    status: known
    summary: Complex sqrt ignores the sign of a zero imaginary part, so sqrt(-1-0j) is 1j.
    ops: sqrt
    kind: mismatch
    dtypes: complex
    versions: ">0.4.38"
    cause: ^values$
    when: conditions.py:sqrt_below_branch_cut
