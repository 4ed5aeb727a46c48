families:
  ordering_histogram:
    options:
      bins: {function: "arguments.py:bins", required_in: grad}
      range: arguments.py:ranges
      weights: arguments.py:sample_weights
      density: [true, false]
    dtypes: real
    result: inexact
    derivative: differences

ops:
  bincount:
    args: {x: "arguments.py:bin_numbers"}
    options:
      weights: {kind: array, required_in: grad}
      minlength: arguments.py:bin_count
      length: {function: "arguments.py:bin_count", library: jax, required_in: [jit, vmap, grad]}
    dtypes: [real, bool]
    shapes: {min_rank: 1, max_rank: 1}
    promotion: references.py:bincount_dtype
    reference: references.py:bincount
    oracle: sum
    derivative: differences
    examples:
      - {args: {x: [2, -3, 0, 2]}, raises: true}
  histogram:
    family: ordering_histogram
    distinct_results: true
    args: {a: "arguments.py:sample"}
    oracle: {function: "histograms.py:histogram"}
    slow_compile: true
  histogram_bin_edges:
    family: ordering_histogram
    args: {a: "arguments.py:sample"}
    options: {bins: "arguments.py:bins", density: null}
    oracle: {function: "histograms.py:histogram_bin_edges"}
  histogram2d:
    family: ordering_histogram
    args: {x: "arguments.py:sample", y: "arguments.py:sample"}
    shapes: {min_rank: 1, max_rank: 1}
    oracle: {function: "histograms.py:histogram2d"}
    slow_compile: true
  histogramdd:
    family: ordering_histogram
    args: {sample: "arguments.py:sample"}
    oracle: {function: "histograms.py:histogramdd"}
    slow_compile: true
