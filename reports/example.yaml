# jax.numpy, with the faults that example.sh plants.
backends:
  vendor:
    module: planted
    env: {PLANTED_BASE: jax.numpy}
