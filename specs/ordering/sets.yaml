families:
  ordering_set:
    options:
      size: {function: "arguments.py:set_size", library: jax, required_in: [jit, vmap, grad]}
      fill_value: {kind: scalar, library: jax, requires: size}
    data_dependent: true
    result: [promoted, index]
    oracle: equal
    derivative: ordering
    slow_compile: true
  ordering_unique:
    family: ordering_set
    args: {x: array}
  ordering_two_sets:
    family: ordering_set
    args: {ar1: "arguments.py:whole_set", ar2: "arguments.py:other_set"}
    options:
      assume_unique: arguments.py:assume_unique
    either_order: true

ops:
  unique:
    family: ordering_set
    args: {ar: array}
    options:
      return_index: [true, false]
      return_inverse: [true, false]
      return_counts: [true, false]
      axis: arguments.py:axis_of_short_slices
      equal_nan: [false, true]
      sorted: [false, true]
    reference: sets.py:unique
    oracle: {function: "sets.py:is_unique"}
  unique_all: {family: ordering_unique, distinct_results: true, reference: "sets.py:unique_all", oracle: {function: "sets.py:is_unique_all"}}
  unique_counts:
    {family: ordering_unique, distinct_results: true, reference: "sets.py:unique_counts", oracle: {function: "sets.py:is_unique_counts"}}
  unique_inverse:
    {family: ordering_unique, distinct_results: true, reference: "sets.py:unique_inverse", oracle: {function: "sets.py:is_unique_inverse"}}
  unique_values:
    {family: ordering_unique, reference: "sets.py:unique_values", oracle: {function: "sets.py:is_unique_values"}}
  union1d: {family: ordering_two_sets, options: {assume_unique: null}, reference: "sets.py:union1d"}
  intersect1d:
    family: ordering_two_sets
    options:
      return_indices: [true, false]
    reference: sets.py:intersect1d
    # Moving either operand at all empties the intersection.
    derivative: null
  setdiff1d:
    family: ordering_two_sets
    options:
      # JAX's default is not the one that it documents, and has another derivative.
      fill_value: {kind: scalar, library: jax, requires: size, required_in: grad}
    reference: sets.py:setdiff1d
  setxor1d: {family: ordering_two_sets, reference: "sets.py:setxor1d"}
  isin:
    args: {element: "arguments.py:whole_set", test_elements: "arguments.py:other_set"}
    options:
      assume_unique: arguments.py:assume_unique
      invert: [true, false]
      method: {values: [sort, binary_search, compare_all, auto], library: jax}
    either_order: true
    result: bool
