families:
  lax_scatter:
    args:
      operand: array
      scatter_indices: gathering.py:scatter_indices
      updates: gathering.py:updates
      dimension_numbers: gathering.py:scatter_numbers
    options:
      mode: [clip, drop, promise_in_bounds]
      unique_indices: gathering.py:promise
      indices_are_sorted: gathering.py:promise
    shapes: {min_rank: 1, max_rank: 5, nonempty: true}
    forms: 3
  lax_dynamic:
    options:
      allow_negative_indices: [false]
    derivative: differences
  lax_dynamic_in_dim:
    family: lax_dynamic
    shapes: {min_rank: 1, nonempty: true}
    thin_wrapper: true

ops:
  lax.gather:
    args:
      operand: array
      start_indices: gathering.py:gather_indices
      dimension_numbers: gathering.py:gather_numbers
      slice_sizes: gathering.py:slice_sizes
    options:
      mode: [clip, fill, promise_in_bounds]
      fill_value: {kind: scalar, only_if: {mode: [fill]}, required_in: grad}
      unique_indices: gathering.py:promise
      indices_are_sorted: gathering.py:promise
    shapes: {min_rank: 1, max_rank: 5, nonempty: true}
    reference: scattering.py:gather
    derivative: differences
    forms: 14
  lax.scatter:
    family: lax_scatter
    reference: scattering.py:scatter
    oracle: {function: "scattering.py:holds_one_of_its_updates"}
    derivative: differences
    forms: 8
  lax.scatter_add:
    family: lax_scatter
    dtypes: numeric
    reference: scattering.py:scatter_add
    oracle: {bound: common.py:additions}
    derivative: differences
    forms: 8
  lax.scatter_sub:
    family: lax_scatter
    dtypes: numeric
    reference: scattering.py:scatter_sub
    oracle: {bound: scattering.py:differences}
    derivative: differences
  lax.scatter_mul:
    family: lax_scatter
    dtypes: numeric
    values: [general, factors, units]
    reference: scattering.py:scatter_mul
    oracle: product
  lax.scatter_max: {family: lax_scatter, dtypes: real, reference: scattering.py:scatter_max, oracle: equal, derivative: ordering}
  lax.scatter_min: {family: lax_scatter, dtypes: real, reference: scattering.py:scatter_min, oracle: equal, derivative: ordering}
  lax.scatter_apply:
    args: {operand: array, indices: applying.py:rows, func: applying.py:function, dimension_numbers: applying.py:whole_rows}
    options:
      update_shape: {function: applying.py:update_shape, required_in: [eager, jit, vmap]}
    dtypes: [signed, floating]
    shapes: {min_rank: 1, nonempty: true}
    reference: applying.py:scatter_apply
    thin_wrapper: true

  lax.dynamic_slice:
    family: lax_dynamic
    dtypes: [all, float8, int4, uint4]
    args: {operand: array, start_indices: dynamic.py:starts, slice_sizes: dynamic.py:sizes}
    reference: dynamic.py:dynamic_slice
    forms: 4
  lax.dynamic_update_slice:
    family: lax_dynamic
    dtypes: [all, float8, int4, uint4]
    args: {operand: array, update: dynamic.py:update, start_indices: dynamic.py:starts}
    reference: dynamic.py:dynamic_update_slice
    forms: 4
  lax.dynamic_slice_in_dim:
    family: lax_dynamic_in_dim
    args: {operand: array, start_index: dynamic.py:start, slice_size: dynamic.py:size, axis: dynamic.py:axis}
    reference: dynamic.py:dynamic_slice_in_dim
  lax.dynamic_index_in_dim:
    family: lax_dynamic_in_dim
    args: {operand: array, index: dynamic.py:start, axis: dynamic.py:axis, keepdims: [true, false]}
    reference: dynamic.py:dynamic_index_in_dim
  lax.dynamic_update_slice_in_dim:
    family: lax_dynamic_in_dim
    args: {operand: array, update: dynamic.py:update_along, start_index: dynamic.py:start, axis: dynamic.py:axis}
    reference: dynamic.py:dynamic_update_in_dim
  lax.dynamic_update_index_in_dim:
    family: lax_dynamic_in_dim
    args: {operand: array, update: dynamic.py:one_row, index: dynamic.py:start, axis: dynamic.py:axis}
    reference: dynamic.py:dynamic_update_in_dim
