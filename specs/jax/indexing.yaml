differences:
  index-clamps:
    status: intended
    summary: An index out of range is clamped, where NumPy raises.
    source: "JAX: The Sharp Bits, on out-of-bounds indexing"
    ops: getitem
    kind: mismatch
    cause: ^accepted$
    when: indexing.py:index_is_clamped
  take-fills:
    status: intended
    summary: An index out of range gives NaN, where NumPy raises.
    source: The docstring of jax.numpy.take
    ops: take
    kind: mismatch
    cause: ^accepted$
    when: indexing.py:result_is_not_finite
  narrow-index-overflows:
    status: known
    summary: An index array whose dtype cannot hold the axis's length raises OverflowError.
    ops: [take, getitem]
    kind: error
    versions: ">0.4.13,<0.12.1"
    cause: "^OverflowError: Python integer _ out of bounds"
    when: indexing.py:index_dtype_is_narrow
  narrow-index-wraps:
    status: known
    summary: An index array whose dtype cannot hold the axis's length selects the wrong elements.
    ops: [take, getitem]
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: indexing.py:index_dtype_is_narrow
