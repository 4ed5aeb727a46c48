# Real faults of stock JAX that are gone by 0.10.2; known.yaml says how the versions are set.
differences:
  cumulative-dtype-bool-raises:
    status: known
    summary: cumsum and cumprod refuse dtype=bool.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod]
    kind: error
    versions: "<0.4.38"
    cause: "^TypeError: cum(sum|prod) does not accept dtype"
    when: conditions.py:result_is_bool
  cumsum-dtype-bool:
    status: known
    summary: With dtype=bool, cumsum and cumprod accumulate numbers and convert afterwards.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod]
    kind: mismatch
    versions: ">0.4.13,<0.10.2"
    cause: ^values$
    when: conditions.py:result_is_bool
  pad-corner-order:
    status: known
    summary: With a pair of constant values, corners take the wrong one.
    source: https://github.com/jax-ml/jax/issues/26888
    ops: pad
    kind: mismatch
    versions: ">0.4.13,<0.10.2"
    cause: ^values$
    when: conditions.py:pad_values_are_swapped
  floor-divide-by-zero-is-nan:
    status: known
    summary: Floor division of a float by zero gives NaN instead of an infinity.
    ops: floor_divide
    kind: mismatch
    versions: "<0.10.2"
    cause: ^values$
    when: conditions.py:zero_divisor_gives_nan
  complex-log-overflows:
    status: known
    summary: Complex log is infinite when the modulus overflows, though its logarithm is small.
    ops: log
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: conditions.py:modulus_overflows
  complex-log-near-one:
    status: known
    summary: Complex log takes the logarithm of a rounded modulus, and so loses digits near 1.
    ops: log
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: conditions.py:off_by_a_rounding_of_one
  complex-exp-overflows-early:
    status: known
    summary: Complex exp is infinite once exp of the real part overflows, though the result would fit.
    ops: exp
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: conditions.py:exp_overflows_early
  complex-sin-near-zero:
    status: known
    summary: Complex sin takes sinh as a difference of exponentials, and so loses a small imaginary part.
    ops: sin
    kind: mismatch
    dtypes: complex
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:off_by_a_rounding_of_one
  complex-sin-divides-by-flushed-exp:
    status: known
    summary: Complex sin is infinite once exp of minus the imaginary part is subnormal.
    ops: sin
    kind: mismatch
    dtypes: complex
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:sin_with_subnormal_exp
  complex-tanh-near-imaginary-axis:
    status: known
    summary: complex128 tanh has only half its digits when the real part is small.
    ops: tanh
    kind: mismatch
    dtypes: complex128
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:tanh_with_small_real_part
  tanh-above-one:
    status: known
    summary: float32 tanh is up to 5.5 ULPs off, and above 1, for inputs near 8.5.
    ops: tanh
    kind: mismatch
    platforms: cpu
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:tanh_passes_one
  partition-unsigned-zero:
    status: known
    summary: partition of unsigned integers loses zeros.
    ops: partition
    kind: mismatch
    dtypes: unsigned
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:lane_has_least_integer
  einsum-diagonal-spreads-nan:
    status: known
    summary: einsum takes a diagonal by multiplying with a mask, so a NaN or infinity off it gets in.
    ops: einsum
    kind: mismatch
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:diagonal_has_stray_nan
  half-mean-overflows:
    status: known
    summary: A float16 mean rounds its sum to float16 before dividing, and so overflows.
    ops: [mean, average]
    kind: mismatch
    dtypes: float16
    versions: "<0.4.38"
    cause: ^values$
    when: conditions.py:half_total_overflows
  dot-in-a-row:
    status: known
    summary: A long dot product adds one term after another, so like terms pile up their rounding errors.
    ops: [matmul, einsum]
    kind: mismatch
    platforms: cpu
    versions: "<0.10.2"
    cause: ^values$
    when: conditions.py:within_sequential_error
  unique-inverse-is-flat:
    status: intended
    summary: The inverse is flat, as it was in NumPy before 2.0.
    source: The docstring of numpy.unique, on return_inverse
    ops: unique
    kind: mismatch
    versions: "<0.4.38"
    cause: ^shape$
    when: conditions.py:inverse_is_flat
