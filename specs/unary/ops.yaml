# Budgets are those of OpenCL's table for single precision, and 1 ULP where it asks for correct rounding.
families:
  unary:
    args: {x: array}
  transcendental:
    family: unary
    result: inexact

ops:
  abs: {family: unary, oracle: {ulps: 0, complex_ulps: 4}}
  exp: {family: transcendental, oracle: {ulps: 3}}
  log: {family: transcendental, oracle: {ulps: 3}}
  sin: {family: transcendental, oracle: {ulps: 4}}
  sqrt: {family: transcendental, oracle: {ulps: 3}}
  tanh: {family: transcendental, oracle: {ulps: 5}}
