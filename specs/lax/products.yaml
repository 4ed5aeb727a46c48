families:
  lax_product:
    options:
      preferred_element_type: common.py:wider_type
      precision: [highest]
    dtypes: numeric
    promotion: common.py:preferred
    oracle: sum
    derivative: differences
    matmul: [eager, jit, vmap, grad]
  lax_convolution:
    family: lax_product
    args:
      lhs: array
      rhs: convolution.py:kernel
      window_strides: convolution.py:strides
      padding: convolution.py:padding
    shapes: {min_rank: 3, max_rank: 5, nonempty: true}
    reference: convolution.py:convolve
    oracle: {bound: convolution.py:bound}
  # JAX builds these of products with masks, where an infinity would meet a zero.
  lax_finite_product:
    family: lax_product
    options: {preferred_element_type: null}
    dtypes: [floating, int32]
    domain: [-1e308, 1e308]
    values: [ordinary, exact, rescaled, ties, ramp]
    thin_wrapper: true
  lax_patches:
    family: lax_finite_product
    shapes: {min_rank: 3, max_rank: 5, nonempty: true}

ops:
  lax.conv_general_dilated:
    family: lax_convolution
    options:
      dimension_numbers: convolution.py:dimension_numbers
      lhs_dilation: convolution.py:dilations
      rhs_dilation: convolution.py:dilations
      feature_group_count: convolution.py:feature_groups
      batch_group_count: convolution.py:batch_groups
    forms: 20
  lax.conv: {family: lax_convolution, args: {padding: [VALID, SAME]}, thin_wrapper: true}
  lax.conv_with_general_padding:
    family: lax_convolution
    args: {lhs_dilation: convolution.py:dilations, rhs_dilation: convolution.py:dilations}
    thin_wrapper: true
  lax.conv_transpose:
    family: lax_patches
    args: {lhs: array, rhs: patches.py:kernel_last, strides: patches.py:strides, padding: [SAME, VALID]}
    options: {transpose_kernel: [true]}
    reference: patches.py:conv_transpose
    forms: 1
  lax.conv_general_dilated_patches:
    family: lax_patches
    args: {lhs: array, filter_shape: patches.py:window, strides: patches.py:strides, padding: [SAME, VALID]}
    reference: patches.py:patches
  lax.conv_general_dilated_local:
    family: lax_patches
    args:
      lhs: array
      rhs: patches.py:kernel_for_each_place
      strides: patches.py:strides
      padding: [SAME, VALID]
      filter_shape: patches.py:window
    reference: patches.py:locally_connected

  lax.dot_general:
    family: lax_product
    args: {lhs: array, rhs: contraction.py:right, dimension_numbers: contraction.py:dimension_numbers}
    dtypes: all
    shapes: {max_rank: 6}
    reference: contraction.py:dot_general
    forms: 12
  lax.dot:
    family: lax_product
    args: {lhs: array, rhs: contraction.py:vector_or_matrix}
    shapes: {min_rank: 1, max_rank: 2}
    reference: contraction.py:matmul
    thin_wrapper: true
  lax.batch_matmul:
    family: lax_product
    args: {lhs: array, rhs: contraction.py:matrices}
    options: {preferred_element_type: null}
    shapes: {min_rank: 2}
    reference: contraction.py:matmul
    thin_wrapper: true
  lax.dot_general_narrow:
    function: lax.dot_general
    family: lax_product
    args: {lhs: array, rhs: contraction.py:right, dimension_numbers: contraction.py:dimension_numbers}
    options:
      preferred_element_type: &accumulator {function: contraction.py:accumulator, required_in: [eager, jit, vmap]}
    dtypes: [float8, int4, uint4]
    shapes: {max_rank: 6}
    reference: contraction.py:dot_general
    derivative: null
  nn.scaled_dot_general:
    family: lax_product
    args: {lhs: array, rhs: contraction.py:right, dimension_numbers: contraction.py:dimension_numbers}
    options: {preferred_element_type: null, precision: null}
    dtypes: float32
    shapes: {max_rank: 6}
    reference: contraction.py:dot_general
    thin_wrapper: true
  lax.scaled_dot:
    family: lax_finite_product
    args: {lhs: blocks.py:left, rhs: blocks.py:right}
    options:
      precision: null
      lhs_scale: blocks.py:scales
      rhs_scale: blocks.py:scales
      preferred_element_type: *accumulator
    dtypes: [bfloat16, float8]
    shapes: {min_rank: 3, max_rank: 3, nonempty: true}
    values: [ordinary, exact, ties]
    reference: blocks.py:scaled_dot
    derivative: null
    forms: 2
  lax.ragged_dot:
    family: lax_finite_product
    args: {lhs: array, rhs: ragged.py:right, group_sizes: ragged.py:group_sizes}
    shapes: {min_rank: 2, max_rank: 2, nonempty: true}
    reference: ragged.py:ragged_dot
  lax.ragged_dot_general:
    family: lax_finite_product
    args: {lhs: array, rhs: ragged.py:right, group_sizes: ragged.py:group_sizes, numbers: ragged.py:dimension_numbers}
    shapes: {min_rank: 2, max_rank: 2, nonempty: true}
    reference: ragged.py:ragged_dot
    forms: 1
