families:
  created:
    options: {dtype: arguments.py:own_dtype}
    modes: [eager, jit]
    result: default
    creates: true
  created_in_shape:
    family: created
    args: {shape: arguments.py:shape}
    # The default dtype under x64, which the planned cases do not ask for.
    examples: [{args: {shape: 2}, dtype: float64}]
  created_square:
    family: created
    args: {N: arguments.py:side}
    examples: [{args: {N: 2}, dtype: float64}]
  created_matrix:
    family: created_square
    args: {N: arguments.py:rows}
    options:
      M: {function: arguments.py:columns, or_none: true, requires: dtype}
      k: {function: movement/arguments.py:offset, requires: dtype}
    shapes: {min_rank: 2, max_rank: 2}
  created_like:
    args: {a: arguments.py:prototype}
    options:
      dtype: {function: arguments.py:any_dtype, or_none: true}
      shape: {function: arguments.py:other_shape, or_none: true}
    values: [ordinary, specials]

ops:
  zeros: created_in_shape
  ones: created_in_shape
  empty:
    family: created_in_shape
    oracle: {function: properties.py:anything}
  full:
    args: {shape: arguments.py:shape, fill_value: arguments.py:filling}
    options:
      dtype: {kind: dtype, among: all, or_none: true}
    values: &fillings [ordinary, magnitudes, limits, specials, subnormal]
    derivative: differences
    creates: true

  zeros_like: created_like
  ones_like: created_like
  empty_like:
    family: created_like
    oracle: {function: properties.py:anything}
  full_like:
    family: created_like
    args: {a: array, fill_value: arguments.py:converted_filling}
    options:
      dtype: {kind: dtype, among: all, or_none: true}
    values: *fillings
    derivative: differences

  eye: created_matrix
  tri: created_matrix
  identity: created_square
  fromfunction:
    family: created
    args: {function: arguments.py:of_indices, shape: arguments.py:axes}
    options: {dtype: arguments.py:counting_dtype}
    dtypes: numeric
    shapes: {min_rank: 1, max_rank: 3}
    # float32, the default, rounds an index above 2**24.
    oracle: {ulps: 1, width: double}
