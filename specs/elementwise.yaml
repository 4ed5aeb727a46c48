# Budgets are those of OpenCL's table for single precision, and 1 ULP where it asks for correct rounding.
families:
  unary:
    args: {x: array}
  transcendental:
    family: unary
    result: inexact
  binary:
    args:
      x1: array
      x2: {kind: broadcast, dtype: mixed}
    oracle: {ulps: 1}

ops:
  abs: {family: unary, oracle: {ulps: 0, complex_ulps: 4}}
  exp: {family: transcendental, oracle: {ulps: 3}}
  log: {family: transcendental, oracle: {ulps: 3}}
  sin: {family: transcendental, oracle: {ulps: 4}}
  sqrt: {family: transcendental, oracle: {ulps: 3}}
  tanh: {family: transcendental, oracle: {ulps: 5}}

  add: binary
  multiply: binary
  divide: {family: binary, result: inexact, oracle: {ulps: 2.5}}
  floor_divide: {family: binary, dtypes: [real, bool], result: numeric, oracle: {ulps: 2.5}}
  gcd: {family: binary, dtypes: integer, args: {x2: broadcast}}

  where:
    args:
      condition: {kind: broadcast_to, dtype: bool}
      x: array
      y: {kind: broadcast, dtype: mixed}
  clip:
    args:
      a: array
      min: {kind: broadcast_to, or_none: true}
      max: broadcast_to
    dtypes: [real, bool]
    oracle: equal
