# Budgets are those of OpenCL's table for single precision. No op has a domain: outside it, NaN is due.
families:
  transcendental:
    family: unary
    result: inexact
  unary_exponential:
    family: transcendental
    values: [general, fractions, thresholds]
  unary_periodic:
    family: transcendental
    values: [general, turns, thresholds]
  unary_inverse:
    family: transcendental
    values: [general, fractions, near_one, thresholds]
  unary_logarithm:
    family: transcendental
    values: [general, fractions, near_one, powers]

ops:
  exp: {family: unary_exponential, oracle: {ulps: 3}, derivative: "derivatives.py:exp"}
  expm1: {family: unary_exponential, oracle: {ulps: 3}, derivative: "derivatives.py:exp"}
  exp2:
    family: unary_exponential
    oracle: {rule: bound, bound: "bounds.py:exp2", ulps: 3}
    derivative: derivatives.py:exp2
  sinh: {family: unary_exponential, oracle: {ulps: 4}, derivative: "derivatives.py:sinh"}
  cosh: {family: unary_exponential, oracle: {ulps: 4}, derivative: "derivatives.py:cosh"}
  tanh: {family: unary_exponential, oracle: {ulps: 5}, derivative: "derivatives.py:tanh"}
  i0:
    family: unary_exponential
    dtypes: [real, bool]
    # An exponential, a series as good as a sine's, and their product.
    oracle: {ulps: 8}
    reference: bessel.py:i0
    derivative: bessel.py:i1

  log: {family: unary_logarithm, oracle: {ulps: 3}, derivative: "derivatives.py:log"}
  log2: {family: unary_logarithm, oracle: {ulps: 3}, derivative: "derivatives.py:log2"}
  log10: {family: unary_logarithm, oracle: {ulps: 3}, derivative: "derivatives.py:log10"}
  log1p:
    family: unary_logarithm
    oracle: {ulps: 2}
    reference: references.py:log1p
    derivative: derivatives.py:log1p

  sin: {family: unary_periodic, oracle: {ulps: 4}, derivative: "derivatives.py:sin"}
  cos: {family: unary_periodic, oracle: {ulps: 4}, derivative: "derivatives.py:cos"}
  tan: {family: unary_periodic, oracle: {ulps: 5}, derivative: "derivatives.py:tan"}
  sinc:
    family: transcendental
    values: [general, halves, fractions]
    # A sine and a division.
    oracle: {rule: bound, bound: "bounds.py:sinc", ulps: 7}
    derivative: derivatives.py:sinc

  arcsin: {family: unary_inverse, oracle: {ulps: 4}, derivative: "derivatives.py:arcsin"}
  arccos: {family: unary_inverse, oracle: {ulps: 4}, derivative: "derivatives.py:arccos"}
  arctan: {family: unary_inverse, oracle: {ulps: 5}, derivative: "derivatives.py:arctan"}
  arcsinh: {family: unary_inverse, oracle: {ulps: 4}, derivative: "derivatives.py:arcsinh"}
  arccosh: {family: unary_inverse, oracle: {ulps: 4}, derivative: "derivatives.py:arccosh"}
  arctanh: {family: unary_inverse, oracle: {ulps: 5}, derivative: "derivatives.py:arctanh"}
  asin: {alias: arcsin}
  acos: {alias: arccos}
  atan: {alias: arctan}
  asinh: {alias: arcsinh}
  acosh: {alias: arccosh}
  atanh: {alias: arctanh}
  angle:
    family: transcendental
    options: {deg: [true, false]}
    # atan2, and the conversion to degrees.
    oracle: {rule: bound, bound: "bounds.py:angle", ulps: 8, complex_ulps: 8}
    derivative: derivatives.py:step
