differences:
  max-drops-nan:
    status: known
    summary: From 4,096 elements, max and min pass over a NaN.
    ops: [max, min, ptp, lax.reduce_max, lax.reduce_min]
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: reductions.py:large_max_drops_nan
  half-sum-saturates:
    status: known
    summary: With a 16-bit `dtype=`, a sum over many short axes adds in a row, so 4,800 ones make 256. nanmean does so without it.
    ops: [sum, nansum, mean, nanmean, trace, linalg.trace]
    kind: mismatch
    dtypes: [float16, bfloat16]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: reductions.py:half_dtype_over_several_axes
  many-axis-sum-in-a-row:
    status: known
    summary: A sum over many short axes adds one term after another, so like terms pile up their rounding errors.
    ops: [sum, nansum, mean, nanmean, average, var, nanvar, std, nanstd]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: reductions.py:sequential_error_over_several_axes
  batch-of-one-in-a-row:
    status: known
    summary: >-
      With a batch of one and 4,096 terms or more, a weighted float32 sum adds one term after another. The average of
      7,265 tenths with equal weights is 611 ε off, and 1 ε off in a batch of two.
    ops: [average, trapezoid]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: reductions.py:sequential_error_in_a_batch_of_one
  count-of-broadcast-mask-races:
    status: known
    summary: >-
      A large mean or variance over several axes now and then counts too many elements, if its `where` is broadcast
      along the first. The mean of 2 by 4,097 by 5 ones is below 1 in one call in twenty.
    ops: [mean, nanmean, var, std]
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^(values|gradient)$
    when: reductions.py:broadcast_mask_is_overcounted
  complex-nan-extreme:
    status: known
    summary: A complex number with a NaN part does not always make max, min and ptp NaN.
    ops: [max, min, ptp]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: reductions.py:nan_is_due
  cumulative-dtype-bool-raises:
    status: known
    summary: cumsum and cumprod refuse dtype=bool.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod, nancumprod, cumulative_sum, cumulative_prod]
    kind: error
    versions: "<0.4.38"
    cause: "^TypeError: (nan)?cum(sum|prod) does not accept dtype"
    when: reductions.py:result_is_bool
  cumsum-dtype-bool:
    status: known
    summary: With dtype=bool, cumsum and cumprod accumulate numbers and convert afterwards.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod, nancumprod, cumulative_sum, cumulative_prod]
    kind: mismatch
    versions: ">0.4.13,<0.10.2"
    cause: ^values$
    when: reductions.py:result_is_bool
  half-mean-count-overflows:
    status: known
    summary: >-
      nanmean counts in float16, as mean does with dtype=float16, so the mean of 65,520 elements or more is 0, or NaN
      for infinity.
    ops: [mean, nanmean]
    kind: mismatch
    cause: ^values$
    when: reductions.py:half_count_overflows
  half-mean-overflows:
    status: known
    summary: A float16 mean rounds its sum to float16 before dividing, and so overflows.
    ops: [mean, nanmean, average]
    kind: mismatch
    dtypes: float16
    versions: "<0.4.38"
    cause: ^values$
    when: reductions.py:half_total_overflows
  complex-extreme-starts-at-real-infinity:
    status: known
    summary: The max of [-inf-1j] is -inf+0j, which is not in the array, and likewise the min of [inf+1j].
    ops: [max, min, nanmax, nanmin]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: reductions.py:imaginary_part_of_infinity_lost
  complex-argmax-raises:
    status: known
    summary: argmax and argmin refuse complex numbers, which max and min accept.
    ops: [argmax, argmin, nanargmax, nanargmin]
    kind: error
    dtypes: complex
    cause: "^TypeError: (gt|lt) does not accept dtype"
  nanargmax-all-nan:
    status: intended
    summary: Among only NaNs, nanargmax and nanargmin give -1 where NumPy raises.
    source: The docstrings of jax.numpy.nanargmax and jax.numpy.nanargmin
    ops: [nanargmax, nanargmin]
    kind: mismatch
    cause: ^accepted$
    when: reductions.py:minus_one_among_nans
  imaginary-is-false:
    status: known
    summary: all, any, and sum or prod with dtype=bool read only the real part, so any([1j]) is False.
    ops: [all, any, sum, prod]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: reductions.py:imaginary_number_read_as_false
  cumulative-prod-keeps-narrow-integers:
    status: known
    summary: cumulative_prod does not widen narrow integers, unlike cumulative_sum, NumPy and the array API, so int8 [100, 2] gives -56.
    ops: cumulative_prod
    kind: mismatch
    dtypes: [int8, int16, uint8, uint16]
    cause: ^(dtype|values)$
    when: reductions.py:wraps_in_own_dtype
  average-high-rank-segfault:
    status: known
    summary: With weights along some axes of a float32 array of rank 7 or 8 and 4,096 elements or more, average can crash.
    source: https://github.com/jax-ml/jax/issues/39257
    ops: average
    kind: crash
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^SIGSEGV$
    when: reductions.py:weights_broadcast_at_high_rank
  unwrap-gradient-at-half-a-period:
    status: known
    summary: >-
      Where a rise rounds to an odd number of half periods, unwrap gives the next element the slope of the one before,
      as for float32 [1e-6, 50] with a period of 4.
    ops: unwrap
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: reductions.py:rise_rounds_to_half_a_period
  trapezoid-takes-ends-off:
    status: known
    summary: With even spacing, trapezoid adds every sample and takes half of the ends off again, so [inf, 1] gives NaN, and one NaN alone does not give 0.
    ops: trapezoid
    kind: mismatch
    versions: ">0.4.38"
    cause: ^values$
    when: reductions.py:ends_are_not_finite
  trapezoid-of-nothing-raises:
    status: known
    summary: With even spacing, trapezoid raises for an axis of length 0 instead of giving 0.
    ops: trapezoid
    kind: error
    cause: ^IndexError
    when: reductions.py:no_samples
  cov-broadcasts-y:
    status: known
    summary: cov and corrcoef try to broadcast a vector against a matrix, so with rowvar=False they refuse one as `y` beside the other.
    ops: [cov, corrcoef]
    kind: error
    cause: "^(TypeError: Cannot concatenate|ValueError: Incompatible shapes for broadcasting)"
    when: reductions.py:vector_beside_columns
  cov-broadcasts-empty-vector:
    status: known
    summary: With rowvar=False, an empty vector beside a matrix is taken for no variables instead of one.
    ops: [cov, corrcoef]
    kind: mismatch
    cause: ^shape$
    when: reductions.py:empty_vector_beside_columns
  cov-weights-widen-result:
    status: known
    summary: Wider `aweights` widen cov's result beyond the `dtype=` that its docstring promises, as they do NumPy's.
    ops: cov
    kind: mismatch
    cause: ^dtype$
    when: reductions.py:widened_by_weights
  cov-converts-late:
    status: known
    summary: With a wider `dtype=`, cov and corrcoef still round 32-bit integers to float32 first, and multiply the two weights in their own dtype.
    ops: [cov, corrcoef]
    kind: mismatch
    cause: ^values$
    when: reductions.py:rounded_before_widening
  cov-of-nothing-ignores-dtype:
    status: known
    summary: With no observations, cov and corrcoef ignore `dtype=`.
    ops: [cov, corrcoef]
    kind: mismatch
    cause: ^dtype$
    when: reductions.py:dtype_without_observations
  cov-negative-freedom:
    status: known
    summary: Where `ddof` exceeds the number of observations, cov gives negative variances instead of NaN or infinity.
    ops: cov
    kind: mismatch
    cause: ^values$
    when: reductions.py:variances_are_negative
  cov-float16-count-overflows:
    status: known
    summary: cov divides by its count in float16, so past 65,520 observations a covariance is 0 and a correlation NaN.
    ops: [cov, corrcoef]
    kind: mismatch
    cause: ^values$
    when: reductions.py:count_of_observations_overflows
  cov-in-a-row:
    status: known
    summary: With few variables, cov adds one observation after another, so like terms pile up their rounding errors.
    ops: [cov, corrcoef]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: reductions.py:sequential_error_over_observations
  unwrap-odd-period:
    status: known
    summary: With an odd integer period, unwrap may add what is no multiple of it, so [0, 3] with period 5 is [0, 2], not [0, -2].
    ops: unwrap
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: reductions.py:follows_jump_just_past_half_an_odd_period
  ptp-int8-saturates:
    status: known
    summary: With 4,096 results or more, an int8 ptp stops at 127 instead of wrapping, so that of [-100, 100] is 127 or -56 by the size of its batch.
    ops: ptp
    kind: mismatch
    dtypes: int8
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: reductions.py:large_range_saturates
  std-gradient-of-one-element:
    status: known
    summary: The derivative of the std of one element, which is 0 whatever the element, is NaN.
    ops: [std, nanstd]
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: reductions.py:a_lane_has_one_element
