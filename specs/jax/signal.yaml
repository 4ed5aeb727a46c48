differences:
  rfft-refuses-half-precision:
    status: known
    summary: The transforms of real input raise for float16 and bfloat16, which the other transforms take.
    ops: [fft.rfft, fft.rfft2, fft.rfftn, fft.ihfft]
    kind: error
    dtypes: [float16, bfloat16]
    cause: RFFT input must be
  inverse-fft-scales-too-early:
    status: known
    summary: >-
      With norm='forward' or 'ortho', an inverse transform of several axes divides by n after the first axis and
      undoes that at the end, so small inputs underflow: ifft2(full((32, 32), 2e-37), norm='forward') starts
      with 0 in float32, not 2e-34.
    ops: [fft.ifft2, fft.ifftn, fft.irfftn]
    kind: mismatch
    cause: ^values$
    when: signal.py:undone_scaling_underflows
  window-of-negative-size:
    status: known
    summary: A window of negative size, such as hanning(-1), raises where NumPy documents an empty array.
    ops: [bartlett, blackman, hamming, hanning, kaiser]
    kind: error
    cause: nonnegative
    when: signal.py:size_is_negative
  convolution-multiplies-padding:
    status: known
    summary: >-
      A convolution multiplies its padding too, so a NaN or infinity in the shorter operand gives NaN in
      results that do not depend on it: convolve([1, 1], [1, inf]) starts with NaN, not 1.
    ops: [convolve, correlate, polymul, poly]
    kind: mismatch
    cause: ^values$
    when: signal.py:padding_meets_non_finite
  batched-convolution-mixes-lanes:
    status: known
    summary: Under vmap, a NaN or infinity in one lane of a double-precision convolution gives NaNs in the other lanes.
    ops: [convolve, correlate, polymul]
    kind: mismatch
    modes: vmap
    platforms: cpu
    cause: ^values$
    when: signal.py:another_lane_is_not_finite
  batched-poly-mixes-lanes:
    status: known
    summary: Under vmap, poly's convolutions mix lanes, so a NaN or infinite double-precision root gives NaNs after the leading 1 of the other lanes.
    ops: poly
    kind: mismatch
    modes: vmap
    platforms: cpu
    cause: ^values$
    when: signal.py:another_lane_has_non_finite_root
  polydiv-false-times-nan:
    status: known
    summary: Under jit, a coefficient False of the divisor times NaN or infinity is 0 instead of NaN.
    ops: polydiv
    kind: mismatch
    modes: [jit, vmap]
    cause: ^values$
    when: signal.py:false_coefficient_hides_nan
  polyval-false-times-nan:
    status: known
    summary: At an x of False, polyval gives the last coefficient, though another is NaN or infinite. At 0 it gives NaN.
    ops: polyval
    kind: mismatch
    cause: ^values$
    when: signal.py:false_point_hides_nan
  convolution-false-times-nan:
    status: known
    summary: Where a convolution comes down to one product, as with an operand of length 1, False times NaN or infinity is 0 instead of NaN.
    ops: [convolve, correlate]
    kind: mismatch
    dtypes: bool
    cause: ^values$
    when: signal.py:false_hides_nan_in_one_product
  polymul-trims-imaginary:
    status: known
    summary: With trim_leading_zeros, polymul drops a leading coefficient such as 1j, whose real part is zero.
    ops: polymul
    kind: mismatch
    cause: ^shape$
    when: signal.py:leading_coefficient_is_imaginary
  polymul-by-imaginary-is-zero:
    status: known
    summary: With trim_leading_zeros, polymul takes a factor with no real part for zero, so [1, 1] times [1j] is [0, 0].
    ops: polymul
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: signal.py:imaginary_factor_is_read_as_zero
  polyadd-of-empty:
    status: known
    summary: polyadd and polysub raise if one polynomial has no coefficients and the other has some.
    ops: [polyadd, polysub]
    kind: error
    cause: broadcast
    when: signal.py:one_operand_is_empty
  vander-of-booleans:
    status: known
    summary: vander raises for booleans, which NumPy takes as 0 and 1.
    ops: vander
    kind: error
    dtypes: bool
    versions: "<0.12.1"
    cause: iota does not accept
  interp-ignores-short-segments:
    status: known
    summary: >-
      interp takes knots that are within epsilon squared of each other as one, whatever their scale: in
      float32, interp(1e-15, [0, 2e-15], [0, 2]) is 0, not 1.
    ops: interp
    kind: mismatch
    versions: "<0.12.1"
    cause: ^(values|gradient)$
    when: signal.py:segment_is_short
  interp-nan-at-knot:
    status: known
    summary: At a knot beside a NaN or an infinity, interp gives NaN instead of that knot's own value.
    ops: interp
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: signal.py:knot_is_beside_non_finite
  interp-one-infinite-knot:
    status: known
    summary: With a table of one infinite knot, interp gives NaN instead of its height, at the knot and where it extrapolates.
    ops: interp
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: signal.py:only_knot_is_infinite
  kaiser-overflows:
    status: known
    summary: kaiser gives NaN and 0 once exp(beta) overflows, which in float32 is from beta = 89.
    ops: kaiser
    kind: mismatch
    cause: ^values$
    when: signal.py:exp_of_beta_overflows
  kaiser-half-precision-beta:
    status: known
    summary: With a 16-bit beta, kaiser returns float32 that is only as accurate as beta's dtype.
    ops: kaiser
    kind: mismatch
    dtypes: [float16, bfloat16]
    cause: ^values$
    when: signal.py:is_as_accurate_as_beta
  polydiv-empty-remainder:
    status: known
    summary: With trim_leading_zeros, a remainder of zero is an empty array, where NumPy's is [0].
    ops: polydiv
    kind: mismatch
    cause: ^shape$
    when: signal.py:remainder_is_zero_and_gone
  kaiser-gradient-underflows:
    status: known
    summary: In float32, kaiser's derivative is wrong from about beta = 46, where I0(beta) squared overflows.
    ops: kaiser
    kind: mismatch
    cause: ^gradient$
    when: signal.py:exp_of_twice_beta_overflows
  polyfit-refuses-integers:
    status: known
    summary: polyfit raises for integer x unless rcond is given.
    ops: polyfit
    kind: error
    dtypes: integer
    cause: not inexact|not compatible with finfo
  polyfit-integer-powers-wrap:
    status: known
    summary: With rcond given, polyfit takes the powers of an integer x as integers, which wrap.
    ops: polyfit
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: signal.py:powers_of_x_wrap
  polyfit-covariance-in-a-row:
    status: known
    summary: polyfit's covariance adds one point after another, so like terms pile up their rounding errors.
    ops: polyfit
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: signal.py:covariance_has_sequential_error
  polyfit-of-columns-in-a-row:
    status: known
    summary: >-
      With several columns of y, polyfit adds one point after another: the constant that it fits to a million
      float32 ones is 0.9% off, and is right for one column.
    ops: polyfit
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: signal.py:fit_of_columns_has_sequential_error
  polyadd-of-booleans:
    status: known
    summary: polyadd raises for two boolean arrays, which add takes.
    ops: polyadd
    kind: error
    dtypes: bool
    cause: add does not accept
  vander-integer-exponent-wraps:
    status: intended
    summary: For integers, vander takes exponents modulo 64 as power does, so its 64th power of 2 is 1.
    source: A maintainer's answer in https://github.com/jax-ml/jax/issues/10692
    ops: vander
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: signal.py:exponent_is_cut_to_six_bits
  vander-columns-in-own-dtype:
    status: known
    summary: vander counts columns in the dtype of x, so N=300 raises for 8-bit integers.
    ops: vander
    kind: error
    dtypes: [int8, uint8]
    versions: ">0.4.23"
    cause: ^OverflowError
  vander-unsigned-without-columns:
    status: known
    summary: vander raises for unsigned integers if the result has no columns.
    ops: vander
    kind: error
    dtypes: unsigned
    versions: ">0.4.23"
    cause: ^OverflowError
    when: signal.py:has_no_columns
  vander-exponents-are-rounded:
    status: known
    summary: vander counts columns in the dtype of x, so with more than 257 its bfloat16 exponents are wrong.
    ops: vander
    kind: mismatch
    dtypes: bfloat16
    cause: ^values$
    when: signal.py:exponent_is_rounded
  grad-vander-at-zero:
    status: known
    summary: vander's column of ones is x ** 0.0, whose derivative at 0 is NaN instead of 0, and so is the gradient there.
    ops: vander
    kind: mismatch
    cause: ^gradient$
    when: signal.py:slope_at_zero_is_nan
  fftfreq-bins-are-rounded:
    status: known
    summary: >-
      fftfreq wraps its bins in the result's dtype, which rounds them: fftfreq(300, dtype=bfloat16) ends
      with 0, not -1/300.
    ops: fft.fftfreq
    kind: mismatch
    cause: ^values$
    when: signal.py:bins_are_rounded
  float16-frequencies-overflow:
    status: known
    summary: float16 frequencies are 0, infinite or NaN once n or n times d passes 65504.
    ops: [fft.fftfreq, fft.rfftfreq]
    kind: mismatch
    dtypes: float16
    cause: ^values$
    when: signal.py:duration_overflows
  float16-range-count-overflows:
    status: known
    summary: A float16 range of more than 65,520 points stays at its start, and then turns to NaN.
    ops: [linspace, logspace, geomspace]
    kind: mismatch
    cause: ^values$
    when: signal.py:count_overflows
  range-gradient-high-rank-segfault:
    status: known
    summary: >-
      The reverse gradient of a float32 range of rank 7 or 8 and 4,096 elements or more can crash, if it is taken
      with respect to an end that is broadcast.
    ops: [linspace, logspace]
    kind: crash
    dtypes: float32
    modes: [grad]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^SIGSEGV$
    when: signal.py:broadcast_end_at_high_rank
  float16-polynomial-factors-overflow:
    status: known
    summary: >-
      polyder and polyint multiply their factors up in float16, so from degree 257 a second derivative is
      infinite or NaN, and a second integral is 0.
    ops: [polyder, polyint]
    kind: mismatch
    cause: ^values$
    when: signal.py:factor_overflows
  logspace-base-ignores-axis:
    status: known
    summary: With an axis other than 0, logspace lays an array of bases along the wrong axes.
    ops: logspace
    kind: mismatch
    cause: ^(values|shape|gradient)$
    when: signal.py:base_is_misaligned
  logspace-base-does-not-fit-axis:
    status: known
    summary: With an axis other than 0, logspace raises for an array of bases that matches start and stop.
    ops: logspace
    kind: error
    cause: broadcast
    when: signal.py:base_is_misaligned
