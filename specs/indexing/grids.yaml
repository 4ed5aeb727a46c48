families:
  index_grid:
    # The dtype only says whether 64-bit types are on.
    dtypes: [int32, int64]
    modes: [eager, jit]
    result: index
    creates: true
  triangle_indices:
    family: index_grid
    distinct_results: false
    args: {n: grids.py:rows}
    options:
      k: grids.py:offset
      m: {function: grids.py:columns, or_none: true}
    shapes: {min_rank: 2, max_rank: 2}
    slow_compile: true
  indices_of_array:
    # Only the shape is read.
    dtypes: [float32, int64, bool]
    values: ordinary
    result: index
  triangle_indices_of_array:
    family: indices_of_array
    distinct_results: false
    args: {arr: array}
    options: {k: grids.py:offset}
    shapes: {max_rank: 2, max_aspect: 64}
    slow_compile: true
  index_conversion:
    dtypes: integer
    # Each class is another draw of the indices.
    values: [ordinary, ramp, ties]

ops:
  ravel_multi_index:
    family: index_conversion
    args: {multi_index: grids.py:coordinates, dims: grids.py:dims}
    options:
      mode: {function: selection.py:range_mode, required_in: [jit, vmap]}
      order: [F, C]
      dtype: {kind: dtype, among: integer, library: jax}
  unravel_index:
    family: index_conversion
    distinct_results: false
    args: {indices: grids.py:flat_indices, shape: grids.py:shape_to_unravel}
    options:
      # JAX has no such argument.
      order: {values: [F, C], library: numpy}
    reference: references.py:unravel_index
    examples:
      - {args: {indices: [9], shape: 4}, raises: true}
  ix_:
    family: indexing
    distinct_results: false
    args: {args: grids.py:vectors}
    # JAX says that it has not implemented masks.
    dtypes: numeric
  indices:
    family: index_grid
    distinct_results: false
    args: {dimensions: grids.py:dimensions}
    options:
      dtype: grids.py:counting_dtype
      sparse: [true, false]
    dtypes: numeric
    result: promoted
    promotion: grids.py:default_integer
  diag_indices:
    family: index_grid
    distinct_results: false
    args: {n: grids.py:length}
    options: {ndim: [3, 1, 2, 8]}
  diag_indices_from:
    family: indices_of_array
    distinct_results: false
    args: {arr: arguments.py:with_equal_sides}
    shapes: {min_rank: 2}
  tril_indices: triangle_indices
  triu_indices: triangle_indices
  tril_indices_from: triangle_indices_of_array
  triu_indices_from: triangle_indices_of_array
  mask_indices:
    family: triangle_indices
    args: {mask_func: grids.py:triangle}
    options:
      m: null
      size: {function: selection.py:any_size, library: jax, required_in: jit}
    reference: sized.py:mask_indices
