differences:
  scan-in-reverse-refuses-negative-axis:
    status: known
    summary: associative_scan with reverse=True raises a TypeError for a negative axis.
    ops: lax.associative_scan
    kind: error
    cause: "^TypeError: rev dimensions must have every element be nonnegative"
  batched-map-of-empty-rows:
    status: known
    summary: map with a batch_size divides by zero if each row has no element.
    ops: lax.map
    kind: error
    cause: "^ZeroDivisionError"
    when: lax.py:has_an_empty_operand
  narrow-start-leaves-the-array:
    status: known
    summary: A dynamic slice or update segfaults or corrupts the heap if its start's dtype cannot hold the length of the axis.
    ops: &dynamic
      [lax.dynamic_slice, lax.dynamic_update_slice, lax.dynamic_slice_in_dim, lax.dynamic_index_in_dim,
       lax.dynamic_update_slice_in_dim, lax.dynamic_update_index_in_dim]
    kind: crash
    cause: ^SIG(SEGV|ABRT)$
    versions: "<0.12.2"
    when: lax.py:start_cannot_hold_the_limit
  narrow-start-lands-elsewhere:
    status: known
    summary: A dynamic slice or update is misplaced if its start's dtype cannot hold the length of the axis.
    ops: *dynamic
    kind: mismatch
    versions: "<0.12.2"
    when: lax.py:start_cannot_hold_the_limit
  narrow-start-overwrites-other-arrays:
    status: known
    summary: A dynamic update writes into other arrays if its start's dtype cannot hold the length of the axis.
    ops: [lax.dynamic_update_slice, lax.dynamic_update_slice_in_dim, lax.dynamic_update_index_in_dim]
    kind: runtime
    cause: ^(input changed|result overwritten)$
    versions: "<0.12.2"
    when: lax.py:start_cannot_hold_the_limit
  narrow-index-loses-its-window:
    status: known
    summary: A scatter drops updates that are in range if its indices' dtype cannot hold the length of the axis.
    ops: [lax.scatter, lax.scatter_add, lax.scatter_sub, lax.scatter_mul, lax.scatter_max, lax.scatter_min]
    kind: mismatch
    versions: "<0.12.2"
    when: lax.py:index_cannot_hold_the_limit
  clipped-extreme-has-wrong-derivative:
    status: known
    summary: The derivative of scatter_max and scatter_min leaves out the updates whose index was clipped.
    ops: [lax.scatter_max, lax.scatter_min]
    kind: mismatch
    cause: ^gradient$
    versions: "<0.12.2"
    when: lax.py:clips_an_index
  grouped-convolution-spreads-nan:
    status: known
    summary: A grouped or mapped convolution multiplies the other groups by zero, so their NaNs and infinities get in.
    ops: [lax.conv_general_dilated, lax.conv, lax.conv_with_general_padding]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: lax.py:nan_from_another_group
  complex-convolution-overflows:
    status: known
    summary: >-
      A complex convolution takes three real ones of sums of the parts, and those overflow where the result
      does not.
    ops: [lax.conv_general_dilated, lax.conv, lax.conv_with_general_padding]
    kind: mismatch
    cause: ^values$
    dtypes: complex
    when: lax.py:parts_may_overflow
  convolution-ignores-negative-padding:
    status: known
    summary: A convolution with negative padding at one edge and positive padding at another can be wrong, or read past its input.
    source: https://github.com/openxla/xla/issues/48713
    ops: [lax.conv_general_dilated, lax.conv_with_general_padding]
    kind: mismatch
    platforms: cpu
    versions: "<0.12.2"
    cause: ^(values|gradient)$
    when: lax.py:pads_and_crops
  cropping-window-aborts:
    status: known
    summary: reduce_window aborts if its window is one element and its padding only crops.
    source: https://github.com/openxla/xla/issues/48719
    ops: lax.reduce_window
    kind: crash
    versions: "<0.12.2"
    cause: ^SIGABRT$
    when: lax.py:only_crops
  cropped-pooling-has-no-gradient:
    status: known
    summary: The gradient of a maximum or minimum over windows raises a TypeError if any padding is negative.
    ops: lax.reduce_window
    kind: error
    modes: grad
    cause: "^TypeError: slice (start|limit)_indices must"
    when: lax.py:crops
  padding-value-alone-has-no-gradient:
    status: known
    summary: The gradient of lax.pad with respect to only its padding value raises a TypeError.
    ops: lax.pad
    kind: error
    modes: grad
    versions: "<0.12.2"
    cause: "^TypeError: Error interpreting argument to reduce_sum"
  loop-misses-its-last-step:
    status: known
    summary: >-
      A while_loop from a constant to a constant takes the wrong number of steps if the counter's step does not
      divide the distance.
    source: https://github.com/openxla/xla/pull/48454
    ops: lax.while_loop
    kind: mismatch
    versions: ">0.4.23,<0.12.2"
    cause: ^values$
    when: lax.py:step_overshoots_a_constant_limit
  generic-max-drops-nan:
    status: known
    summary: From 4,096 elements, lax.reduce with a maximum or a minimum passes over a NaN.
    ops: lax.reduce
    kind: mismatch
    dtypes: floating
    platforms: cpu
    versions: ">0.4.38,<0.12.2"
    cause: ^values$
    when: reductions.py:large_max_drops_nan
  differentiated-scatter-loses-negative-zero:
    status: known
    summary: Under a derivative, the result of lax.scatter has 0 for -0.
    ops: lax.scatter
    kind: mismatch
    when: lax.py:differs_only_in_zeros
  mapped-bitcast-takes-the-batch-for-bits:
    status: known
    summary: bitcast_convert_type to a wider dtype goes wrong under vmap if the batch is the last axis.
    ops: lax.bitcast_convert_type
    kind: error
    modes: vmap
    cause: "^ValueError: Attempting to convert array of shape"
  mapped-bitcast-joins-lanes:
    status: known
    summary: Where such a batch is as long as the axis of the parts, the lanes' bits are joined instead.
    ops: lax.bitcast_convert_type
    kind: mismatch
    modes: vmap
    when: lax.py:batch_is_taken_for_parts
  complex-is-true-by-its-real-part:
    status: intended
    summary: A cast of a complex number to bool ignores its imaginary part.
    source: The StableHLO specification on convert
    ops: lax.convert_element_type
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: lax.py:is_true_by_real_part
