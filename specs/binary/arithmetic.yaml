# ULP budgets are those of OpenCL's single-precision table, and 1 where it asks for correct rounding.
families:
  binary:
    args:
      x1: array
      x2: {kind: broadcast, dtype: mixed, scalars: true}
    either_order: true
    paired: true
    oracle: {ulps: 1}
  binary_division: {family: binary, dtypes: [real, bool], result: numeric}
  binary_floating: {family: binary, dtypes: [real, bool], result: inexact}
  binary_log_sum:
    family: binary_floating
    oracle: {rule: bound, bound: "bounds.py:log_sum", ulps: 2}
  binary_power:
    family: binary
    args: {x1: "arguments.py:whole_or_count", x2: "arguments.py:partner_or_count"}
    oracle: {rule: bound, bound: "bounds.py:power", ulps: 16}
    derivative: derivatives.py:power

ops:
  add: {family: binary, derivative: "derivatives.py:add"}
  subtract: {family: binary, dtypes: numeric, derivative: "derivatives.py:subtract"}
  multiply:
    family: binary
    oracle: {rule: bound, bound: "bounds.py:product", ulps: 1}
    derivative: derivatives.py:multiply
  divide:
    family: binary
    result: inexact
    oracle: {rule: bound, bound: "bounds.py:quotient", ulps: 2.5}
    derivative: derivatives.py:divide
  true_divide: {alias: divide}

  floor_divide: {family: binary_division, oracle: {ulps: 2.5}, derivative: "derivatives.py:floor_divide"}
  divmod: {family: binary_division, oracle: {ulps: 2.5}, derivative: "derivatives.py:divmod"}
  remainder: {family: binary_division, derivative: "derivatives.py:remainder"}
  mod: {alias: remainder}
  fmod: {family: binary_division, derivative: "derivatives.py:fmod"}

  power: {family: binary_power, result: numeric, promotion: "promotions.py:power"}
  pow: {alias: power}
  float_power: {family: binary_power, result: inexact}

  arctan2: {family: binary_floating, oracle: {ulps: 6}, derivative: "derivatives.py:arctan2"}
  atan2: {alias: arctan2}
  hypot: {family: binary_floating, oracle: {ulps: 4}, derivative: "derivatives.py:hypot"}
  logaddexp: {family: binary_log_sum, derivative: "derivatives.py:logaddexp"}
  logaddexp2: {family: binary_log_sum, derivative: "derivatives.py:logaddexp2"}

  copysign: {family: binary_floating, oracle: exact, derivative: "derivatives.py:copysign"}
  heaviside: {family: binary_floating, oracle: exact, derivative: "derivatives.py:heaviside"}
  # JAX has no rule to differentiate it by.
  nextafter: {family: binary_floating, oracle: {bound: "bounds.py:step", width: own}}
  ldexp:
    family: binary_floating
    args: {x2: "arguments.py:binary_exponent"}
    either_order: false
    paired: false
    derivative: derivatives.py:ldexp
