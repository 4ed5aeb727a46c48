differences:
  copy-of-host-array-is-none:
    status: known
    summary: device_put with may_alias=False shares the buffer of a host array that is aligned, so a later write to that shows.
    source: https://github.com/jax-ml/jax/pull/38086
    ops: "*"
    one_finding: true
    kind: runtime
    platforms: cpu
    cause: ^a copy by device_put\(may_alias=False\)
