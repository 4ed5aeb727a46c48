differences:
  pad-corner-order:
    status: known
    summary: With a pair of constant values, corners take the wrong one.
    source: https://github.com/jax-ml/jax/issues/26888
    ops: pad
    kind: mismatch
    versions: ">0.4.23,<0.10.2"
    cause: ^values$
    when: movement.py:pad_values_are_swapped
  pad-empty-array-raises:
    status: known
    summary: In modes maximum, minimum, median and linear_ramp, pad refuses an empty array even if only its other axes grow.
    ops: pad
    kind: error
    cause: "^ValueError: zero-size array|^TypeError: [Ss]lice "
    when: movement.py:empty_array_is_read
  pad-gradient-of-constants-raises:
    status: known
    summary: pad's gradient with respect to constant_values raises a TypeError, unless the array is differentiated too.
    ops: pad
    kind: error
    modes: grad
    versions: "<0.12.1"
    cause: "^TypeError: (Error interpreting argument to reduce_sum|Value None with type)"
    when: movement.py:only_constants_are_differentiated
  pad-odd-bool-raises:
    status: known
    summary: pad refuses to reflect booleans with reflect_type="odd".
    ops: pad
    kind: error
    dtypes: bool
    cause: "^TypeError: lax.concatenate requires arguments to have the same dtypes"
    when: movement.py:reflection_is_odd
  pad-integers-in-float32:
    status: known
    summary: pad computes means, medians and ramps of 32-bit integers in float32, so the mean of [16777217] is 16777216.
    ops: pad
    kind: mismatch
    dtypes: [int32, uint32]
    cause: ^values$
    when: movement.py:border_is_rounded_to_float32
  pad-mean-misrounds:
    status: known
    summary: pad may round the mean of integers the wrong way at or near a half, as in 3 for 41 zeros and 41 sevens.
    ops: pad
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: movement.py:mean_is_near_a_half
  pad-median-overflows:
    status: known
    summary: pad doubles the middle element and then halves it, so the float32 median of [3e38] is infinite.
    ops: pad
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: movement.py:doubled_median_overflows
  pad-long-half-ramp:
    status: known
    summary: pad counts the steps of a float16 ramp in float16, so one of 65,520 steps or more is flat or NaN.
    ops: pad
    kind: mismatch
    dtypes: float16
    cause: ^values$
    when: movement.py:ramp_is_too_long
  pad-extreme-drops-nan:
    status: known
    summary: From 4,096 elements, pad's maximum and minimum pass over a NaN.
    ops: pad
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: movement.py:large_extreme_is_nan
  pad-complex-nan-extreme:
    status: known
    summary: pad's maximum and minimum pass over a complex number with a NaN part.
    ops: pad
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: movement.py:extreme_is_nan
  pad-complex-infinite-extreme:
    status: known
    summary: pad's complex maximum starts from -inf+0j, which it then prefers to -inf-1j; its minimum likewise.
    ops: pad
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: movement.py:extreme_is_the_start
  split-indices-raise:
    status: known
    summary: split refuses indices that are negative, past the end or out of order, all of which NumPy reads as slices.
    ops: [split, array_split, hsplit, vsplit, dsplit]
    kind: error
    cause: "^ValueError: Sizes passed to split must be nonnegative"
    when: movement.py:indices_do_not_rise
  repeat-narrow-counts:
    status: known
    summary: repeat adds up its counts in their own dtype, so uint8 counts that total more than 255 repeat the wrong elements.
    ops: repeat
    kind: mismatch
    cause: ^(values|gradient)$
    when: movement.py:counts_overflow
  repeat-narrow-counts-raise:
    status: known
    summary: repeat raises OverflowError if the input's or the result's length does not fit the dtype of its counts, as with 100 int8 twos.
    ops: repeat
    kind: error
    cause: "^OverflowError: Python integer"
    when: movement.py:a_length_overflows
  repeat-folds-constant-counts:
    status: known
    summary: Under jit, XLA works out repeat's indices from constant counts while compiling, which takes about a minute for a million.
    ops: repeat
    kind: timeout
    modes: [jit, vmap, grad]
    versions: "<0.12.1"
    when: movement.py:has_many_constant_counts
  unpackbits-empty-raises:
    status: known
    summary: unpackbits raises ZeroDivisionError if an axis other than the unpacked one is empty.
    ops: unpackbits
    kind: error
    cause: ^ZeroDivisionError
    when: movement.py:array_is_empty
  imaginary-converts-to-false:
    status: known
    summary: With dtype=bool, array, asarray and full look only at a complex number's real part, so 1j becomes False.
    ops: [asarray, full, full_like]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: movement.py:imaginary_is_false
  tri-defaults-to-float32:
    status: known
    summary: Under x64, tri still returns float32 by default, where eye and NumPy return float64.
    ops: tri
    kind: mismatch
    versions: "<0.12.1"
    cause: ^dtype$
    when: movement.py:default_is_float32
