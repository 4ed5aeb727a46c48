differences:
  solve-singular:
    status: intended
    summary: A singular matrix gives infinities or NaNs, where NumPy raises.
    source: The docstring of jax.numpy.linalg.solve
    ops: linalg.solve
    kind: mismatch
    cause: ^accepted$
    when: linear_algebra.py:result_is_not_finite
  false-times-nan-in-product:
    status: known
    summary: False times NaN, infinity or a negative number is +0; so is False over a broadcast 0.
    ops: matmul
    kind: mismatch
    cause: ^values$
    when: linear_algebra.py:false_operand_gives_zero
  einsum-diagonal-spreads-nan:
    status: known
    summary: einsum takes a diagonal by multiplying with a mask, so a NaN or infinity off it gets in.
    ops: einsum
    kind: mismatch
    versions: "<0.4.38"
    cause: ^values$
    when: linear_algebra.py:diagonal_has_stray_nan
  dot-in-a-row:
    status: known
    summary: A long dot product adds one term after another, so like terms pile up their rounding errors.
    ops: [matmul, einsum]
    kind: mismatch
    platforms: cpu
    versions: "<0.10.2"
    cause: ^values$
    when: linear_algebra.py:within_sequential_error
