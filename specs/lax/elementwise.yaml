# Most are what a function of jax.numpy calls once it has promoted and broadcast its operands.
ops:
  lax.abs: {alias: abs, dtypes: [signed, inexact]}
  lax.neg: {alias: negative}
  lax.sign: {alias: sign, reference: elementwise.py:sign}
  lax.conj: {alias: conjugate, args: {x: array}, dtypes: complex}
  lax.real: {alias: real, args: {x: array}, dtypes: complex}
  lax.imag: {alias: imag, args: {x: array}, dtypes: complex}
  lax.is_finite: {alias: isfinite, dtypes: floating}
  lax.floor: {alias: floor, dtypes: floating}
  lax.ceil: {alias: ceil, dtypes: floating}
  lax.round:
    family: unary_rounding
    options: {rounding_method: elementwise.py:rounding_method}
    dtypes: floating
    reference: elementwise.py:round_

  lax.sqrt: {alias: sqrt, dtypes: inexact}
  lax.cbrt: {alias: cbrt, dtypes: floating}
  lax.square: {alias: square, dtypes: numeric}
  lax.reciprocal: {alias: reciprocal, dtypes: inexact}
  lax.rsqrt:
    family: unary_algebraic
    dtypes: floating
    reference: elementwise.py:rsqrt
    oracle: {ulps: 2}
    derivative: elementwise.py:rsqrt_slope
  lax.integer_pow:
    args: {x: array, y: elementwise.py:whole_exponent}
    dtypes: real
    reference: elementwise.py:integer_pow
    oracle: {rule: bound, bound: elementwise.py:repeated_products, ulps: 1}
    derivative: differences

  lax.exp: {alias: exp, dtypes: inexact}
  lax.exp2: {alias: exp2, dtypes: inexact}
  lax.expm1: {alias: expm1, dtypes: inexact}
  lax.log: {alias: log, dtypes: inexact}
  lax.log1p: {alias: log1p, dtypes: inexact}
  lax.sin: {alias: sin, dtypes: inexact}
  lax.cos: {alias: cos, dtypes: inexact}
  lax.tan: {alias: tan, dtypes: inexact}
  lax.sinh: {alias: sinh, dtypes: inexact}
  lax.cosh: {alias: cosh, dtypes: inexact}
  lax.tanh: {alias: tanh, dtypes: inexact}
  lax.asin: {alias: arcsin, dtypes: inexact}
  lax.acos: {alias: arccos, dtypes: inexact}
  lax.atan: {alias: arctan, dtypes: inexact}
  lax.asinh: {alias: arcsinh, dtypes: inexact}
  lax.acosh: {alias: arccosh, dtypes: inexact}
  lax.atanh: {alias: arctanh, dtypes: inexact}

  lax.add: {alias: add, args: &alike {x1: array, x2: elementwise.py:partner}, dtypes: numeric}
  lax.sub: {alias: subtract, args: *alike}
  lax.mul: {alias: multiply, args: *alike, dtypes: numeric}
  lax.div:
    alias: divide
    args: &division {x2: elementwise.py:divisor}
    either_order: false
    dtypes: numeric
    result: promoted
    reference: elementwise.py:divide
  lax.rem: {alias: fmod, args: *division, either_order: false, dtypes: real}
  lax.pow: {alias: power, args: *alike, dtypes: inexact, promotion: null}
  lax.atan2: {alias: arctan2, args: *alike, dtypes: floating}
  lax.nextafter: {alias: nextafter, args: *alike, dtypes: floating}
  lax.max: {alias: maximum, args: *alike, dtypes: [real, bool]}
  lax.min: {alias: minimum, args: *alike, dtypes: [real, bool]}
  lax.complex:
    args: *alike
    dtypes: [float32, float64]
    reference: elementwise.py:from_parts
    derivative: differences

  lax.eq: {alias: equal, args: *alike}
  lax.ne: {alias: not_equal, args: *alike}
  lax.lt: {alias: less, args: *alike, dtypes: [real, bool]}
  lax.le: {alias: less_equal, args: *alike, dtypes: [real, bool]}
  lax.gt: {alias: greater, args: *alike, dtypes: [real, bool]}
  lax.ge: {alias: greater_equal, args: *alike, dtypes: [real, bool]}

  lax.bitwise_and: {alias: bitwise_and, args: *alike}
  lax.bitwise_or: {alias: bitwise_or, args: *alike}
  lax.bitwise_xor: {alias: bitwise_xor, args: *alike}
  lax.bitwise_not: {alias: invert}
  lax.population_count: {args: {x: array}, dtypes: integer, reference: bits.py:ones, thin_wrapper: true}
  lax.shift_left:
    alias: left_shift
    args: &shift {x1: array, x2: elementwise.py:places}
    either_order: false
    dtypes: integer
  lax.shift_right_arithmetic: {args: *shift, dtypes: integer, reference: bits.py:shift_in_sign}
  lax.shift_right_logical: {args: *shift, dtypes: integer, reference: bits.py:shift_in_zeros}

  lax.select:
    args: {pred: elementwise.py:predicate, on_true: array, on_false: array}
    dtypes: [all, float8, int4, uint4]
    reference: elementwise.py:select
    derivative: differences
    thin_wrapper: true
  lax.select_n:
    args: {which: elementwise.py:case_numbers, cases: elementwise.py:cases}
    reference: elementwise.py:select_n
    derivative: differences
