ops:
  lax.reduce_window:
    args:
      operand: array
      init_value: windows.py:initial
      computation: windows.py:computation
      window_dimensions: windows.py:window
      window_strides: windows.py:strides
      padding: windows.py:padding
    options: {base_dilation: windows.py:dilations, window_dilation: windows.py:dilations}
    dtypes: real
    shapes: {min_rank: 1, max_rank: 6, nonempty: true}
    reference: windows.py:reduce_window
    oracle: {bound: common.py:additions}
    derivative: ordering
    forms: 16
  lax.reduce:
    args:
      operands: reducing.py:operands
      init_values: reducing.py:initial
      computation: reducing.py:computation
      dimensions: reducing.py:dimensions
    dtypes: real
    # Eagerly, each call would bring a new function, and so a compile.
    modes: [jit, vmap]
    reference: reducing.py:reduce
    oracle: {bound: common.py:additions}
    forms: 6
  lax.pad:
    args: {operand: array, padding_value: windows.py:filler, padding_config: windows.py:edges}
    reference: padding.py:pad
    derivative: differences
    forms: 6
