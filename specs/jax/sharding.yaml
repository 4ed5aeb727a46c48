# Faults of XLA's partitioner that show in many functions. The others are in harness-expectations.yaml.
differences:
  parts-are-joined-by-adding-zeros:
    status: known
    summary: To gather a split array, XLA adds each device's part to the others' zeros. That turns -0 and subnormals into +0.
    ops: "*"
    one_finding: true
    kind: mismatch
    dtypes: inexact
    modes: sharded
    cause: ^values$
    when: sharding.py:has_become_zero
  extremum-across-devices-loses-nan:
    status: known
    summary: A maximum or minimum across devices can leave out a NaN, where that on one device is NaN.
    ops: [lax.pmax, lax.pmin, max, min, ptp, lax.cummax, lax.cummin, lax.scatter_max, lax.scatter_min]
    one_finding: true
    kind: mismatch
    platforms: cpu
    modes: sharded
    cause: ^values$
    when: sharding.py:nan_is_lost
  reduction-across-devices-is-refused:
    status: known
    summary: A bitwise reduction, or a complex maximum, raises an error if its axis is split.
    ops: "*"
    one_finding: true
    kind: error
    platforms: cpu
    modes: sharded
    cause: "UNIMPLEMENTED: Unsupported reduction computation"
  split-scan-is-quadratic:
    status: known
    summary: cumlogsumexp along a split axis computes each window anew, and takes minutes for 65,536 elements.
    ops: lax.cumlogsumexp
    kind: timeout
    platforms: cpu
    modes: sharded
    when: sharding.py:long_axis_is_split
