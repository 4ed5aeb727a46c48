families:
  binary_integer:
    family: binary
    args: {x2: "arguments.py:partner"}
    dtypes: [integer, bool]
    oracle: exact
  binary_shift:
    family: binary_integer
    args: {x1: "arguments.py:whole_or_count", x2: "arguments.py:partner_or_count"}
    result: numeric

ops:
  gcd: {family: binary_integer, dtypes: integer}
  lcm: {family: binary_integer, dtypes: integer}

  bitwise_and: binary_integer
  bitwise_or: binary_integer
  bitwise_xor: binary_integer
  invert: {args: {x: array}, dtypes: [integer, bool]}
  bitwise_invert: {alias: invert}
  bitwise_not: {alias: invert}
  bitwise_count: {args: {x: array}, dtypes: [integer, bool], result: uint8}

  left_shift: binary_shift
  bitwise_left_shift: {alias: left_shift}
  right_shift: binary_shift
  bitwise_right_shift: {alias: right_shift}
