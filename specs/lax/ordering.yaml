families:
  lax_approximate:
    args: {operand: array, k: top_k.py:some}
    options: {recall_target: [1.0, 0.5]}
    dtypes: floating
    shapes: {min_rank: 1, nonempty: true}
    domain: [-1e308, 1e308]
    result: [promoted, int32]

ops:
  lax.approx_max_k: {family: lax_approximate, reference: top_k.py:largest, oracle: {function: "top_k.py:nearly_the_largest"}}
  lax.approx_min_k: {family: lax_approximate, reference: top_k.py:smallest, oracle: {function: "top_k.py:nearly_the_smallest"}, thin_wrapper: true}
  lax.top_k:
    args: {operand: array, k: top_k.py:count}
    dtypes: real
    shapes: {min_rank: 1, nonempty: true}
    result: [promoted, int32]
    reference: top_k.py:reference
    oracle: {function: "top_k.py:selects_the_largest"}
    derivative: ordering
  lax.sort:
    args: {operand: sorting.py:operands}
    options:
      dimension: {kind: axis, default: -1}
      num_keys: sorting.py:key_count
      is_stable: sorting.py:stability
    dtypes: [real, bool]
    shapes: {min_rank: 1}
    reference: sorting.py:sort
    oracle: equal
    distinct_results: false
    derivative: ordering
    forms: 4
  lax.sort_key_val:
    args: {keys: array, values: sorting.py:positions}
    options:
      dimension: {kind: axis, default: -1}
    dtypes: [real, bool]
    shapes: {min_rank: 1}
    result: [promoted, int32]
    reference: sorting.py:sort_key_val
    oracle: equal
    thin_wrapper: true
  lax.clamp:
    args: {min: array, x: array, max: array}
    dtypes: real
    reference: sorting.py:clamp
    oracle: equal
