differences:
  max-drops-nan:
    status: known
    summary: From 4,096 elements, max passes over a NaN.
    ops: max
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: reductions.py:large_max_drops_nan
  half-sum-saturates:
    status: known
    summary: With a 16-bit `dtype=`, a sum over many short axes adds in a row, so 4,800 ones make 256.
    ops: [sum, mean]
    kind: mismatch
    dtypes: [float16, bfloat16]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: reductions.py:half_dtype_over_several_axes
  many-axis-sum-in-a-row:
    status: known
    summary: A sum over many short axes adds one term after another, so like terms pile up their rounding errors.
    ops: [sum, mean, average, var]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: reductions.py:sequential_error_over_several_axes
  complex-nan-extreme:
    status: known
    summary: A complex number with a NaN part is not ordered after all others, as NumPy documents.
    ops: max
    kind: mismatch
    dtypes: complex
    cause: ^(values|shape)$
    when: reductions.py:complex_nan_is_compared
  cumulative-dtype-bool-raises:
    status: known
    summary: cumsum and cumprod refuse dtype=bool.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod]
    kind: error
    versions: "<0.4.38"
    cause: "^TypeError: cum(sum|prod) does not accept dtype"
    when: reductions.py:result_is_bool
  cumsum-dtype-bool:
    status: known
    summary: With dtype=bool, cumsum and cumprod accumulate numbers and convert afterwards.
    source: https://github.com/jax-ml/jax/issues/37991
    ops: [cumsum, cumprod]
    kind: mismatch
    versions: ">0.4.13,<0.10.2"
    cause: ^values$
    when: reductions.py:result_is_bool
  half-mean-overflows:
    status: known
    summary: A float16 mean rounds its sum to float16 before dividing, and so overflows.
    ops: [mean, average]
    kind: mismatch
    dtypes: float16
    versions: "<0.4.38"
    cause: ^values$
    when: reductions.py:half_total_overflows
