# Budgets are those of OpenCL's table for single precision, and 1 ULP where it asks for correct rounding.
families:
  unary:
    args: {x: {kind: array, scalars: true}}
    elementwise: true
  unary_algebraic:
    family: unary
    values: [general, powers]
    result: inexact
  unary_rounding:
    family: unary
    dtypes: [real, bool]
    values: [general, halves, powers]
    derivative: derivatives.py:step
  unary_angle_unit:
    family: unary
    dtypes: [real, bool]
    result: inexact
    oracle: {ulps: 2}

ops:
  abs:
    family: unary
    oracle: {ulps: 0, complex_ulps: 4}
    derivative: derivatives.py:absolute
    complex_derivative: derivatives.py:modulus
  absolute: {alias: abs}
  fabs: {family: unary, dtypes: [real, bool], result: inexact, derivative: "derivatives.py:absolute"}
  sign:
    family: unary
    dtypes: numeric
    # A modulus and a division.
    oracle: {ulps: 0, complex_ulps: 7}
    derivative: derivatives.py:step
  negative: {family: unary, dtypes: numeric, derivative: "derivatives.py:negative"}
  positive: {family: unary, dtypes: numeric, derivative: "derivatives.py:identity"}
  conjugate: {family: unary, derivative: "derivatives.py:identity"}
  conj: {alias: conjugate}
  real: {family: unary, derivative: "derivatives.py:identity"}
  imag: {family: unary, derivative: "derivatives.py:step"}

  sqrt: {family: unary_algebraic, oracle: {ulps: 3}, derivative: "derivatives.py:sqrt"}
  cbrt: {family: unary_algebraic, dtypes: [real, bool], oracle: {ulps: 2}, derivative: "derivatives.py:cbrt"}
  square: {family: unary_algebraic, result: numeric, oracle: {ulps: 1}, derivative: "derivatives.py:square"}
  reciprocal: {family: unary_algebraic, oracle: {ulps: 2.5}, derivative: "derivatives.py:reciprocal"}

  deg2rad: {family: unary_angle_unit, derivative: "derivatives.py:deg2rad"}
  rad2deg: {family: unary_angle_unit, derivative: "derivatives.py:rad2deg"}
  radians: {alias: deg2rad}
  degrees: {alias: rad2deg}

  floor: unary_rounding
  ceil: unary_rounding
  trunc: unary_rounding
  rint: {family: unary_rounding, dtypes: all, result: inexact}
  round:
    family: unary_rounding
    options: {decimals: "arguments.py:decimals"}
    dtypes: all
    oracle: {bound: "bounds.py:rounded"}
  around: {alias: round}
  modf: {family: unary_rounding, result: inexact, derivative: "derivatives.py:modf"}

  frexp:
    family: unary_algebraic
    dtypes: [real, bool]
    result: [inexact, int32]
    derivative: derivatives.py:frexp
  spacing:
    family: unary_algebraic
    dtypes: [real, bool]
    oracle: {bound: "bounds.py:exact_unless_flushed", width: own}

  signbit: {family: unary, dtypes: [real, bool]}
  isfinite: unary
  isinf: unary
  isnan: unary
  isneginf: {family: unary, dtypes: [real, bool]}
  isposinf: {family: unary, dtypes: [real, bool]}
  iscomplex: unary
  isreal: unary
  nan_to_num:
    family: unary
    options:
      copy: [true, false]
      nan: arguments.py:replacement
      posinf: {function: "arguments.py:replacement", or_none: true}
      neginf: {function: "arguments.py:replacement", or_none: true}
    writes_if: {copy: false}
    oracle: {rule: exact, width: own}
    reference: references.py:nan_to_num
    derivative: derivatives.py:identity
