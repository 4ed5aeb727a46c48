families:
  binary:
    args:
      x1: array
      x2: {kind: broadcast, dtype: mixed, scalars: true}
    either_order: true
    oracle: {ulps: 1}

ops:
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
