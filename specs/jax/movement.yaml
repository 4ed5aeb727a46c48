differences:
  pad-corner-order:
    status: known
    summary: With a pair of constant values, corners take the wrong one.
    source: https://github.com/jax-ml/jax/issues/26888
    ops: pad
    kind: mismatch
    versions: ">0.4.13,<0.10.2"
    cause: ^values$
    when: movement.py:pad_values_are_swapped
