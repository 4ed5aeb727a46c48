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
