# The first link of a kind, and of a group, is the plainest: shrinking tries it in the place of the others.
# Weights are a guess at how often programs call an op.
links:
  negative: {kind: elementwise, group: unary, carry: steady, weight: 3}
  square: {kind: elementwise, group: unary, carry: monotone, whole: true, dtypes: real, weight: 7}
  abs: {kind: elementwise, group: unary, carry: steady, gives: real, weight: 5}
  exp: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 7}
  tanh: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 5}
  sqrt: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 3}
  log: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 2.5}
  log1p: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.7}
  expm1: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.5}
  floor: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.5}
  ceil: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.2}
  rint: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.2}
  arctan: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, weight: 0.2}
  sin: {kind: elementwise, group: unary, carry: steady, dtypes: floating, weight: 2.5}
  cos: {kind: elementwise, group: unary, carry: steady, dtypes: floating, weight: 1.5}
  reciprocal: {kind: elementwise, group: unary, carry: monotone, dtypes: floating, poles: x, weight: 0.7}
  sign: {kind: elementwise, group: unary, carry: monotone, dtypes: real, weight: 0.5}
  power:
    kind: elementwise
    group: unary
    carry: monotone
    dtypes: floating
    args: {x1: array, x2: "arguments.py:small_power"}
    weight: 1.5
  clip:
    kind: elementwise
    group: unary
    carry: steady
    dtypes: real
    args: {min: "arguments.py:limit", max: "arguments.py:limit"}
    weight: 1.5
  conjugate: {kind: elementwise, group: unary, carry: steady, dtypes: complex, weight: 2}
  real: {kind: elementwise, group: unary, carry: steady, dtypes: complex, gives: real, weight: 2}
  astype:
    kind: elementwise
    group: cast
    carry: steady
    dtypes: all
    args: {dtype: "arguments.py:target"}
    weight: 2.5

  add: {kind: elementwise, group: binary, carry: steady, whole: true, args: {x2: "arguments.py:partner"}, weight: 10}
  multiply:
    kind: elementwise
    group: binary
    carry: product
    whole: true
    args: {x2: "arguments.py:partner"}
    weight: 10
  subtract:
    kind: elementwise
    group: binary
    carry: steady
    whole: true
    args: {x2: "arguments.py:partner"}
    weight: 5
  maximum:
    kind: elementwise
    group: binary
    carry: steady
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 5
  minimum:
    kind: elementwise
    group: binary
    carry: steady
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 2
  divide:
    kind: elementwise
    group: binary
    carry: monotone
    dtypes: floating
    poles: x2
    args: {x2: "arguments.py:partner"}
    weight: 3.5
  bitwise_and: {kind: elementwise, group: binary, carry: jumps, dtypes: integer, args: {x2: "arguments.py:partner"}}
  bitwise_or: {kind: elementwise, group: binary, carry: jumps, dtypes: integer, args: {x2: "arguments.py:partner"}}
  bitwise_xor: {kind: elementwise, group: binary, carry: jumps, dtypes: integer, args: {x2: "arguments.py:partner"}}
  where:
    kind: elementwise
    group: binary
    carry: linear
    takes: x
    args: {condition: {kind: array, dtype: bool}, x: array, y: "arguments.py:partner"}
    weight: 3

  greater:
    kind: elementwise
    group: comparison
    carry: monotone
    gives: bool
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 1.5
  less:
    kind: elementwise
    group: comparison
    carry: monotone
    gives: bool
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 0.7
  greater_equal:
    kind: elementwise
    group: comparison
    carry: monotone
    gives: bool
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 0.3
  less_equal:
    kind: elementwise
    group: comparison
    carry: monotone
    gives: bool
    dtypes: real
    args: {x2: "arguments.py:partner"}
    weight: 0.3
  equal:
    kind: elementwise
    group: comparison
    carry: jumps
    gives: bool
    args: {x2: "arguments.py:partner"}
    weight: 0.3
  not_equal:
    kind: elementwise
    group: comparison
    carry: jumps
    gives: bool
    args: {x2: "arguments.py:partner"}
    weight: 0.3
  select:
    kind: elementwise
    group: selection
    carry: linear
    op: where
    takes: condition
    args: {condition: {kind: array, dtype: bool}, x: array, y: "arguments.py:partner"}
    weight: 8
  logical_and: {kind: elementwise, group: logical, carry: jumps, gives: bool, dtypes: bool, args: {x2: array}}
  logical_or: {kind: elementwise, group: logical, carry: jumps, gives: bool, dtypes: bool, args: {x2: array}}
  logical_not: {kind: elementwise, group: logical, carry: jumps, gives: bool, dtypes: bool}

  sum:
    kind: reduction
    group: total
    carry: linear
    dtypes: all
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 14
  mean:
    kind: reduction
    group: total
    carry: linear
    dtypes: inexact
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 5
  max:
    kind: reduction
    group: total
    carry: monotone
    dtypes: real
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 5
  min:
    kind: reduction
    group: total
    carry: monotone
    dtypes: real
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 2
  prod:
    kind: reduction
    group: total
    carry: jumps
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 0.5
  var:
    kind: reduction
    group: total
    carry: variance
    dtypes: floating
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 0.7
  std:
    kind: reduction
    group: total
    carry: steady
    dtypes: floating
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 0.5
  argmax:
    kind: reduction
    group: total
    carry: jumps
    dtypes: real
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axis"}
  argmin:
    kind: reduction
    group: total
    carry: jumps
    dtypes: real
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axis"}
    weight: 0.4
  any:
    kind: reduction
    group: total
    carry: jumps
    gives: bool
    dtypes: bool
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 4
  all:
    kind: reduction
    group: total
    carry: jumps
    gives: bool
    dtypes: bool
    options: {axis: 0.8, keepdims: 0.3}
    args: {a: array, axis: "arguments.py:axes"}
    weight: 4
  cumsum:
    kind: reduction
    group: scan
    carry: linear
    options: {axis: 0.85}
    args: {a: array, axis: "arguments.py:axis"}
    weight: 2.5
  sort:
    kind: reduction
    group: scan
    carry: monotone
    dtypes: real
    options: {axis: 0.5}
    args: {a: array, axis: "arguments.py:axis"}
    weight: 0.3

  matmul: {kind: contraction, carry: product, args: {b: "arguments.py:right_factor"}, weight: 9}
  matmul_from_left:
    kind: contraction
    carry: product
    op: matmul
    takes: b
    args: {a: "arguments.py:left_factor", b: array}
    weight: 3
  dot: {kind: contraction, carry: product, args: {b: "arguments.py:right_matrix"}, weight: 3.5}
  einsum:
    kind: contraction
    carry: product
    takes: a
    args: {subscripts: "arguments.py:einsum_arguments", operands: "arguments.py:nothing"}
    weight: 2.5
  tensordot:
    kind: contraction
    carry: product
    args: {a: "arguments.py:tensordot_arguments", b: "arguments.py:nothing"}
    weight: 1.5
  inner: {kind: contraction, carry: product, args: {b: "arguments.py:rows"}, weight: 0.7}
  outer: {kind: contraction, carry: product, args: {b: "arguments.py:short_vector"}, weight: 0.7}

  transpose:
    kind: movement
    group: layout
    carry: linear
    dtypes: all
    options: {axes: 0.4}
    args: {a: array}
    weight: 8
  reshape:
    kind: movement
    group: layout
    carry: linear
    dtypes: all
    args: {a: array, shape: "arguments.py:regrouped"}
    weight: 5
  swapaxes:
    kind: movement
    group: layout
    carry: linear
    args: {a: array, axis1: "arguments.py:first_axis", axis2: "arguments.py:second_axis"}
    weight: 1.5
  ravel: {kind: movement, group: layout, carry: linear, args: {a: array}}
  expand_dims:
    kind: movement
    group: layout
    carry: linear
    args: {a: array, axis: "arguments.py:new_axis"}
    weight: 0.7
  getitem:
    kind: movement
    group: cut
    carry: linear
    dtypes: all
    args: {a: array, key: "arguments.py:slices"}
    weight: 7
  flip:
    kind: movement
    group: cut
    carry: linear
    options: {axis: 0.7}
    args: {a: array, axis: "arguments.py:axis"}
    weight: 2
  roll:
    kind: movement
    group: cut
    carry: linear
    options: {axis: 0.8}
    args: {a: array, shift: [1, -1, 3], axis: "arguments.py:axis"}
    weight: 1.2
  take:
    kind: movement
    group: cut
    carry: linear
    options: {axis: 0.9}
    args: {indices: "arguments.py:positions", axis: "arguments.py:axis"}
    weight: 1.2
  tril: {kind: movement, group: cut, carry: linear, args: {a: array}, weight: 0.4}
  broadcast_to:
    kind: movement
    group: growth
    carry: linear
    args: {a: array, shape: "arguments.py:wider"}
    weight: 4
  concatenate:
    kind: movement
    group: growth
    carry: linear
    options: {axis: 0.7}
    args: {a: "arguments.py:pair", axis: "arguments.py:axis"}
    weight: 2.5
  stack:
    kind: movement
    group: growth
    carry: linear
    options: {axis: 0.5}
    args: {a: "arguments.py:pair", axis: "arguments.py:new_axis"}
  pad: {kind: movement, group: growth, carry: linear, args: {a: array, pad_width: "arguments.py:border"}, weight: 1.5}
  tile: {kind: movement, group: growth, carry: linear, args: {a: array, reps: [2, [2, 1]]}, weight: 0.5}
  repeat:
    kind: movement
    group: growth
    carry: linear
    options: {axis: 0.8}
    args: {a: array, repeats: [2, 3], axis: "arguments.py:axis"}
    weight: 0.5

  # These have no carry rule, so only a class that names them has them.
  set:
    kind: update
    op: at.set
    dtypes: all
    args: &updating {a: array, key: "arguments.py:updated_part", values: "arguments.py:update"}
    weight: 6
  shift:
    kind: update
    op: at.set
    dtypes: all
    args: {a: array, key: "arguments.py:all_but_an_end", values: "arguments.py:from_the_other_end"}
    weight: 4
  accumulate: {kind: update, op: at.add, args: *updating, weight: 4}
  raise: {kind: update, op: at.max, dtypes: real, args: *updating}
  dynamic_update: {kind: update, op: lax.dynamic_update_slice_in_dim, args: {start_index: "arguments.py:start"}, weight: 4}
  dynamic_slice:
    kind: window
    op: lax.dynamic_slice_in_dim
    args: {start_index: "arguments.py:start", slice_size: "arguments.py:most_of_the_axis"}
    weight: 4
  pool:
    kind: window
    op: lax.reduce_window
    dtypes: [floating, int32]
    args:
      window_dimensions: "arguments.py:pool_window"
      window_strides: "arguments.py:pool_strides"
      padding: [SAME, VALID]
    weight: 4
  convolve:
    kind: window
    op: lax.conv
    dtypes: floating
    args: {lhs: array, rhs: "arguments.py:kernel", window_strides: "arguments.py:kernel_strides", padding: [SAME]}
    weight: 4
  loop: {kind: loop, op: lax.fori_loop, args: {upper: [2, 3, 5], operand: array}, takes: operand, weight: 4}
  branch: {kind: loop, op: lax.cond, args: {operand: array}, takes: operand, weight: 2}
