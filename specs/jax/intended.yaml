# Documented ways in which JAX differs from NumPy. Its dtype rules and its flushing of subnormal inputs and
# results are not entries: the oracle applies them, so that the values are still checked (docs/oracle.md).
differences:
  index-clamps:
    status: intended
    summary: An index out of range is clamped, where NumPy raises.
    source: "JAX: The Sharp Bits, on out-of-bounds indexing"
    ops: getitem
    kind: mismatch
    cause: ^accepted$
    when: conditions.py:index_is_clamped
  take-fills:
    status: intended
    summary: An index out of range gives NaN, where NumPy raises.
    source: The docstring of jax.numpy.take
    ops: take
    kind: mismatch
    cause: ^accepted$
    when: conditions.py:result_is_not_finite
  solve-singular:
    status: intended
    summary: A singular matrix gives infinities or NaNs, where NumPy raises.
    source: The docstring of jax.numpy.linalg.solve
    ops: linalg.solve
    kind: mismatch
    cause: ^accepted$
    when: conditions.py:result_is_not_finite
  int-div-zero:
    status: intended
    summary: Integer division by zero gives a value of the implementation's choosing, where NumPy gives 0.
    source: The docstring of jax.lax.div
    ops: floor_divide
    kind: mismatch
    cause: ^values$
    when: conditions.py:integer_divisor_is_zero
  partition-negative-nan:
    status: intended
    summary: A NaN with its sign bit set goes first, where NumPy puts it last.
    source: The docstring of jax.numpy.partition
    ops: partition
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: conditions.py:lane_has_negative_nan
  subnormal-flush:
    status: intended
    summary: A subnormal step on the way is flushed to zero, which spoils a result that is not subnormal.
    source: "JAX: The Sharp Bits, on subnormal values"
    ops: [divide, floor_divide]
    kind: mismatch
    cause: ^values$
    when: conditions.py:division_has_subnormal_step
