differences:
  exp-near-overflow:
    status: known
    summary: float32 exp is up to 6 ULPs off just below overflow.
    ops: exp
    kind: mismatch
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:exp_just_below_overflow
  tanh-near-saturation:
    status: known
    summary: float64 tanh is up to 8 ULPs off as it nears 1.
    ops: tanh
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: unary.py:tanh_nears_one
  complex-tanh-near-pole:
    status: known
    summary: Complex tanh loses digits near its poles.
    ops: tanh
    kind: mismatch
    dtypes: complex
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:tanh_near_pole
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
    when: unary.py:log_in_weak_range_of_log1p
  complex-sin-overflows-early:
    status: known
    summary: Complex sin is infinite once exp of the imaginary part overflows, though the result would fit.
    ops: sin
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: unary.py:sin_overflows_early
  complex-sqrt-branch-cut:
    status: known
    summary: Complex sqrt ignores the sign of a zero imaginary part, so sqrt(-1-0j) is 1j.
    ops: sqrt
    kind: mismatch
    dtypes: complex
    versions: ">0.4.38"
    cause: ^values$
    when: unary.py:sqrt_below_branch_cut
  complex-log-overflows:
    status: known
    summary: Complex log is infinite when the modulus overflows, though its logarithm is small.
    ops: log
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: unary.py:modulus_overflows
  complex-log-near-one:
    status: known
    summary: Complex log takes the logarithm of a rounded modulus, and so loses digits near 1.
    ops: log
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: unary.py:off_by_a_rounding_of_one
  complex-exp-overflows-early:
    status: known
    summary: Complex exp is infinite once exp of the real part overflows, though the result would fit.
    ops: exp
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: unary.py:exp_overflows_early
  complex-sin-near-zero:
    status: known
    summary: Complex sin takes sinh as a difference of exponentials, and so loses a small imaginary part.
    ops: sin
    kind: mismatch
    dtypes: complex
    versions: "<0.4.38"
    cause: ^values$
    when: unary.py:off_by_a_rounding_of_one
  complex-sin-divides-by-flushed-exp:
    status: known
    summary: Complex sin is infinite once exp of minus the imaginary part is subnormal.
    ops: sin
    kind: mismatch
    dtypes: complex
    versions: "<0.4.38"
    cause: ^values$
    when: unary.py:sin_with_subnormal_exp
  complex-tanh-near-imaginary-axis:
    status: known
    summary: complex128 tanh has only half its digits when the real part is small.
    ops: tanh
    kind: mismatch
    dtypes: complex128
    versions: "<0.4.38"
    cause: ^values$
    when: unary.py:tanh_with_small_real_part
  tanh-above-one:
    status: known
    summary: float32 tanh is up to 5.5 ULPs off, and above 1, for inputs near 8.5.
    ops: tanh
    kind: mismatch
    platforms: cpu
    versions: "<0.4.38"
    cause: ^values$
    when: unary.py:tanh_passes_one
