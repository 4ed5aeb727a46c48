families:
  movement:
    args: {a: array}
    # Moving data does no arithmetic, so fewer classes of value tell anything new.
    values: [ordinary, ramp, magnitudes, limits, specials, nan, subnormal]

ops:
  reshape:
    family: movement
    args: {shape: new_shape}
    options: {order: [F, C]}
  transpose:
    family: movement
    options:
      axes: {kind: permutation, or_none: true}
  concatenate:
    family: movement
    args:
      a: {kind: pieces, axis: axis, dtype: mixed}
    options:
      axis: {kind: axis, default: 0, or_none: true}
    shapes: {min_rank: 1}
  roll:
    family: movement
    args:
      shift: {kind: shift, axis: axis}
    options:
      axis: {kind: axis, tuples: true, or_none: true}
  pad:
    family: movement
    args: {pad_width: pad_width}
    options:
      mode: [constant, edge, reflect, symmetric, wrap]
      constant_values: {kind: scalar_or_pair, only_if: {mode: [constant, null]}}
    shapes: {min_rank: 1, nonempty: true}
