families:
  norm:
    args: {x: "arguments.py:normed"}
    options:
      ord: arguments.py:order
      keepdims: [true, false]
    result: inexact
    oracle: {bound: "bounds.py:norm"}
    derivative: differences

ops:
  linalg.norm:
    family: norm
    options:
      ord: {function: "arguments.py:order", requires: axis}
      axis: arguments.py:norm_axis
    reference: references.py:norm
  linalg.vector_norm:
    family: norm
    options: {axis: {kind: axis, tuples: true, or_none: true}}
  linalg.matrix_norm:
    family: norm
    shapes: {max_aspect: 32768}
    reference: references.py:matrix_norm
