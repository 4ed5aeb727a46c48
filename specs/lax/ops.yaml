ops:
  lax.top_k:
    args: {operand: array, k: top_k.py:count}
    dtypes: real
    shapes: {min_rank: 1, nonempty: true}
    result: [promoted, int32]
    reference: top_k.py:reference
    oracle: {function: "top_k.py:selects_the_largest"}
    derivative: ordering
  lax.clamp:
    args: {min: array, x: array, max: array}
    dtypes: real
    reference: selection.py:clamp
    oracle: equal
  # It returns an operand, or a constant of the compiled function as large as that, as a model's weights can be.
  lax.cond:
    args:
      pred: selection.py:predicate
      true_fun: selection.py:first
      false_fun: selection.py:second
      operand: array
      constant: {kind: array, static: true}
    reference: selection.py:cond
    modes: [jit]
    # Each input is a new constant, and so costs a compile.
    data_dependent: true
