differences:
  matvec-sum-large-jit:
    status: known
    summary: >-
      Under jit, a sum over the short axis of a product with 3 terms and 32,769 to about 49,000 columns is wrong from
      column 32,768, as in a vmap of `sum((m @ row) ** 2)`. In float64 it is wrong from column 16,384.
    source: https://github.com/jax-ml/jax/issues/39103
    ops: chains.*
    kind: mismatch
    dtypes: [float32, float64]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:long_thin_product_is_summed
  matvec-sum-large-jit-bfloat16:
    status: known
    summary: Under jit, a sum of a bfloat16 product with 3 terms and 32,769 to about 49,000 columns is wrong from column 32,768.
    ops: chains.*
    kind: mismatch
    dtypes: bfloat16
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:long_thin_bfloat16_product_is_summed
  fused-weighted-sums-start-over:
    status: known
    summary: >-
      Under jit, a step that follows short sums of `w * x` reads the first sums again from its 32,769th result, as in
      `(w * x).sum(1)[:, None] + z` for 11,000 rows of 2 terms and 3 elements of `z`. With `x * w` it is right.
    ops: chains.*
    kind: mismatch
    dtypes: [bfloat16, float32]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:short_weighted_sums_go_past_a_tile
  high-rank-sum-of-products-segfault:
    status: known
    summary: >-
      Under jit, `(x * y).sum(3)` and `(x ** 3).sum(3)` crash for a float32 shape such as (4, 1, 4, 5, 3, 4, 5): one
      with 4,096 elements or more, an axis of length 1, and six longer ones.
    ops: chains.*
    kind: crash
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^SIGSEGV$
    when: chains.py:product_of_high_rank_is_summed
  high-rank-sum-with-broadcast-factor-segfault:
    status: known
    summary: >-
      Under jit, `(x * y).sum(2)` and `(x / y).sum(2)` crash in float32 if `x` has seven axes of length 4 and `y` has six:
      `x` needs 4,096 elements and seven long axes, and a broadcast `y` five.
    ops: chains.*
    kind: crash
    dtypes: [float32, integer]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^SIGSEGV$
    when: chains.py:broadcast_factor_of_high_rank_is_summed
  fused-byte-cast-does-not-truncate:
    status: known
    summary: >-
      From 4,096 results or terms, a cast of floats to 8-bit integers that is fused with a reduction does not
      truncate, so a sum of 3.9 becomes 4, and numbers that are cast and then summed keep their fractions.
    ops: chains.*
    kind: mismatch
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: chains.py:byte_cast_beside_large_reduction
  byte-cast-of-inner-products-rounds:
    status: known
    summary: Under jit, a batch of 4,096 inner products or more that is cast to 8-bit integers is rounded, so 1.8 becomes 2.
    ops: chains.*
    kind: mismatch
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: chains.py:batched_products_are_cast_to_bytes
  fused-byte-arithmetic-saturates:
    status: known
    summary: >-
      From 4,096 elements, 8-bit arithmetic before or after max or min saturates instead of wrapping, so the
      greatest of `-x` for uint8 ones is 0, not 255, and `x + x.max()` for 200 is 255, not 144.
    ops: chains.*
    kind: mismatch
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: chains.py:byte_arithmetic_beside_large_extreme
  bytes-reduced-as-floats-do-not-wrap:
    status: known
    summary: >-
      From 4,096 elements, 8-bit arithmetic does not wrap if its result is then reduced as floats, so `(x + x).mean()`
      for int8 100 is 127, not -56.
    ops: chains.*
    kind: mismatch
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38"
    cause: ^values$
    when: chains.py:wrapped_bytes_are_reduced_as_floats
  sum-of-broadcast-races:
    status: known
    summary: >-
      Under jit, a large sum over an axis that was made by broadcasting, and over another too, is wrong now and then:
      one call in ten for 2 by 4,097 by 5.
    ops: chains.*
    kind: mismatch
    dtypes: floating
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:large_broadcast_is_summed
  summed-broadcast-reads-other-factors:
    status: known
    summary: >-
      From 4,096 terms, a sum along one axis of `broadcast_to(x, shape) * y` takes other rows' factors, and reads past
      the last, if `y` has one factor a row and one of the kept axes is made by broadcasting alone. So does a quotient.
    ops: chains.*
    kind: mismatch
    dtypes: [bfloat16, float32]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:scaled_broadcast_is_summed
  fused-maximum-drops-nan:
    status: known
    summary: >-
      From 4,096 elements, maximum and minimum lose a NaN in their first operand when they are fused with a reduction,
      as in `sum(maximum(x, y))`.
    ops: chains.*
    kind: mismatch
    dtypes: [bfloat16, float32, float64]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:maximum_of_nan_beside_large_reduction
  maximum-drops-nan-of-variances-and-inner-products:
    status: known
    summary: >-
      Under jit, maximum and minimum lose a NaN before or after 4,096 variances or inner products, as in
      `maximum(x.std(1), 1)`, and before inner products of 4,096 terms in all.
    ops: chains.*
    kind: mismatch
    dtypes: [bfloat16, float32, float64]
    modes: [jit, vmap]
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: chains.py:maximum_of_nan_beside_sums_of_products
  abs-of-wrapped-square:
    status: known
    summary: Under jit, `abs(x * x)` is taken to be `x * x`, so it is negative where an integer's square wraps.
    ops: chains.*
    kind: mismatch
    dtypes: [int8, int16, int32, int64]
    modes: [jit, vmap]
    versions: "<0.12.1"
    cause: ^values$
    when: chains.py:square_goes_into_abs
  shifted-update-reads-itself:
    status: known
    summary: >-
      Under jit, an update with an earlier part of the same array can read what it has just written, so
      `w.at[1:].set(w[:-1])[None]` repeats the first row.
    source: https://github.com/openxla/xla/issues/49176
    ops: chains.*
    kind: mismatch
    modes: [jit, vmap, grad]
    platforms: cpu
    versions: ">0.4.23,<0.12.1"
    cause: ^values$
    when: chains.py:update_overlaps_its_source
