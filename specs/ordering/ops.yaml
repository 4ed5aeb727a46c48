families:
  ordering:
    args: {a: array}
    options:
      axis: {kind: axis, default: -1, or_none: true}
      stable: [true, false]
    shapes: {min_rank: 1}
    oracle: equal
  ordering_directed:
    family: ordering
    options:
      descending: {values: [true, false], library: jax}
  ordering_partial:
    family: ordering
    args:
      kth: {kind: position, axis: axis}
    options:
      axis: {kind: axis, default: -1}
      stable: null
    shapes: {min_rank: 1, nonempty: true}
  ordering_search:
    options:
      method: {function: "arguments.py:search_method", library: jax}
    result: index

ops:
  sort: {family: ordering_directed, reference: "references.py:sort", derivative: ordering}
  argsort: {family: ordering_directed, result: index, oracle: {function: "properties.py:argsort"}}
  sort_complex:
    family: ordering
    options: {axis: null, stable: null}
    result: inexact
    derivative: ordering
  lexsort:
    args: {keys: "arguments.py:keys"}
    options:
      axis: {kind: axis, default: -1}
    shapes: {min_rank: 1}
    result: index
  partition:
    family: ordering_partial
    oracle: {function: "properties.py:partition"}
    reference: references.py:partition
    derivative: ordering
  argpartition: {family: ordering_partial, result: index, oracle: {function: "properties.py:argpartition"}}
  searchsorted:
    family: ordering_search
    args: {a: "arguments.py:table", v: "arguments.py:queries"}
    options:
      side: [right, left]
      sorter: arguments.py:sorter
    reference: references.py:searchsorted
  digitize:
    family: ordering_search
    args: {x: "arguments.py:queries", bins: "arguments.py:monotonic_bins"}
    options:
      right: [true, false]
    dtypes: [real, bool]
