families:
  ordering:
    args: {a: array}
    options:
      axis: {kind: axis, default: -1, or_none: true}
      stable: [true, false]
    shapes: {min_rank: 1}
    oracle: equal

ops:
  sort: ordering
  argsort: {family: ordering, result: index, oracle: {function: "properties.py:argsort"}}
  partition:
    family: ordering
    args:
      kth: {kind: position, axis: axis}
    options:
      axis: {kind: axis, default: -1}
      stable: null
    shapes: {min_rank: 1, nonempty: true}
    oracle: {function: "properties.py:partition"}
  searchsorted:
    args:
      a: {kind: array, sorted: true}
      v: free
    options:
      side: [right, left]
    shapes: {min_rank: 1, max_rank: 1}
    result: index
  unique:
    args: {ar: array}
    options:
      return_index: [true, false]
      return_inverse: [true, false]
      return_counts: [true, false]
    modes: eager
    data_dependent: true
    result: [promoted, index]
    oracle: equal
