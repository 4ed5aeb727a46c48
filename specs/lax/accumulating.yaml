families:
  lax_reduction:
    args: {a: array, axes: shapes.py:some_axes}
    thin_wrapper: true
  lax_bitwise_reduction:
    family: lax_reduction
    dtypes: [integer, bool]
  lax_cumulation:
    args: {a: array, axis: shapes.py:one_axis}
    options: {reverse: [true]}
    dtypes: real
    shapes: {min_rank: 1}
    derivative: differences
    forms: 1
  lax_extremum_index:
    args: {a: array, axis: shapes.py:one_axis, index_dtype: accumulating.py:index_dtype}
    dtypes: [real, bool]
    shapes: {min_rank: 1, nonempty: true}
    result: int32
    thin_wrapper: true
  segments:
    args: {data: array, segment_ids: segments.py:ids, num_segments: segments.py:count}
    options:
      bucket_size: segments.py:bucket_size
      indices_are_sorted: [true]
    dtypes: real
    shapes: {min_rank: 1, max_rank: 7}
    thin_wrapper: true

ops:
  lax.reduce_sum:
    family: lax_reduction
    dtypes: numeric
    reference: accumulating.py:reduce_sum
    oracle: {bound: accumulating.py:sums}
    derivative: differences
    # Unlike jax.numpy's sum, it leaves 16-bit floats as they are.
    thin_wrapper: false
  lax.reduce_prod:
    family: lax_reduction
    args: &factors {a: {kind: array, structure: reductions/structures.py:product_in_range}}
    dtypes: numeric
    values: &factor_values [general, factors, units]
    reference: accumulating.py:reduce_prod
    oracle: product
    derivative: differences
  lax.reduce_max:
    family: lax_reduction
    dtypes: real
    shapes: {nonempty: true}
    reference: accumulating.py:reduce_max
    oracle: equal
    derivative: differences
  lax.reduce_min:
    family: lax_reduction
    dtypes: real
    shapes: {nonempty: true}
    reference: accumulating.py:reduce_min
    oracle: equal
    derivative: differences
  lax.reduce_and: {family: lax_bitwise_reduction, reference: accumulating.py:reduce_and}
  lax.reduce_or: {family: lax_bitwise_reduction, reference: accumulating.py:reduce_or}
  lax.reduce_xor: {family: lax_bitwise_reduction, reference: accumulating.py:reduce_xor}
  lax.argmax: {family: lax_extremum_index, reference: accumulating.py:argmax}
  lax.argmin: {family: lax_extremum_index, reference: accumulating.py:argmin}

  lax.cumsum:
    family: lax_cumulation
    reference: accumulating.py:cumsum
    oracle: {bound: accumulating.py:sums}
    thin_wrapper: true
  lax.cumprod:
    family: lax_cumulation
    args: *factors
    values: *factor_values
    reference: accumulating.py:cumprod
    oracle: product
    thin_wrapper: true
  lax.cummax: {family: lax_cumulation, reference: accumulating.py:cummax, oracle: equal, derivative: ordering, slow_compile: true}
  lax.cummin: {family: lax_cumulation, reference: accumulating.py:cummin, oracle: equal, derivative: ordering, slow_compile: true}
  lax.cumlogsumexp:
    family: lax_cumulation
    dtypes: floating
    reference: accumulating.py:cumlogsumexp
    oracle: {bound: accumulating.py:logarithms_of_sums}
    slow_compile: true

  ops.segment_sum: {family: segments, reference: segments.py:segment_sum, oracle: {bound: common.py:additions}, derivative: differences}
  ops.segment_prod: {family: segments, values: *factor_values, reference: segments.py:segment_prod, oracle: product}
  ops.segment_max: {family: segments, reference: segments.py:segment_max, oracle: equal, derivative: ordering}
  ops.segment_min: {family: segments, reference: segments.py:segment_min, oracle: equal, derivative: ordering}

  lax.fft:
    args: {x: array, fft_type: fourier.py:kind, fft_lengths: fourier.py:lengths}
    dtypes: [float32, float64, complex]
    shapes: {min_rank: 1, nonempty: true}
    domain: [-1e18, 1e18]
    values: [ordinary, exact, rescaled, ties, ramp]
    reference: fourier.py:fft
    oracle: {bound: fourier.py:bound}
    derivative: differences
    thin_wrapper: true
