differences:
  exp-near-overflow:
    status: known
    summary: float32 exp and expm1 are up to 6 ULPs off just below overflow.
    ops: [exp, expm1]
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
    summary: Complex tan and tanh lose digits near their poles.
    ops: [tan, tanh]
    kind: mismatch
    dtypes: complex
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:tanh_near_pole
  complex-log-accuracy:
    status: known
    summary: complex128 logarithms can be over 100 ULPs off near a modulus of 0.77, where they rely on log1p.
    source: https://github.com/jax-ml/jax/issues/39707
    ops: [log, log2, log10, log1p]
    kind: mismatch
    dtypes: complex128
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: unary.py:log_in_weak_range_of_log1p
  complex-sin-overflows-early:
    status: known
    summary: Complex sin and cos are infinite once exp of the imaginary part overflows, though the result would fit.
    ops: [sin, cos]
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
    summary: A complex logarithm is infinite when the modulus overflows, though the result is small.
    source: https://github.com/jax-ml/jax/pull/25706
    ops: [log, log2, log10]
    kind: mismatch
    dtypes: complex
    versions: "<0.10.2"
    cause: ^values$
    when: unary.py:modulus_overflows
  complex-log-near-one:
    status: known
    summary: A complex logarithm is taken of a rounded modulus, and so loses digits near 1.
    ops: [log, log2, log10]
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
  expm1-accuracy:
    status: known
    summary: expm1, and sinh which relies on it, are up to 6 ULPs off between -0.5 and 0.5, or up to 1.1 in float64.
    ops: [expm1, sinh]
    kind: mismatch
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:expm1_of_small_number
  exp2-by-exp:
    status: known
    summary: exp2 is exp of a rounded product, so it is off by about as many ULPs as its input is large, even for integers.
    ops: exp2
    kind: mismatch
    dtypes: real
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:exp2_of_rounded_product
  sinh-cosh-shift-their-input:
    status: known
    summary: sinh and cosh round x - log(2) before taking exp, which costs up to 25 ULPs in float32 and 500 in float64.
    ops: [sinh, cosh]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: unary.py:exp_of_rounded_difference
  complex-sinh-cosh-cancel:
    status: known
    summary: Complex sinh and cosh subtract two exponentials and lose a small real part, so sinh(1e-8+0j) is 0 in complex64.
    ops: [sinh, cosh]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: unary.py:exponentials_cancel
  complex-expm1-near-whole-turns:
    status: known
    summary: Complex expm1 loses digits where the imaginary part is near a multiple of 2 pi other than 0.
    ops: expm1
    kind: mismatch
    dtypes: complex
    platforms: cpu
    cause: ^values$
    when: unary.py:expm1_near_whole_turn
  i0-overflows-early:
    status: known
    summary: i0 and its derivative are infinite or NaN once exp overflows, though the result would fit.
    ops: i0
    kind: mismatch
    versions: "<0.12.1"
    cause: ^(values|gradient)$
    when: unary.py:i0_overflows_early
  i0-of-infinity:
    status: known
    summary: i0 of an infinity is NaN.
    ops: i0
    kind: mismatch
    cause: ^values$
    when: unary.py:nan_from_infinity
  log1p-float64-accuracy:
    status: known
    summary: float64 log1p, and arctanh which relies on it, are up to 130 ULPs off near -0.41.
    source: https://github.com/jax-ml/jax/issues/39707
    ops: [log1p, arctanh]
    kind: mismatch
    dtypes: float64
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:weak_range_of_log1p
  log1p-float32-accuracy:
    status: known
    summary: float32 log1p is up to 3 ULPs off between 0.41 and 0.65.
    ops: log1p
    kind: mismatch
    dtypes: float32
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:log1p_of_rounded_sum
  arcsin-of-smallest-normals:
    status: intended
    source: "JAX: The Sharp Bits, on subnormal values"
    summary: arcsin is 0 for normal numbers below twice the smallest, whose half is flushed.
    ops: arcsin
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:half_is_flushed
  complex-arccos-beside-one:
    status: intended
    source: "JAX: The Sharp Bits, on subnormal values"
    summary: Complex arccos and arccosh lose a part of the result at 1 plus a tiny imaginary part, whose half is flushed.
    ops: [arccos, arccosh]
    kind: mismatch
    dtypes: complex
    platforms: cpu
    cause: ^values$
    when: unary.py:half_is_flushed_beside_one
  short-log-of-subnormal:
    status: known
    summary: In a float32 vector of 3, 5, 6, 7, 11, 13, 14 or 15 elements, log of any subnormal is -103.97, and in others -inf.
    ops: log
    kind: mismatch
    dtypes: float32
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: unary.py:short_log_of_subnormal
  cbrt-of-subnormal:
    status: known
    summary: float32 and bfloat16 cbrt of any subnormal is -5.6e-16, whatever its sign.
    ops: cbrt
    kind: mismatch
    dtypes: [float32, bfloat16]
    platforms: cpu
    cause: ^values$
    when: unary.py:cbrt_of_subnormal
  frexp-of-subnormal:
    status: known
    summary: frexp of any subnormal is 0.5 times the smallest power of two, which is neither its value nor 0.
    ops: frexp
    kind: mismatch
    dtypes: [float32, float64, bfloat16]
    platforms: cpu
    versions: ">0.4.23,<0.12.1"
    cause: ^values$
    when: unary.py:frexp_of_subnormal
  angle-of-subnormal:
    status: known
    summary: angle is NaN, or far off, when the imaginary part is subnormal, as in angle(1e-40+1e-40j).
    ops: angle
    kind: mismatch
    dtypes: complex
    platforms: cpu
    cause: ^values$
    when: unary.py:imaginary_part_is_subnormal
  complex-log-of-subnormal-part:
    status: known
    summary: complex128 logarithms, arccos and arccosh give -pi for pi when a negative number has a subnormal imaginary part.
    ops: [log, log2, log10, log1p, arccos, arccosh]
    kind: mismatch
    dtypes: complex128
    platforms: cpu
    versions: ">0.4.23"
    cause: ^values$
    when: unary.py:wrong_sign_for_subnormal_part
  complex-inverse-branch-cuts:
    status: known
    summary: The complex inverse functions ignore the sign of a zero on their branch cuts, so arcsin(2-0j) is arcsin(2+0j).
    ops: [arcsin, arccos, arctan, arcsinh, arccosh, arctanh]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: unary.py:other_side_of_branch_cut
  complex-branch-point-underflow:
    status: known
    summary: Complex log1p, arctan and arctanh are infinite so near a branch point that the squared distance underflows, as in log1p(-1+1e-20j).
    ops: [log1p, arctan, arctanh]
    kind: mismatch
    dtypes: complex
    platforms: cpu
    cause: ^values$
    when: unary.py:squared_distance_underflows
  complex-sign-overflows:
    status: known
    summary: Complex sign is 0 when the modulus overflows.
    ops: sign
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: unary.py:divides_by_infinite_modulus
  sign-keeps-negative-zero:
    status: intended
    summary: sign(-0.0) is -0.0, where NumPy's is 0.0.
    source: The docstring of jax.lax.sign
    ops: sign
    kind: mismatch
    cause: ^values$
    when: unary.py:keeps_negative_zero
  modf-zero-sign:
    status: known
    summary: The fractional part that modf gives for a negative whole number is 0.0, not -0.0.
    ops: modf
    kind: mismatch
    cause: ^values$
    when: unary.py:fraction_is_positive_zero
  modf-of-infinity:
    status: known
    summary: The fractional part that modf gives for an infinity is NaN, not 0.
    ops: modf
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: unary.py:nan_from_infinity
  spacing-of-negative-infinity:
    status: known
    summary: float16 spacing(-inf) is inf, not NaN.
    ops: spacing
    kind: mismatch
    dtypes: float16
    cause: ^values$
    when: unary.py:infinity_from_infinity
  round-float16-many-decimals:
    status: known
    summary: round leaves float16 as it is for 5 or more decimals, though small numbers have that many.
    ops: round
    kind: mismatch
    dtypes: float16
    cause: ^values$
    when: unary.py:left_unrounded
  expm1-gradient-tail:
    status: known
    summary: expm1's derivative is taken as expm1(x) + 1, which loses digits for negative x and is 0 at -45.
    source: https://github.com/jax-ml/jax/issues/39794
    ops: expm1
    kind: mismatch
    modes: grad
    versions: "<0.12.1"
    cause: ^gradient$
    when: unary.py:expm1_slope_cancels
  tanh-gradient-tail:
    status: known
    summary: tanh's derivative is taken from 1 - tanh(x), which loses digits beyond 2 and is 0 at 8 in float32.
    ops: tanh
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: unary.py:tanh_slope_cancels
  i0-gradient-near-zero:
    status: known
    summary: i0's derivative cancels near 0, and is 0 or twice the truth below the dtype's epsilon.
    ops: i0
    kind: mismatch
    modes: grad
    versions: "<0.12.1"
    cause: ^gradient$
    when: unary.py:i0_slope_cancels
  sinc-gradient-near-zero:
    status: known
    summary: sinc's derivative cancels near 0, where it is off by about epsilon over x, and is infinite or NaN for tiny x.
    ops: sinc
    kind: mismatch
    modes: grad
    versions: "<0.12.1"
    cause: ^gradient$
    when: unary.py:sinc_slope_cancels
  arcsinh-arccosh-gradient-overflow:
    status: known
    summary: The derivatives of arcsinh and arccosh are 0 once the square of the input overflows.
    ops: [arcsinh, arccosh]
    kind: mismatch
    modes: grad
    versions: "<0.12.1"
    cause: ^gradient$
    when: unary.py:square_overflows
  reciprocal-angle-gradient-underflow:
    status: known
    summary: The derivative of reciprocal is infinite, and that of angle NaN, once the square of the input underflows.
    ops: [reciprocal, angle]
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: unary.py:square_underflows
  frexp-gradient-by-exp2:
    status: known
    summary: frexp's derivative should be a power of two, but comes from exp2 and is up to 700 ULPs off.
    ops: frexp
    kind: mismatch
    modes: grad
    versions: "<0.12.1"
    cause: ^gradient$
    when: unary.py:power_of_two_from_exp2
  nan-to-num-replaces-twice:
    status: known
    summary: nan_to_num replaces an infinity that it has itself put in, so nan=inf gives the largest finite number.
    ops: nan_to_num
    kind: mismatch
    dtypes: inexact
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:replaced_twice
  angle-of-scalar-widens:
    status: known
    summary: angle of a 0-d float16 or bfloat16 array is float32, though any other shape keeps its dtype.
    ops: angle
    kind: mismatch
    dtypes: [float16, bfloat16]
    cause: ^dtype$
    when: unary.py:is_scalar
  round-refuses-booleans:
    status: known
    summary: round raises a ValueError for booleans, which rint, floor and NumPy's round accept.
    ops: round
    kind: error
    dtypes: bool
    cause: not inexact|not compatible with finfo
  arccosh-near-one:
    status: known
    summary: arccosh is up to 4.5 ULPs off just above 1.
    ops: arccosh
    kind: mismatch
    dtypes: [float32, float64]
    platforms: cpu
    versions: "<0.12.1"
    cause: ^values$
    when: unary.py:arccosh_near_one
  arctan-float32-accuracy:
    status: known
    summary: float32 arctan is up to 5.4 ULPs off just below 2**-10.
    ops: arctan
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: unary.py:arctan_just_below_a_thousandth
  cbrt-float64-accuracy:
    status: known
    summary: float64 cbrt is the C library's, which is up to 4 ULPs off.
    ops: cbrt
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: unary.py:cbrt_of_c_library
  complex-expm1-overflows-early:
    status: known
    summary: Complex expm1 is infinite once exp of the real part overflows, though the result would fit.
    ops: expm1
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: unary.py:exp_overflows_early
  log2-of-subnormal:
    status: known
    summary: float32 and bfloat16 log2 of any subnormal is -150.
    ops: log2
    kind: mismatch
    dtypes: [float32, bfloat16]
    platforms: cpu
    versions: ">0.10.2"
    cause: ^values$
    when: unary.py:log2_of_subnormal
  complex-log2-near-one:
    status: known
    summary: Complex log2 takes the logarithm of a rounded modulus, and so loses digits near 1.
    ops: log2
    kind: mismatch
    dtypes: complex
    versions: ">0.10.2"
    cause: ^values$
    when: unary.py:log2_of_rounded_modulus
  complex-log2-overflows:
    status: known
    summary: Complex log2 is infinite when the modulus overflows, though its logarithm is small.
    ops: log2
    kind: mismatch
    dtypes: complex
    versions: ">0.10.2"
    cause: ^values$
    when: unary.py:modulus_overflows
  log2-gradient-of-smallest-normals:
    status: intended
    source: "JAX: The Sharp Bits, on subnormal values"
    summary: log2's derivative is infinite for the smallest normal numbers, whose product with log(2) is flushed.
    ops: log2
    kind: mismatch
    modes: grad
    platforms: cpu
    versions: ">0.10.2"
    cause: ^gradient$
    when: unary.py:product_with_log2_is_flushed
  frexp-float16-subnormal:
    status: known
    summary: frexp reads a float16 subnormal as 0.
    ops: frexp
    kind: mismatch
    dtypes: float16
    versions: ">0.10.2"
    cause: ^values$
    when: unary.py:subnormal_read_as_zero
  arcsinh-of-constant-negative-zero:
    status: known
    summary: Under jit with 64-bit types, arcsinh of the constant -0.0 is 0.0.
    ops: arcsinh
    kind: mismatch
    modes: jit
    cause: ^values$
    when: unary.py:constant_zero_loses_its_sign
  old-rounding-of-integers-gives-floats:
    status: intended
    summary: ceil, floor and trunc turn integers into floats, as NumPy did before 2.1.
    source: JAX's changelog for 0.4.31
    ops: [ceil, floor, trunc]
    kind: mismatch
    versions: "<0.4.31"
    cause: ^(dtype|values)$
    when: unary.py:integer_becomes_float
