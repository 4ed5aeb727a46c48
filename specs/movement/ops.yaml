families:
  movement:
    args: {a: array}
    # Moving data does no arithmetic, so fewer classes of value tell anything new.
    values: [ordinary, ramp, magnitudes, limits, specials, nan, subnormal]
    derivative: differences
  matrix_movement:
    family: movement
    # Without a limit, the largest cases would be single rows, in which nothing has to move.
    shapes: {max_aspect: 4096}
  rank_raising:
    family: movement
    distinct_results: false
    args: {a: arguments.py:one_or_several}
    result: [promoted, promoted, int32]
  bit_packing:
    args: {a: array}
    options:
      axis: {kind: axis, or_none: true}
      bitorder: [little, big]
    result: uint8

ops:
  reshape:
    family: movement
    args: {shape: new_shape}
    options:
      order: [F, C]
      copy: [true, null]
  ravel:
    family: movement
    options: {order: [F, C]}
  resize:
    family: movement
    args: {new_shape: arguments.py:resized}
  expand_dims:
    family: movement
    args: {axis: arguments.py:new_axes}
  squeeze:
    family: movement
    args: {a: arguments.py:with_unit_axes}
    options:
      axis: {function: arguments.py:unit_axes, or_none: true}
  atleast_1d: rank_raising
  atleast_2d: rank_raising
  atleast_3d: rank_raising

  transpose:
    family: movement
    options:
      axes: {kind: permutation, or_none: true}
  permute_dims:
    family: matrix_movement
    args: {axes: arguments.py:order_of_axes}
  matrix_transpose: matrix_movement
  linalg.matrix_transpose: {alias: matrix_transpose}
  swapaxes:
    family: matrix_movement
    args: {axis1: axis, axis2: arguments.py:late_axis}
  moveaxis:
    family: matrix_movement
    args:
      source: {kind: axis, tuples: true}
      destination: arguments.py:destination
  rollaxis:
    family: matrix_movement
    args: {axis: arguments.py:late_axis}
    options: {start: arguments.py:roll_start}

  flip:
    family: movement
    options:
      axis: {kind: axis, tuples: true, or_none: true}
  fliplr: matrix_movement
  flipud: {family: movement, shapes: {min_rank: 1}}
  rot90:
    family: matrix_movement
    options:
      k: [3, 2, -1, 0, 1, 4, -2, 5, -7]
      axes: arguments.py:plane
  roll:
    family: movement
    args: {shift: arguments.py:shifts}
    options:
      axis: {kind: axis, tuples: true, or_none: true}
  fft.fftshift: &centring
    family: movement
    options:
      axes: {kind: axis, tuples: true, or_none: true}
    shapes: {min_rank: 1}
  fft.ifftshift: *centring

  broadcast_to:
    family: movement
    args:
      a: {kind: broadcast_to, scalars: true}
      shape: arguments.py:broadcast_shape
    creates: true
  broadcast_arrays:
    family: rank_raising
    args: {a: arguments.py:broadcasting}
  meshgrid:
    family: rank_raising
    args: {a: arguments.py:coordinates}
    options:
      indexing: [ij, xy]
      sparse: [true, false]
      copy: [true]
    shapes: {min_rank: 1, max_rank: 4}
    creates: true
  tile:
    family: movement
    args: {reps: arguments.py:tiling}
  repeat:
    family: movement
    args: {repeats: arguments.py:repeats}
    options:
      axis: {kind: axis, or_none: true}
      total_repeat_length: {function: arguments.py:total_length, library: jax}
    reference: references.py:repeat

  tril: &triangle
    family: matrix_movement
    options: {k: arguments.py:offset}
  triu: *triangle
  diagonal:
    family: matrix_movement
    options:
      offset: arguments.py:offset
      axis1: {kind: axis, default: 0, requires: axis2}
      axis2: arguments.py:second_axis
  linalg.diagonal:
    family: matrix_movement
    options: {offset: arguments.py:offset}
  diag:
    family: movement
    args: {a: arguments.py:matrix_or_diagonal}
    options: {k: arguments.py:near_offset}
    shapes: {max_rank: 2, max_aspect: 4096}
    creates: true
  diagflat:
    family: movement
    args: {a: arguments.py:any_diagonal}
    options: {k: arguments.py:near_offset}
    creates: true

  packbits:
    family: bit_packing
    dtypes: [integer, bool]
    # Those with zeros among them.
    values: [ties, limits, magnitudes, extremes]
  unpackbits:
    family: bit_packing
    options:
      count: {function: arguments.py:bit_count, or_none: true}
    dtypes: uint8
    values: [magnitudes, limits, ramp]
