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
  copy-through-dlpack-is-none:
    status: known
    summary: from_dlpack with copy=True shares the buffer of a host array that is aligned, so a later write to that shows.
    ops: "*"
    one_finding: true
    kind: runtime
    platforms: cpu
    versions: "<0.12.2"
    cause: ^a copy by from_dlpack\(copy=True\)
  rng-uniform-has-a-state:
    status: intended
    summary: rng_uniform draws other numbers with each call.
    source: The docstring of jax.lax.rng_uniform
    ops: lax.rng_uniform
    kind: runtime
    cause: ^other bits within the bound$
