differences:
  partition-negative-nan:
    status: intended
    summary: A NaN with its sign bit set goes first, where NumPy puts it last.
    source: The docstring of jax.numpy.partition
    ops: partition
    kind: mismatch
    dtypes: floating
    cause: ^values$
    when: ordering.py:lane_has_negative_nan
  partition-intmin:
    status: known
    summary: partition loses the least integer of the dtype, and repeats another element.
    source: https://github.com/jax-ml/jax/pull/40338
    ops: partition
    kind: mismatch
    dtypes: signed
    versions: "<0.12.1"
    cause: ^values$
    when: ordering.py:lane_has_least_integer
  partition-bool:
    status: known
    summary: partition of booleans raises a TypeError from an inner negation.
    ops: partition
    kind: error
    dtypes: bool
    versions: "<0.12.1"
    cause: "^TypeError: neg does not accept"
  complex-nan-order:
    status: known
    summary: A complex number with a NaN part is not ordered after all others, as NumPy documents.
    ops: [sort, argsort, searchsorted, unique]
    kind: mismatch
    dtypes: complex
    cause: ^(values|shape)$
    when: ordering.py:complex_nan_is_compared
  partition-unsigned-zero:
    status: known
    summary: partition of unsigned integers loses zeros.
    ops: partition
    kind: mismatch
    dtypes: unsigned
    versions: "<0.4.38"
    cause: ^values$
    when: ordering.py:lane_has_least_integer
  unique-inverse-is-flat:
    status: intended
    summary: The inverse is flat, as it was in NumPy before 2.0.
    source: The docstring of numpy.unique, on return_inverse
    ops: unique
    kind: mismatch
    versions: "<0.4.38"
    cause: ^shape$
    when: ordering.py:inverse_is_flat
