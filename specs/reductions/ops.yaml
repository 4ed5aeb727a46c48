families:
  reduction:
    args: {a: {kind: array, scalars: true}}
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
    derivative: differences
  promoting_accumulation:
    family: accumulation
    options:
      dtype: {kind: dtype, among: all}
      promote_integers: {values: [false, true], library: jax}
    promotion: promotions.py:accumulated_on_request
  extremum:
    family: reduction
    options:
      initial: scalar
      where: {kind: broadcast_to, dtype: bool, requires: initial}
    shapes: {nonempty: true}
    oracle: equal
    # A tie matters only at the extreme, where it shows as a kink.
    derivative: differences
    examples:
      - {args: {a: [[], []], axis: 1, initial: 3}}
      - {args: {a: [[], []], axis: 0}}
      - {args: {a: []}, raises: true}
  extremum_index:
    family: reduction
    options:
      axis: {kind: axis, or_none: true}
    shapes: {nonempty: true}
    result: index
    examples:
      - {args: {a: [[], []], axis: 0}}
      - {args: {a: []}, raises: true}
  nan_extremum_index:
    family: extremum_index
    args:
      a: {kind: array, structure: structures.py:no_line_of_nans}
    oracle: {bound: bounds.py:index_among_numbers, width: double}
    examples:
      - {args: {a: [.nan]}, raises: true}
      - {args: {a: [[1, .nan], [.nan, .nan]], axis: 1}, raises: true}
  statistic:
    family: masked_reduction
    options:
      dtype: {kind: dtype, among: inexact}
    result: inexact
    derivative: differences
  dispersion:
    family: statistic
    options:
      ddof: [1, 0, 2]
      mean: arguments.py:centre
    # Not `limits`, whose squares always overflow.
    values: &squarable
      [ordinary, exact, nan, extremes, magnitudes, scaled, specials, inf, ties, near, ramp, subnormal, cancelling, cuts, offset]
    oracle: variance
  corrected_dispersion:
    family: dispersion
    options:
      correction: {values: [1, 0, 1.5], only_if: {ddof: [null]}}
  scan:
    args: {a: {kind: array, scalars: true}}
    options:
      axis: {kind: axis, or_none: true}
      dtype: {kind: dtype, among: all}
    result: cumulative
    derivative: differences
  array_api_scan:
    family: scan
    options: {include_initial: [true, false]}
    shapes: {min_rank: 1}
    result: accumulated
  diagonal_sum:
    args: {a: array}
    options:
      offset: arguments.py:offset
      dtype: dtype
    shapes: {max_aspect: 8}
    result: accumulated
    oracle: sum
    derivative: differences
  covariance:
    args: {m: arguments.py:observations}
    matmul: [eager, jit, vmap, grad]
    options:
      y: arguments.py:more_observations
      rowvar: [false, true]
      dtype: {kind: dtype, among: inexact}
    shapes: {max_rank: 2}
    values: *squarable
    result: inexact
    derivative: differences

ops:
  all: {family: masked_reduction, args: {a: arguments.py:mostly_true}, result: bool}
  any: {family: masked_reduction, args: {a: arguments.py:mostly_false}, result: bool}
  count_nonzero: {family: reduction, result: index}

  max: extremum
  min: extremum
  amax: {alias: max}
  amin: {alias: min}
  nanmax: extremum
  nanmin: extremum
  argmax: extremum_index
  argmin: extremum_index
  nanargmax: nan_extremum_index
  nanargmin: nan_extremum_index
  ptp:
    family: reduction
    dtypes: numeric
    shapes: {nonempty: true}
    oracle: {bound: bounds.py:one_subtraction}
    derivative: differences

  sum: {family: promoting_accumulation, oracle: sum}
  nansum: {family: accumulation, oracle: sum}
  cumsum: {family: scan, oracle: sum}
  # As a boolean, a NaN is true before it can be skipped.
  nancumsum: {family: scan, options: {dtype: dtype}, oracle: sum}
  cumulative_sum: {family: array_api_scan, args: {a: arguments.py:terms_along_axis}, oracle: sum}
  trace:
    family: diagonal_sum
    options:
      axis1: {kind: axis, default: 0, requires: axis2}
      axis2: arguments.py:second_axis
  linalg.trace: diagonal_sum

  prod:
    family: promoting_accumulation
    args: &factors
      a: {kind: array, scalars: true, structure: structures.py:product_in_range}
    values: &values [general, factors, units]
    oracle: product
  nanprod: {family: accumulation, args: *factors, values: *values, oracle: product}
  cumprod: {family: scan, args: *factors, values: *values, oracle: product}
  nancumprod: {family: scan, args: *factors, values: *values, oracle: product}
  cumulative_prod:
    family: array_api_scan
    args: {a: arguments.py:factors_along_axis}
    values: *values
    oracle: product

  mean: {family: statistic, oracle: mean}
  nanmean: {family: statistic, oracle: {bound: bounds.py:nanmean}}
  average:
    family: reduction
    options:
      weights: arguments.py:weights
      returned: [true, false]
    shapes: {nonempty: true}
    result: inexact
    oracle: mean
    derivative: differences
  var: corrected_dispersion
  nanvar: dispersion
  std: {family: corrected_dispersion, oracle: {bound: bounds.py:deviation}}
  nanstd: {family: dispersion, oracle: {bound: bounds.py:deviation}}
  cov:
    family: covariance
    options:
      bias: [true, false]
      ddof: [0, 1, 2, null]
      fweights: arguments.py:frequencies
      aweights: arguments.py:importances
    oracle: {bound: bounds.py:covariance}
  corrcoef:
    family: covariance
    # Nor the classes whose spread is only rounding.
    values: [ordinary, exact, nan, extremes, magnitudes, scaled, specials, inf, ties, ramp, cancelling, cuts]
    oracle: {bound: bounds.py:correlation}

  diff:
    args: {a: array}
    options:
      n: [2, 1, 3, 0, 5]
      axis: {kind: axis, default: -1}
      prepend: arguments.py:border
      append: arguments.py:border
    shapes: {min_rank: 1}
    oracle: {bound: bounds.py:differences}
    derivative: differences
  ediff1d:
    args: {ary: array}
    options:
      to_end: arguments.py:flat_border
      to_begin: arguments.py:flat_border
    dtypes: numeric
    oracle: {bound: bounds.py:one_subtraction}
    derivative: differences
  gradient:
    distinct_results: false
    args:
      f: arguments.py:samples
      spacing: arguments.py:spacings
    options:
      axis: {kind: axis, tuples: true, or_none: true}
    dtypes: numeric
    shapes: {min_rank: 1}
    result: inexact
    oracle: {bound: bounds.py:gradient}
    derivative: differences
  trapezoid:
    args: {y: array}
    options:
      x: {kind: along, axis: axis, dtype: mixed, or_none: true}
      dx: {function: arguments.py:step, only_if: {x: [null]}}
      axis: {kind: axis, default: -1}
    shapes: {min_rank: 1}
    result: inexact
    oracle: {bound: bounds.py:trapezoid}
    derivative: differences
  unwrap:
    args: {p: array}
    options:
      discont: [5.0, 1.0, 40, null]
      axis: {kind: axis, default: -1}
      period: arguments.py:period
    dtypes: real
    shapes: {min_rank: 1}
    values:
      [ordinary, exact, nan, extremes, magnitudes, scaled, limits, specials, inf, ties, near, ramp, cancelling]
    promotion: promotions.py:with_default_period
    reference: references.py:unwrap
    oracle: {bound: bounds.py:unwrap}
    derivative: periodic

  apply_along_axis:
    args:
      func1d: arguments.py:line_function
      axis: axis
      arr: array
      further: arguments.py:line_arguments
    shapes: {min_rank: 1, nonempty: true}
    reference: references.py:apply_along_axis
    derivative: differences
  apply_over_axes:
    args:
      func: arguments.py:axis_function
      a: array
      axes: arguments.py:axes_in_turn
    shapes: {min_rank: 1}
    promotion: promotions.py:of_applied_function
    oracle: sum
    derivative: differences
