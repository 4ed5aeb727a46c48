families:
  reduction:
    args: {a: array}
    options:
      axis: {kind: axis, tuples: true, or_none: true}
      keepdims: [true, false]
  masked_reduction:
    family: reduction
    options:
      where: {kind: broadcast_to, dtype: bool}
  accumulation:
    family: masked_reduction
    options:
      dtype: dtype
      initial: scalar
    result: accumulated
  statistic:
    family: masked_reduction
    result: inexact
  scan:
    args: {a: array}
    options:
      axis: {kind: axis, or_none: true}
      dtype: {kind: dtype, among: all}
    result: cumulative

ops:
  sum: {family: accumulation, oracle: sum}
  prod: {family: accumulation, oracle: product, values: [general, factors, units]}
  cumsum: {family: scan, oracle: sum}
  cumprod: {family: scan, oracle: product, values: [general, factors, units]}

  mean:
    family: statistic
    options:
      dtype: {kind: dtype, among: inexact}
    oracle: mean
  var:
    family: statistic
    options: {ddof: [1, 0, 2]}
    oracle: variance
  average:
    family: reduction
    options:
      # Weights that cancel make the average meaningless, so they are positive.
      weights: {kind: along, axis: axis, dtype: real, domain: [0.0625, 16]}
      returned: [true, false]
    shapes: {nonempty: true}
    result: inexact
    oracle: mean

  max:
    family: reduction
    options:
      initial: scalar
      where: {kind: broadcast_to, dtype: bool, requires: initial}
    shapes: {nonempty: true}
    oracle: equal
  argmax:
    family: reduction
    options:
      axis: {kind: axis, or_none: true}
    dtypes: [real, bool]
    shapes: {nonempty: true}
    result: index
