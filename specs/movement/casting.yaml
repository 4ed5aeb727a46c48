families:
  casting:
    values: general
    oracle: {bound: casting.py:one_rounding, width: double}
    derivative: differences

ops:
  astype:
    family: casting
    args: {a: casting.py:castable, dtype: casting.py:target}
    options: {copy: [true, false]}
    copies: if asked
  asarray:
    family: casting
    args: {a: casting.py:array_like}
    options:
      dtype: casting.py:target
      copy: [true, null]
      # JAX has no other order.
      order: [K]
    copies: if asked
  array:
    alias: asarray
    copies: by default
    options:
      ndmin: [2, 1, 3, 0, 5]
  copy:
    family: movement
    args:
      a: {kind: array, scalars: true}
    options: {order: [K]}
    copies: by default
