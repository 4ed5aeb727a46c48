families:
  ordering_median:
    args: {a: array}
    options:
      axis: {kind: axis, tuples: true, or_none: true}
      keepdims: [true, false]
    dtypes: [real, bool]
    result: inexact
    oracle: {bound: "quantiles.py:median"}
    derivative: ordering
  ordering_quantile:
    family: ordering_median
    args: {q: "quantiles.py:levels"}
    options:
      axis: {function: "quantiles.py:axes", or_none: true}
      method: [lower, higher, nearest, midpoint, inverted_cdf, linear]
      weights: {function: "quantiles.py:weights", only_if: {method: [inverted_cdf]}}
    dtypes: real
    shapes: {nonempty: true}
    oracle: {bound: "quantiles.py:quantile"}

ops:
  median: ordering_median
  nanmedian: ordering_median
  quantile: ordering_quantile
  nanquantile: ordering_quantile
  percentile: ordering_quantile
  nanpercentile: ordering_quantile
