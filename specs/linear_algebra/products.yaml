families:
  contraction:
    oracle: sum
    derivative: differences
  # JAX's own options. A lower precision than the highest would allow any error.
  tunable_contraction:
    family: contraction
    options:
      precision: {values: [highest, float32], library: jax}
      preferred_element_type: {function: "arguments.py:accumulator", library: jax}
    promotion: promotions.py:preferred
    matmul: [eager, jit, vmap, grad]
    cost: matrix
  matrix_and_vector:
    family: contraction
    # This makes the barest large case a square, and leaves other thin matrices as they are.
    shapes: {max_aspect: 32768}
    matmul: [eager, jit, vmap, grad]
  outer_product:
    family: contraction
    args: {a: array, b: "arguments.py:small_factor"}
    either_order: true
  cross_product:
    args: {a: "arguments.py:cross_left", b: "arguments.py:cross_right"}
    options: {axis: "arguments.py:cross_axis"}
    dtypes: numeric
    shapes: {min_rank: 1, max_rank: 7}
    oracle: {bound: "bounds.py:cross"}
    derivative: differences

ops:
  matmul:
    family: tunable_contraction
    args:
      a: array
      b: {kind: matmul_right, dtype: mixed}
    shapes: {min_rank: 1}
  linalg.matmul: {alias: matmul}
  dot:
    family: tunable_contraction
    args: {a: array, b: "arguments.py:dot_right"}
    reference: references.py:dot
  inner:
    family: tunable_contraction
    args: {a: array, b: "arguments.py:inner_right"}
    reference: references.py:inner
  vdot:
    family: tunable_contraction
    args: {a: array, b: "arguments.py:vdot_right"}
    cost: linear
  vecdot:
    family: tunable_contraction
    args: {x1: array, x2: "arguments.py:vecdot_right"}
    options: {axis: {kind: axis, default: -1}}
    shapes: {min_rank: 1}
    cost: linear
  linalg.vecdot: {alias: vecdot}
  tensordot:
    family: tunable_contraction
    args: {a: "arguments.py:tensordot_left", b: "arguments.py:tensordot_right"}
    options: {axes: "arguments.py:tensordot_axes"}
    reference: references.py:tensordot
  linalg.tensordot: {alias: tensordot}
  matvec:
    family: matrix_and_vector
    args: {x1: array, x2: "arguments.py:matvec_vector"}
  vecmat:
    family: matrix_and_vector
    args: {x1: "arguments.py:vecmat_vector", x2: array}
  einsum:
    family: tunable_contraction
    args:
      subscripts: subscripts.py:subscripts
      operands: {kind: operands, subscripts: subscripts, dtype: mixed}
    options: {optimize: [true, false, greedy, optimal]}
    oracle: {bound: "bounds.py:chain"}
    reference: references.py:einsum
    forms: 12
  linalg.multi_dot:
    family: tunable_contraction
    args: {arrays: "arguments.py:chain"}
    options: {preferred_element_type: null}
    shapes: {min_rank: 1, max_rank: 2}
    oracle: {bound: "bounds.py:chain"}
    reference: references.py:multi_dot
  linalg.matrix_power:
    args: {a: "arguments.py:power_base", n: "arguments.py:exponent"}
    shapes: {square: true}
    values: [ordinary, exact, nan, ties, near, factors, conditioned, triangular]
    oracle: {bound: "bounds.py:matrix_power", width: double}
    promotion: promotions.py:inexact_if_inverted
    matmul: [eager, jit, vmap, grad]
    derivative: differences
    cost: matrix

  outer: outer_product
  linalg.outer:
    family: outer_product
    args: {b: "arguments.py:short_vector"}
    shapes: {min_rank: 1, max_rank: 1}
  kron: outer_product

  # Vectors of two elements are left out, as NumPy 2.5 refuses them.
  cross:
    family: cross_product
    options:
      axisa: {function: "arguments.py:cross_axis", only_if: {axis: [null]}}
      axisb: {function: "arguments.py:cross_axis", only_if: {axis: [null]}}
      axisc: {function: "arguments.py:cross_axis", only_if: {axis: [null]}}
  linalg.cross: cross_product
