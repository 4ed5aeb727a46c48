# Whole steps of the kinds of model that people run. docs/models.md says how they are judged.
models:
  mlp:
    function: steps.py:mlp
    scale: {width: [12, 130, 512, 2048]}
    weights: [[20, width], [width], [width, width], [width, 10]]
    data: {x: [32, 20]}
    indices: {labels: {shape: [32], below: 10}}
    calls: [matmul, nn.relu, nn.gelu, nn.log_softmax, take_along_axis, mean, sqrt, add, multiply, divide]
  cnn:
    function: steps.py:cnn
    scale: {side: [8, 30, 96, 320]}
    weights: [[3, 3, 3, 8], [8], [3, 3, 8, 16], [16, 10]]
    data: {images: [8, side, side, 3]}
    indices: {labels: {shape: [8], below: 10}, key: {shape: [2], below: 65536}}
    calls: [lax.conv_general_dilated, lax.reduce_window, lax.rsqrt, random.bernoulli, mean, var, where, matmul]
  transformer:
    function: steps.py:transformer
    scale: &widths {width: [8, 96, 384, 1536]}
    weights: &block [[50, width], [width, width], [width, width], [width, width], [width, width], [width, 64], [64, width]]
    indices: {tokens: {shape: [4, 33], below: 50}}
    calls: [matmul, einsum, take, nn.softmax, nn.silu, lax.rsqrt, where, tril, mean, exp]
  decoder:
    function: steps.py:decoder
    scale: *widths
    weights: *block
    indices: {first: {shape: [3], below: 50}, key: {shape: [2], below: 65536}}
    calls: [lax.top_k, lax.dynamic_update_slice, random.categorical, random.split, lax.scan, matmul, take, nn.softmax]
  lstm:
    function: steps.py:lstm
    scale: {width: [6, 72, 320, 1024]}
    weights: [[4, 10, width], [4, width, width], [width, 5]]
    data: {sequence: [12, 8, 10]}
    indices: {labels: {shape: [12, 8], below: 5}}
    calls: [einsum, tanh, nn.sigmoid, lax.scan, lax.dynamic_slice, lax.dynamic_update_slice]
  experts:
    function: steps.py:experts
    scale: {width: [8, 80, 320, 1024]}
    weights: [[width, 4], [4, width, width], [width, 10]]
    data: {x: [48, width]}
    indices: {labels: {shape: [48], below: 10}}
    calls: [lax.top_k, cumsum, at.set, at.get, nn.one_hot, nn.gelu, nn.softmax, einsum, take_along_axis]
  messages:
    function: steps.py:messages
    scale: {count: [10, 1100, 20000, 200000]}
    weights: [[32, 16], [32, 16], [16, 5]]
    data: {nodes: [count, 16]}
    indices:
      senders: {shape: [count], below: count}
      receivers: {shape: [count], below: count}
      labels: {shape: [count], below: 5}
    calls: [ops.segment_sum, ops.segment_max, take, bincount, concatenate, tanh, nn.elu, matmul]
  ode:
    function: steps.py:ode
    scale: {batch: [4, 1030, 20000, 200000]}
    weights: [[6, 16], [16, 6]]
    data: {start: [batch, 6]}
    calls: [lax.while_loop, lax.cond, lax.fori_loop, matmul, tanh, sin, roll, max]
