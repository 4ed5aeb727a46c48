ops:
  lax.top_k:
    args: {operand: array, k: top_k.py:count}
    dtypes: real
    shapes: {min_rank: 1, nonempty: true}
    result: [promoted, int32]
    reference: top_k.py:reference
    oracle: {function: "top_k.py:selects_the_largest"}
    derivative: ordering
