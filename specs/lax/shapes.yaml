families:
  lax_movement:
    args: {operand: array}
    values: [ordinary, ramp, limits, specials]
    derivative: differences
    thin_wrapper: true
  # One StableHLO op each, which is also given the dtypes that are packed or emulated.
  lax_movement_op:
    family: lax_movement
    dtypes: [all, float8, int4, uint4]
    thin_wrapper: false
    forms: 1
  lax_creation:
    values: [ordinary, limits]
    creates: true
    thin_wrapper: true

ops:
  lax.reshape:
    family: lax_movement_op
    args: {new_sizes: shapes.py:new_sizes}
    options: {dimensions: shapes.py:order}
    reference: shaping.py:reshape
  lax.transpose: {family: lax_movement_op, args: {permutation: shapes.py:order}, reference: shaping.py:transpose}
  lax.rev: {family: lax_movement_op, args: {dimensions: shapes.py:some_axes}, reference: shaping.py:reverse}
  lax.slice:
    family: lax_movement_op
    args: {start_indices: shapes.py:starts, limit_indices: shapes.py:limits}
    options: {strides: shapes.py:strides}
    reference: shaping.py:slice_
  lax.broadcast_in_dim:
    family: lax_movement_op
    args: {operand: shapes.py:stretchable, shape: shapes.py:own_shape, broadcast_dimensions: shapes.py:some_axes}
    reference: shaping.py:broadcast_in_dim
  lax.concatenate:
    family: lax_movement_op
    args: {operand: shapes.py:pieces, axis: shapes.py:one_axis}
    shapes: {min_rank: 1}
    reference: shaping.py:concatenate

  lax.broadcast:
    family: lax_movement
    args: {sizes: [[2], [], [1, 2]]}
    shapes: {max_rank: 6}
    reference: shaping.py:broadcast
  lax.broadcast_like:
    family: lax_movement
    args: {operand: broadcast_to, like_arr: {kind: array, dtype: bool}}
    reference: shaping.py:broadcast_like
  lax.broadcast_to_rank: {family: lax_movement, args: {rank: shapes.py:higher_rank}, reference: shaping.py:to_rank}
  lax.collapse:
    family: lax_movement
    args: {axis: shapes.py:one_axis, stop_dimension: shapes.py:later_axis}
    shapes: {min_rank: 1}
    reference: shaping.py:collapse
  lax.expand_dims:
    family: lax_movement
    args: {dimensions: [[0], [-1], [0, -1]]}
    shapes: {max_rank: 6}
    reference: shaping.py:expand_dims
  lax.squeeze: {family: lax_movement, args: {dimensions: shapes.py:unit_axes}, reference: shaping.py:squeeze}
  lax.tile: {family: lax_movement, args: {reps: shapes.py:repeats}, reference: shaping.py:tile}
  lax.slice_in_dim:
    family: lax_movement
    args: {start_index: shapes.py:start, limit_index: shapes.py:limit, stride: [1, 2, 3], axis: shapes.py:one_axis}
    shapes: {min_rank: 1}
    reference: shaping.py:slice_in_dim
  lax.index_in_dim:
    family: lax_movement
    args: {index: shapes.py:position, axis: shapes.py:one_axis, keepdims: [true, false]}
    shapes: {min_rank: 1, nonempty: true}
    reference: shaping.py:index_in_dim
  lax.index_take:
    family: lax_movement
    args: {idxs: shapes.py:index_vectors, axes: shapes.py:leading_axes}
    shapes: {min_rank: 1, nonempty: true}
    reference: shaping.py:index_take
  lax.split:
    family: lax_movement
    args: {sizes: shapes.py:piece_lengths, axis: shapes.py:one_axis}
    shapes: {min_rank: 1}
    reference: shaping.py:split
    distinct_results: false
  lax.stack:
    family: lax_movement
    args: {operand: shapes.py:layers, axis: [0, -1]}
    shapes: {max_rank: 7}
    reference: shaping.py:stack
  lax.unstack:
    family: lax_movement
    args: {operand: shapes.py:stacked, axis: [0, -1]}
    shapes: {max_rank: 7}
    reference: shaping.py:unstack
    distinct_results: false
  lax.stage: {family: lax_movement, reference: bits.py:unchanged}
  lax.stop_gradient: {family: lax_movement, dtypes: real, reference: bits.py:unchanged, derivative: unary/derivatives.py:step}
  lax.convert_element_type: {alias: astype, options: {copy: null}}

  lax.iota:
    family: lax_creation
    args: {dtype: shapes.py:own_dtype, size: shapes.py:size}
    dtypes: numeric
    reference: shaping.py:iota
  lax.broadcasted_iota:
    family: lax_creation
    args: {dtype: shapes.py:own_dtype, shape: shapes.py:own_shape, axis: shapes.py:one_axis}
    dtypes: numeric
    shapes: {min_rank: 1}
    reference: shaping.py:broadcasted_iota
  lax.full:
    family: lax_creation
    args: {shape: shapes.py:own_shape, fill_value: shapes.py:element}
    reference: shaping.py:full
  lax.full_like:
    family: lax_movement
    args: {fill_value: shapes.py:element}
    reference: shaping.py:full_like
  lax.shape_as_value:
    family: lax_creation
    args: {shape: shapes.py:own_shape}
    dtypes: int32
    # Eagerly, the result is NumPy's array.
    modes: jit
    reference: shaping.py:shape_as_value
