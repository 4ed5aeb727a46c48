families:
  compression:
    family: indexing
    options:
      size: {function: selection.py:size_within, library: jax, required_in: [jit, vmap, grad]}
      fill_value: {kind: scalar, library: jax, requires: size}
  finding_nonzeros:
    args: {a: selection.py:sparse}
    options:
      size: {function: selection.py:any_size, library: jax, required_in: [jit, vmap]}
      fill_value: {function: selection.py:fill_for_each_axis, library: jax, requires: size}
    values: [ordinary, ties, magnitudes, limits, specials, nan, near, extremes, subnormal]
    result: index
    data_dependent: true
    slow_compile: true

ops:
  choose:
    family: indexing
    args: {a: selection.py:chooser, choices: selection.py:choices}
    options:
      mode: {function: selection.py:range_mode, required_in: [jit, vmap, grad]}
  select:
    family: indexing
    args: {condlist: selection.py:conditions, choicelist: selection.py:selections}
    options:
      default: {kind: broadcast_to, dtype: mixed, scalars: true}
    promotion: selection.py:with_default
  piecewise:
    family: indexing
    args: {x: array, condlist: selection.py:regions, funclist: selection.py:pieces}
  compress:
    family: compression
    args: {condition: selection.py:condition_along, a: array}
    options:
      axis: {kind: axis, or_none: true}
    reference: sized.py:compress
  extract:
    family: compression
    args: {condition: selection.py:condition_of_each, arr: array}
    reference: sized.py:extract
  trim_zeros:
    args: {filt: selection.py:bordered}
    options:
      trim: [f, b, fb, bf, FB]
      axis: {kind: axis, tuples: true, or_none: true}
    modes: eager
    values: [ordinary, ties, limits, specials, near, subnormal]
    data_dependent: true
  nonzero: {family: finding_nonzeros, distinct_results: false, shapes: {min_rank: 1}, reference: sized.py:nonzero}
  argwhere: {family: finding_nonzeros, reference: sized.py:argwhere}
  flatnonzero:
    family: finding_nonzeros
    options:
      fill_value: {values: [-1, 0, 7], library: jax, requires: size}
    reference: sized.py:flatnonzero
