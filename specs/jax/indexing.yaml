differences:
  index-clamps:
    status: intended
    summary: An index out of range is clamped, where NumPy raises.
    source: "JAX: The Sharp Bits, on out-of-bounds indexing"
    ops: [getitem, at.get]
    kind: mismatch
    cause: ^accepted$
    when: indexing.py:index_is_clamped
  take-fills:
    status: intended
    summary: An index out of range gives NaN, where NumPy raises.
    source: The docstring of jax.numpy.take
    ops: take
    kind: mismatch
    cause: ^accepted$
    when: indexing.py:result_is_not_finite
  unravel-clips:
    status: intended
    summary: A flat index out of range is clipped, where NumPy raises.
    source: The docstring of jax.numpy.unravel_index
    ops: unravel_index
    kind: mismatch
    cause: ^accepted$
    when: indexing.py:gives_last_position
  narrow-index-overflows:
    status: known
    summary: An index array whose dtype cannot hold the axis's length raises OverflowError.
    ops: &with_index_arrays
      [getitem, at.get, at.set, at.add, at.subtract, at.multiply, at.divide, at.power, at.min, at.max, at.apply,
       take, put, put_along_axis, delete, unravel_index]
    kind: error
    versions: ">0.4.13,<0.12.1"
    cause: "^OverflowError: Python integer _ out of bounds"
    when: indexing.py:index_dtype_is_narrow
  narrow-index-wraps:
    status: known
    summary: An index array whose dtype cannot hold the axis's length selects the wrong elements.
    ops: *with_index_arrays
    kind: mismatch
    versions: "<0.12.1"
    cause: ^(values|gradient)$
    when: indexing.py:index_dtype_is_narrow
  unravel-narrow-index-wraps:
    status: known
    summary: unravel_index wraps a length that the indices' dtype cannot hold, so int8 127 in a shape of (65536,) is 0.
    ops: unravel_index
    kind: mismatch
    versions: ">0.10.2"
    cause: ^values$
    when: indexing.py:index_dtype_is_narrow
  wide-index-is-truncated:
    status: known
    summary: An index beyond int32 loses its high bits before its range is checked, so x.at[2**32] is x[0] in any mode.
    ops: [at.get, at.add, at.subtract, at.multiply, at.divide, at.power, at.min, at.max, at.apply]
    kind: mismatch
    cause: ^(values|gradient)$
    when: indexing.py:index_is_beyond_int32
  at-refuses-booleans:
    status: known
    summary: x.at[i].add(y) and x.at[i].multiply(y) raise TypeError for booleans, though x + y and x * y work.
    ops: [at.add, at.multiply]
    kind: error
    dtypes: bool
    cause: "^TypeError: (add|mul) does not accept dtype"
  at-extreme-drops-complex-nan:
    status: known
    summary: x.at[i].min(y) and x.at[i].max(y) can lose a complex NaN instead of propagating it.
    ops: [at.min, at.max]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: indexing.py:nan_is_due
  at-extreme-gradient-ignores-mode:
    status: known
    summary: The derivative of x.at[i].max(y, mode="clip") by y is infinite for an i out of range, and that by x is wrong. So for min.
    ops: [at.min, at.max]
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: indexing.py:an_index_is_clipped
  at-power-changes-other-elements:
    status: known
    summary: x.at[i].power(y) raises the complex elements outside i to the power 1, which rounds them or makes them NaN.
    ops: at.power
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: indexing.py:is_not_updated
  at-power-nan-tangent:
    status: known
    summary: The forward derivative of x.at[i].power(y) by y is NaN at every negative element outside i.
    ops: at.power
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: indexing.py:negative_bystander_is_nan
  grad-at-power-zero-to-zero:
    status: known
    summary: The derivative of x.at[i].power(0.0) is NaN instead of 0 where x[i] is 0.
    ops: at.power
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: indexing.py:zero_to_zero_is_nan
  nonzero-of-empty-ignores-fill:
    status: known
    summary: nonzero(x, size=2, fill_value=-1) pads with 0 instead of -1 when x is empty.
    ops: [nonzero, flatnonzero, argwhere]
    kind: mismatch
    cause: ^values$
    when: indexing.py:empty_is_padded_with_zeros
  where-of-empty-ignores-fill:
    status: known
    summary: where(x, size=2, fill_value=-1) calls nonzero, and so pads with 0 when x is empty.
    ops: where
    kind: mismatch
    cause: ^values$
    when: indexing.py:empty_is_padded_with_zeros
  ix-empty-is-integer:
    status: known
    summary: ix_ turns an empty array into one of the default integer, where NumPy keeps its dtype.
    ops: ix_
    kind: mismatch
    cause: ^dtype$
    when: indexing.py:empty_vector_is_integer
  take-from-empty-axis:
    status: known
    summary: take from an empty axis returns the array itself, whatever the shape of the empty indices.
    ops: take
    kind: mismatch
    versions: "<0.12.1"
    cause: ^shape$
    when: indexing.py:returns_empty_operand
  put-along-axis-values-broadcast:
    status: known
    summary: put_along_axis refuses values that broadcast to the array but not to the indices, which NumPy takes.
    ops: put_along_axis
    kind: error
    cause: "^ValueError: put_along_axis argument 'values' must be broadcastable"
    when: indexing.py:values_are_wider_than_indices
  index-empty-ellipsis:
    status: known
    summary: An ellipsis that stands for no axis does not keep two index arrays apart, so the result's axes are in the wrong order.
    source: https://github.com/jax-ml/jax/pull/25239
    ops: [getitem, at.get]
    kind: mismatch
    versions: "<0.4.38"
    cause: ^(shape|values|gradient)$
    when: indexing.py:empty_ellipsis_parts_arrays
  index-boolean-scalar-takes-an-axis:
    status: known
    summary: True and False in a subscript are counted as indexing an axis.
    ops: [getitem, at.get]
    kind: error
    versions: "<0.4.38"
    cause: "^IndexError: Too many indices"
    when: indexing.py:key_has_boolean_scalar
  index-boolean-scalar-is-misplaced:
    status: known
    summary: >-
      True or False in a subscript does not count as an index array, and after None it lands on the wrong axis: for a
      shape of (2, 3, 6), x[:, True, :, 0] has its axes in the wrong order, and x[None, 0, True] loses two rows.
    ops: &subscripted
      [getitem, at.get, at.set, at.add, at.subtract, at.multiply, at.divide, at.power, at.min, at.max, at.apply]
    kind: mismatch
    cause: ^(shape|values|gradient)$
    when: indexing.py:boolean_scalar_is_misplaced
  index-boolean-scalar-refuses-values:
    status: known
    summary: Where True or False in a subscript is misplaced, an update of the right shape is refused, and x[None, None, True] raises.
    ops: *subscripted
    kind: error
    cause: "^ValueError: (Incompatible (shapes|types) for broadcasting|Cannot broadcast to shape|axis _ is out of bounds)"
    when: indexing.py:boolean_scalar_is_misplaced
  index-boolean-scalar-of-empty-raises:
    status: known
    summary: Where True or False in a subscript is misplaced, reading an empty array raises, as x[None, 1, True] does for a shape of (3, 0).
    ops: [getitem, at.get]
    kind: error
    cause: "^TypeError: Slice size"
    when: indexing.py:boolean_scalar_is_misplaced_in_empty
  put-into-scalar-raises:
    status: known
    summary: put raises a ValueError for a 0-d array, whose one element NumPy sets.
    ops: put
    kind: error
    cause: "^ValueError: Cannot broadcast to shape with fewer dimensions"
    when: indexing.py:array_is_scalar
  trim-zeros-trims-imaginary:
    status: known
    summary: trim_zeros reads only the real part, so it trims [1j, 1, 1j] to [1].
    ops: trim_zeros
    kind: mismatch
    dtypes: complex
    versions: "<0.12.1"
    cause: ^shape$
    when: indexing.py:trimmed_by_real_part
  old-indices-default-to-int32:
    status: intended
    summary: indices gives int32 unless it is told a dtype.
    source: The signature of jax.numpy.indices in those releases
    ops: indices
    kind: mismatch
    versions: "<0.4.38"
    cause: ^dtype$
    when: indexing.py:default_is_int32
