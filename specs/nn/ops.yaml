families:
  activation:
    args: {x: array}
    elementwise: true
    dtypes: floating
    values: [general, fractions, halves, thresholds]
    oracle: {rule: bound, bound: activations.py:bound, ulps: 8, width: double}
    derivative: differences
  piecewise_activation:
    family: activation
    oracle: equal
  normalisation:
    args: {x: array}
    options:
      axis: {kind: axis, tuples: true, default: -1}
      where: {kind: broadcast_to, dtype: bool}
    dtypes: floating
    shapes: {min_rank: 1, nonempty: true}
    values: [general, offset]
    derivative: differences
    forms: 1
  log_of_sum:
    family: normalisation
    options:
      axis: {kind: axis, tuples: true, or_none: true}
      keepdims: [true]
    oracle: {bound: normalising.py:log_of_sum}

ops:
  nn.identity: {family: piecewise_activation, reference: lax/bits.py:unchanged, thin_wrapper: true}
  nn.relu: {family: piecewise_activation, reference: activations.py:relu}
  nn.relu6: {family: piecewise_activation, reference: activations.py:relu6, thin_wrapper: true}
  nn.hard_tanh: {family: piecewise_activation, reference: activations.py:hard_tanh, thin_wrapper: true}
  nn.leaky_relu: {family: activation, options: {negative_slope: [0.25, 3.0]}, reference: activations.py:leaky_relu, thin_wrapper: true}
  nn.elu: {family: activation, options: {alpha: [0.5, 2.0]}, reference: activations.py:elu}
  nn.celu: {family: activation, options: {alpha: [0.5, 2.0]}, reference: activations.py:celu, thin_wrapper: true}
  nn.selu: {family: activation, reference: activations.py:selu, thin_wrapper: true}
  nn.gelu:
    family: activation
    options: {approximate: [false, true]}
    reference: activations.py:gelu
    oracle: &cancelling {rule: bound, bound: activations.py:cancelling, ulps: 8, width: double}
    forms: 2
  nn.silu: {family: activation, reference: activations.py:silu}
  nn.swish: {alias: nn.silu}
  nn.mish: {family: activation, reference: activations.py:mish}
  nn.softplus: {family: activation, reference: activations.py:softplus}
  nn.log_sigmoid: {family: activation, reference: activations.py:log_sigmoid, thin_wrapper: true}
  nn.log1mexp: {family: activation, reference: activations.py:log1mexp}
  nn.soft_sign: {family: activation, reference: activations.py:soft_sign, thin_wrapper: true}
  nn.hard_sigmoid: {family: activation, reference: activations.py:hard_sigmoid, thin_wrapper: true}
  nn.hard_silu: {family: activation, reference: activations.py:hard_silu, thin_wrapper: true}
  nn.hard_swish: {alias: nn.hard_silu}
  nn.sparse_plus: {family: activation, reference: activations.py:sparse_plus, thin_wrapper: true}
  nn.sparse_sigmoid: {family: activation, reference: activations.py:sparse_sigmoid, thin_wrapper: true}
  nn.squareplus: {family: activation, options: {b: [1, 0.25]}, reference: activations.py:squareplus, oracle: *cancelling, thin_wrapper: true}
  nn.sigmoid: {alias: scipy.special.expit}
  nn.tanh: {alias: tanh, dtypes: floating}
  nn.glu:
    family: activation
    args: {x: activations.py:in_two_halves}
    options: {axis: {kind: axis, default: -1}}
    elementwise: false
    shapes: {min_rank: 1}
    reference: activations.py:glu
    oracle: {rule: bound, bound: activations.py:gated, ulps: 8, width: double}
    thin_wrapper: true
  nn.one_hot:
    args: {x: activations.py:classes, num_classes: [3, 1, 4]}
    options: {axis: [0]}
    dtypes: integer
    shapes: {max_rank: 7}
    values: [ordinary, exact]
    result: default
    reference: activations.py:one_hot
    thin_wrapper: true

  nn.softmax: {family: normalisation, reference: normalising.py:softmax, oracle: {bound: normalising.py:shares}}
  nn.log_softmax: {family: normalisation, reference: normalising.py:log_softmax, oracle: {bound: normalising.py:log_of_sum}}
  nn.logsumexp:
    family: log_of_sum
    options:
      b: {kind: broadcast_to, domain: [0.25, 4]}
    reference: normalising.py:logsumexp
  nn.logmeanexp: {family: log_of_sum, reference: normalising.py:logmeanexp, thin_wrapper: true, forms: 0}
  nn.standardize:
    family: normalisation
    options:
      where: null
      epsilon: [0.01, 1.0]
      algorithm: [stable, fast]
    values: [ordinary, exact, nan, rescaled, ties, near, ramp, cancelling, offset]
    reference: normalising.py:standardize
    oracle: {bound: normalising.py:standardized}
  scipy.special.logsumexp: {alias: nn.logsumexp, forms: 0}
  scipy.special.softmax:
    alias: nn.softmax
    options: &always_an_axis
      axis: {kind: axis, tuples: true, required_in: [eager, jit, vmap, grad]}
      where: null
    forms: 0
  scipy.special.log_softmax: {alias: nn.log_softmax, options: *always_an_axis, forms: 0}

  nn.dot_product_attention:
    args: {query: array, key: attention.py:keys, value: attention.py:values}
    options:
      bias: attention.py:bias
      mask: attention.py:mask
      scale: [0.25, 1.0]
      is_causal: [true]
      query_seq_lengths: attention.py:lengths
      key_value_seq_lengths: attention.py:lengths
      local_window_size: attention.py:window
    # Its softmax is in float32 whatever the dtype.
    dtypes: [float32, float16, bfloat16]
    shapes: {min_rank: 4, max_rank: 4, nonempty: true}
    domain: [-4, 4]
    values: [ordinary, fractions, exact, ties]
    reference: attention.py:attention
    oracle: {bound: attention.py:bound}
    derivative: differences
    matmul: [eager, jit, vmap, grad]
    cost: matrix
    forms: 8
