differences:
  partition-negative-nan:
    status: intended
    summary: A NaN with its sign bit set goes first, where NumPy puts it last.
    source: The docstring of jax.numpy.partition, and that of argpartition
    ops: [partition, argpartition]
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: ordering.py:lane_has_negative_nan
  partition-intmin:
    status: known
    summary: partition loses the least integer of the dtype, and repeats another element; argpartition misplaces it.
    source: https://github.com/jax-ml/jax/pull/40338
    ops: [partition, argpartition]
    kind: mismatch
    dtypes: signed
    versions: "<0.12.1"
    cause: ^values$
    when: ordering.py:lane_has_least_integer
  partition-bool:
    status: known
    summary: partition of booleans raises a TypeError from an inner negation.
    ops: [partition, argpartition]
    kind: error
    dtypes: bool
    versions: "<0.12.1"
    cause: "^TypeError: neg does not accept"
  complex-nan-order:
    status: known
    summary: A complex number with a NaN part is not ordered after all others, as NumPy documents.
    ops: [sort, argsort, sort_complex, lexsort, searchsorted, unique, setxor1d]
    kind: mismatch
    dtypes: complex
    cause: ^(values|shape)$
    when: ordering.py:complex_nan_is_compared
  partition-unsigned-zero:
    status: known
    summary: partition of unsigned integers loses zeros.
    ops: [partition, argpartition]
    kind: mismatch
    dtypes: unsigned
    versions: "<0.4.38"
    cause: ^values$
    when: ordering.py:lane_has_least_integer
  unique-inverse-is-flat:
    status: intended
    summary: The inverse is flat, as it was in NumPy before 2.0.
    source: The docstring of numpy.unique, on return_inverse
    ops: unique
    kind: mismatch
    versions: "<0.4.38"
    cause: ^shape$
    when: ordering.py:inverse_is_flat
  unique-merges-nan-slices:
    status: intended
    summary: With an axis, slices with NaNs in the same places are equal, where NumPy keeps them apart.
    source: The docstring of jax.numpy.unique, on equal_nan
    ops: unique
    kind: mismatch
    dtypes: inexact
    cause: ^(values|shape)$
    when: ordering.py:slices_with_nan_repeat
  unique-empty-is-not-padded:
    status: known
    summary: For empty inputs, unique and intersect1d pad the values to `size`, but not the indices and counts.
    ops: [unique, unique_all, unique_counts, intersect1d]
    kind: mismatch
    cause: ^shape$
    when: ordering.py:extras_are_empty
  intersect1d-empty-indices:
    status: known
    summary: intersect1d with `size` and return_indices=True raises a TypeError if an operand is empty.
    ops: intersect1d
    kind: error
    cause: "^TypeError: Slice size"
    when: ordering.py:indexes_empty_operand
  intersect1d-pads-with-lone-element:
    status: known
    summary: >-
      As nonzero of nothing ignores its fill_value, intersect1d([5], [], size=1) is [5], where every other empty
      intersection is padded with 0.
    ops: intersect1d
    kind: mismatch
    cause: ^values$
    when: ordering.py:lone_element_is_padding
  set-pads-with-real-infinity:
    status: known
    summary: >-
      The minimum that intersect1d and setxor1d pad with starts from inf+0j, so [inf+1j] is padded with inf+0j, which
      is in neither operand.
    ops: [intersect1d, setxor1d]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: ordering.py:padding_is_real_infinity
  set-size-zero:
    status: known
    summary: intersect1d, setdiff1d and setxor1d raise for size=0, where the result is an empty array.
    ops: [intersect1d, setdiff1d, setxor1d]
    kind: error
    versions: "<0.12.1"
    cause: "^(ValueError: zero-size array to reduction|IndexError: index is out of bounds)"
    when: ordering.py:size_is_zero
  setdiff1d-pads-with-zero:
    status: known
    summary: >-
      setdiff1d pads with 0, not with the minimum as it documents: setdiff1d([5, 6], [1], size=3) is [5, 6, 0].
    ops: setdiff1d
    kind: mismatch
    cause: ^values$
    when: ordering.py:padding_is_zero
  setdiff1d-only-nan:
    status: known
    summary: If the first operand holds only NaNs, setdiff1d with `size` repeats the NaN in place of `fill_value`.
    ops: setdiff1d
    kind: mismatch
    dtypes: inexact
    cause: ^values$
    when: ordering.py:only_nan_is_repeated
  setxor1d-pads-with-nan:
    status: known
    summary: If its result holds a NaN, setxor1d pads with NaN, or a complex one with 0, not with the smallest value as it documents.
    ops: setxor1d
    kind: mismatch
    dtypes: inexact
    cause: ^values$
    when: ordering.py:padding_follows_nan
  setxor1d-pads-with-any-element:
    status: known
    summary: From 4,096 results, the minimum that setxor1d pads with goes wrong at a NaN as min does, and may be any element.
    ops: setxor1d
    kind: mismatch
    dtypes: floating
    platforms: cpu
    cause: ^values$
    when: ordering.py:large_padding_is_an_element
  digitize-no-bins:
    status: known
    summary: digitize with no bins raises a TypeError, where every index is 0.
    source: https://github.com/jax-ml/jax/issues/20256
    ops: digitize
    kind: error
    versions: "<0.4.38"
    cause: "^TypeError: Shapes must be"
    when: ordering.py:bins_are_empty
  digitize-no-bins-hangs:
    status: known
    summary: digitize with no bins takes its input for a shape, and so does not return for a million elements.
    source: https://github.com/jax-ml/jax/issues/20256
    ops: digitize
    kind: timeout
    versions: "<0.4.38"
    when: ordering.py:many_elements_meet_no_bins
  median-keepdims:
    status: known
    summary: With no axis, keepdims=True keeps only one axis of a median or a quantile.
    source: https://github.com/jax-ml/jax/pull/20251
    ops: [median, nanmedian, quantile, nanquantile, percentile, nanpercentile]
    kind: mismatch
    versions: "<0.4.38"
    cause: ^shape$
    when: ordering.py:one_axis_is_kept
  median-rank-rounds:
    status: known
    summary: Without x64, the middle rank is worked out in float32, and may be missed beyond 2**24 elements.
    ops: [median, nanmedian]
    kind: mismatch
    cause: ^values$
    when: ordering.py:rank_is_rounded
  median-empty:
    status: known
    summary: The median of no elements raises, where NumPy gives NaN.
    ops: [median, nanmedian]
    kind: error
    cause: "^(TypeError: Slice size|IndexError: index is out of bounds|ValueError: .* must be non-empty)"
    when: ordering.py:input_is_empty
  median-overflows:
    status: known
    summary: A median or midpoint adds two elements before it halves them, so the float32 median of [3e38] is inf.
    ops: [median, nanmedian, quantile, nanquantile, percentile, nanpercentile]
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: ordering.py:midpoint_overflows
  quantile-nearest-tie:
    status: known
    summary: >-
      Halfway between two elements, method="nearest" takes the lower, and NumPy the one of even rank:
      the 0.5 quantile of [1, 2, 3, 4] is 2, not 3.
    ops: [quantile, nanquantile, percentile, nanpercentile]
    kind: mismatch
    cause: ^(values|gradient)$
    when: ordering.py:tie_goes_down
  percentile-misses-exact-rank:
    status: known
    summary: >-
      percentile folds a rounded 1/100 into the count, and so misses a rank that is exact: with method="lower", the
      100th percentile of 0, 1, ..., 20 is 19.
    ops: [percentile, nanpercentile]
    kind: mismatch
    versions: "<0.12.1"
    cause: ^(values|gradient)$
    when: ordering.py:quartile_rank_is_rounded
  quantile-scalar-keepdims:
    status: known
    summary: With keepdims=True, a quantile of a 0-d array has an extra axis of length 1.
    ops: [median, nanmedian, quantile, nanquantile, percentile, nanpercentile]
    kind: mismatch
    cause: ^shape$
    when: ordering.py:scalar_gains_an_axis
  quantile-inverted-cdf-16-bit:
    status: known
    summary: method="inverted_cdf" raises a TypeError for 16-bit floats, as it multiplies them by a float32 q.
    ops: [quantile, nanquantile, percentile, nanpercentile]
    kind: error
    dtypes: [float16, bfloat16]
    cause: "^TypeError: lax.mul requires arguments to have the same dtypes"
    when: ordering.py:method_is_inverted_cdf
  bincount-negative:
    status: intended
    summary: A negative element counts as 0, where NumPy raises.
    source: The docstring of jax.numpy.bincount
    ops: bincount
    kind: mismatch
    cause: ^accepted$
    when: ordering.py:negatives_count_as_zero
  bincount-bool-weights:
    status: known
    summary: bincount with boolean weights raises a TypeError from an inner addition.
    ops: bincount
    kind: error
    dtypes: bool
    cause: "^TypeError: add does not accept"
  bincount-of-nothing-is-boolean:
    status: known
    summary: With boolean weights and nothing to add up, bincount returns booleans instead of counts.
    ops: bincount
    kind: mismatch
    dtypes: bool
    cause: ^dtype$
    when: ordering.py:nothing_is_counted_in_booleans
  bincount-gradient-of-no-bins:
    status: known
    summary: The reverse derivative of bincount with length=0 raises a TypeError, where it is 0.
    ops: bincount
    kind: error
    modes: grad
    cause: "^TypeError: Slice size"
    when: ordering.py:length_is_zero
  bincount-narrow-index:
    status: known
    summary: bincount raises an OverflowError if the elements' dtype cannot hold the length, as with 127 in int8.
    ops: bincount
    kind: error
    cause: "^OverflowError: Python integer _ out of bounds"
    when: ordering.py:length_exceeds_dtype
  bincount-running-sum:
    status: known
    summary: bincount adds weights one by one in their own dtype, so 5,000 float16 ones come to 2,048.
    ops: bincount
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: ordering.py:is_running_sum
  histogram-count-saturates:
    status: known
    summary: histogram counts in the data's dtype, so a bin stops at 256 in bfloat16 and at 2,048 in float16.
    ops: histogram
    kind: mismatch
    cause: ^values$
    when: ordering.py:count_saturates
  histogram-density-by-other-widths:
    status: known
    summary: >-
      Compiled, a density is divided by widths that round otherwise than the edges returned, so it does not integrate
      to 1: 257 bins over the float32 [1000000, 1000037, 1000100] integrate to 0.944.
    ops: [histogram, histogram2d, histogramdd]
    kind: mismatch
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: ordering.py:density_is_by_other_widths
  histogram-edges-are-not-those-used:
    status: known
    summary: >-
      Under vmap over the weights alone, the edges returned round otherwise than those that were used: the sample [0]
      is counted in the bin [-0.1, 0), though the edge is given as exactly 0.
    ops: [histogram, histogram2d, histogramdd]
    kind: mismatch
    modes: vmap
    platforms: cpu
    cause: ^values$
    when: ordering.py:shared_point_is_on_a_computed_edge
  histogram-empty:
    status: known
    summary: A histogram of no data raises unless it is given a range, where NumPy takes 0 to 1.
    ops: [histogram, histogram2d, histogramdd, histogram_bin_edges]
    kind: error
    versions: "<0.12.1"
    cause: "^ValueError: zero-size array to reduction"
    when: ordering.py:input_is_empty
  histogram2d-wraps-integers:
    status: known
    summary: >-
      histogram2d stacks x and y before it makes them floats, so without x64 a uint32 3,000,000,000 beside signed
      integers is binned at -1,294,967,296.
    ops: histogram2d
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: ordering.py:histogram_of_wrapped_points
  histogramdd-integer-counts:
    status: known
    summary: histogram2d and histogramdd return plain counts as integers, where NumPy gives floats.
    ops: [histogram2d, histogramdd]
    kind: mismatch
    cause: ^dtype$
    when: ordering.py:counts_are_default_integers
