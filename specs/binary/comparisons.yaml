families:
  binary_logical: {family: binary, oracle: exact}
  binary_comparison:
    family: binary_logical
    args: {x2: "arguments.py:partly_equal"}
  binary_extreme: {family: binary_comparison, oracle: equal}
  binary_closeness:
    family: binary
    options:
      rtol: [0.001, 0.5, 0.0, 1e-12, 2.0]
      atol: [0.01, 0.0, 1.0, 1e-20]
      equal_nan: [true, true, false]
    result: inexact
    oracle: {bound: "bounds.py:closeness"}

ops:
  equal: binary_comparison
  not_equal: binary_comparison
  greater: binary_comparison
  greater_equal: binary_comparison
  less: binary_comparison
  less_equal: binary_comparison

  logical_and: binary_logical
  logical_or: binary_logical
  logical_xor: binary_logical
  logical_not: {args: {x: array}}

  isclose: {family: binary_closeness, args: {x2: "arguments.py:partly_close"}}
  allclose: {family: binary_closeness, args: {x2: "arguments.py:almost_all_close"}}
  array_equiv: {family: binary_logical, args: {x2: "arguments.py:almost_all_equal"}}
  array_equal:
    family: binary_logical
    args: {x2: "arguments.py:almost_all_equal"}
    options: {equal_nan: [true, true, false]}

  maximum: {family: binary_extreme, derivative: "derivatives.py:maximum"}
  minimum: {family: binary_extreme, derivative: "derivatives.py:minimum"}
  fmax: {family: binary_extreme, derivative: "derivatives.py:maximum"}
  fmin: {family: binary_extreme, derivative: "derivatives.py:minimum"}

  clip:
    args:
      a: array
      min: {kind: broadcast_to, dtype: mixed, scalars: true, or_none: true}
      max: arguments.py:upper_limit
    dtypes: [real, bool]
    oracle: equal
    derivative: differences

  where:
    args:
      condition: arguments.py:condition
      x: arguments.py:first_branch
      y: arguments.py:second_branch
    options:
      size: {function: "arguments.py:index_count", library: jax, required_in: [jit, vmap]}
      fill_value: {function: "arguments.py:index_filler", library: jax, requires: size}
    promotion: promotions.py:where
    reference: references.py:where
    derivative: derivatives.py:where
