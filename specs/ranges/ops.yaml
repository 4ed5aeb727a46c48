families:
  spaced:
    args:
      start: arguments.py:start
      stop: arguments.py:stop
      num: arguments.py:count
    options:
      endpoint: [false, true]
      dtype: arguments.py:inexact_dtype
      axis: arguments.py:new_axis
    creates: true
    result: inexact
    derivative: differences

ops:
  arange:
    args: {limits: "arguments.py:limits"}
    options: {dtype: "signal/arguments.py:own_dtype"}
    creates: true
    dtypes: numeric
    modes: [eager, jit]
    shapes: {max_rank: 1}
    promotion: promotions.py:of_limits
    reference: references.py:arange
    oracle: {bound: "bounds.py:arange"}
  linspace:
    family: spaced
    options:
      retstep: [true, false]
      dtype: arguments.py:linspace_dtype
    # The difference of a float's largest numbers overflows in some formulas and not in others.
    values: [ordinary, exact, nan, magnitudes, scaled, inf, ties, near, subnormal, cancelling]
    reference: references.py:linspace
    oracle: {bound: "bounds.py:linspace"}
  logspace:
    family: spaced
    options: {base: "arguments.py:base"}
    # Powers of ten from below float32's range to above it.
    domain: [-40, 40]
    values: [ordinary, exact, magnitudes, ties, near, cancelling]
    oracle: {bound: "bounds.py:logspace"}
  geomspace:
    family: spaced
    args:
      start: arguments.py:geometric_start
      stop: arguments.py:geometric_stop
    values: [ordinary, exact, magnitudes, scaled, ties, near]
    oracle: {bound: "bounds.py:geomspace"}
