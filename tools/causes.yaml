# For docs/known-faults.md: which records of stock JAX's faults have one cause, and how much each cause matters.
# All of it is model-labelled, from the records' summaries. A record that is not named here is a cause by itself.

# The first of each stands for the cause.
same_cause:
  - [divide-by-reciprocal, divmod-by-subnormal-is-nan]
  - [false-times-anything, update-by-false-is-zero, false-times-nan-in-product, polydiv-false-times-nan,
     polyval-false-times-nan, convolution-false-times-nan]
  - [atan2-wraps-integers, closeness-of-wrapped-integers, histogram2d-wraps-integers]
  - [clip-promotes-twice, clip-wraps-between-its-limits]
  - [grad-zero-to-zero, grad-at-power-zero-to-zero, grad-vander-at-zero]
  - [grad-ldexp-at-zero, grad-ldexp-scaling]
  - [matvec-sum-large-jit, matvec-sum-large-jit-bfloat16, fused-weighted-sums-start-over]
  - [average-high-rank-segfault, high-rank-sum-of-products-segfault,
     high-rank-sum-with-broadcast-factor-segfault, high-rank-norm-segfault, range-gradient-high-rank-segfault]
  - [fused-byte-cast-does-not-truncate, byte-cast-of-inner-products-rounds, fused-byte-arithmetic-saturates,
     bytes-reduced-as-floats-do-not-wrap, ptp-int8-saturates]
  - [sum-of-broadcast-races, count-of-broadcast-mask-races]
  - [max-drops-nan, fused-maximum-drops-nan, maximum-drops-nan-of-variances-and-inner-products,
     generic-max-drops-nan, norm-drops-nan, norm-drops-infinity-with-nan, pad-extreme-drops-nan,
     setxor1d-pads-with-any-element]
  - [narrow-index-wraps, narrow-index-overflows, bincount-narrow-index]
  - [narrow-start-leaves-the-array, narrow-start-lands-elsewhere, narrow-start-overwrites-other-arrays,
     narrow-index-loses-its-window]
  - [complex-nan-comparison, at-extreme-drops-complex-nan, pad-complex-nan-extreme, complex-nan-order,
     complex-nan-extreme]
  - [complex-extreme-starts-at-real-infinity, pad-complex-infinite-extreme, set-pads-with-real-infinity]
  - [at-extreme-gradient-ignores-mode, clipped-extreme-has-wrong-derivative]
  - [nonzero-of-empty-ignores-fill, where-of-empty-ignores-fill, intersect1d-pads-with-lone-element]
  - [index-boolean-scalar-is-misplaced, index-boolean-scalar-refuses-values,
     index-boolean-scalar-of-empty-raises]
  - [imaginary-is-false, trim-zeros-trims-imaginary, imaginary-converts-to-false, polymul-trims-imaginary,
     polymul-by-imaginary-is-zero]
  - [grouped-convolution-spreads-nan, batched-convolution-mixes-lanes, batched-poly-mixes-lanes]
  - [mapped-bitcast-joins-lanes, mapped-bitcast-takes-the-batch-for-bits]
  - [dot-in-a-row, batch-of-one-in-a-row, cov-in-a-row, polyfit-covariance-in-a-row,
     polyfit-of-columns-in-a-row]
  - [many-axis-sum-in-a-row, many-axis-norm-in-a-row, half-sum-saturates]
  - [det-3x3-cancellation, det-cofactors-overflow, slogdet-2x2-leaves-range]
  - [vector-norm-integer-values, vector-norm-integer-dtype, vector-norm-integer-raises]
  - [tensorsolve-sorts-axes, tensorsolve-refuses-unsorted-axes]
  - [pinv-gradient-ignores-cutoff, linalg_lstsq-mismatch-52ed9895]
  - [singular-values-quadratic-memory, singular-values-allocate-factors]
  - [grad-lstsq-of-exact-fit, norm-gradient-of-empty-is-nan, std-gradient-of-one-element]
  - [repeat-narrow-counts, repeat-narrow-counts-raise]
  - [digitize-no-bins-hangs, digitize-no-bins]
  - [median-overflows, pad-median-overflows]
  - [at-refuses-booleans, bincount-bool-weights, bincount-of-nothing-is-boolean]
  - [histogram-density-by-other-widths, histogram-edges-are-not-those-used]
  - [histogramdd-integer-counts, histogram2d-mismatch-7fff3eb9, histogramdd-mismatch-1ce825a2]
  - [ix-empty-is-integer, ix_-mismatch-4ea8d583]
  - [partition-intmin, partition-bool, partition-unsigned-zero]
  - [cumsum-dtype-bool, cumulative-dtype-bool-raises]
  - [vander-exponents-are-rounded, vander-columns-in-own-dtype, vander-unsigned-without-columns]
  - [polyfit-integer-powers-wrap, polyfit-refuses-integers]
  - [logspace-base-ignores-axis, logspace-base-does-not-fit-axis]
  - [log1p-float64-accuracy, complex-log-accuracy, nn_log1mexp-mismatch-8d7e2270,
     scipy_special_xlog1py-mismatch-551ce15c]
  - [complex-log-overflows, complex-log-near-one]
  - [complex-log2-near-one, complex-log2-overflows]
  - [complex-sin-near-zero, complex-sin-divides-by-flushed-exp]
  - [exp2-by-exp, frexp-gradient-by-exp2]
  - [i0-overflows-early, kaiser-overflows, scipy_special_i0-mismatch-46efd461,
     scipy_special_i1-mismatch-881172e8]
  - [i0-gradient-near-zero, i0-mismatch-518bc0ad, scipy_special_i0-mismatch-0d81e5ee]
  - [arctan2-of-subnormals, angle-of-subnormal]
  - [arctan2-subnormal-sign, complex-log-of-subnormal-part]
  - [differentiated-scatter-loses-negative-zero, at_set-mismatch-23dc98de, diagflat-mismatch-2e322a31,
     fill_diagonal-mismatch-db4ecc2c, insert-mismatch-cbf9f6ce, place-mismatch-9ae1f43b,
     put-mismatch-abc0a5f1, put_along_axis-mismatch-73e8eac7]
  - [parts-are-joined-by-adding-zeros, ldexp-mismatch-1db815bd]
  - [extremum-across-devices-loses-nan, setxor1d-mismatch-ef322f92]
  - [hypot-mismatch-aa2798a2, scipy_special_betaln-mismatch-aef1e5ca]
  - [scipy_special_boxcox-mismatch-1ea9e0fd, scipy_special_boxcox1p-mismatch-d50367c7]
  - [scipy_special_boxcox-mismatch-c0954cac, scipy_special_boxcox1p-mismatch-abc08975]
  - [nn_squareplus-mismatch-0b1c64fe, nn_squareplus-mismatch-0b1c64fe-in-0-12]
  - [scipy_special_factorial-mismatch-64670728, scipy_special_factorial-mismatch-af630567]
  - [scipy_special_beta-mismatch-8497cd79, scipy_special_beta-mismatch-a90a35ea]
  - [scipy_special_exp1-mismatch-5bce7188, scipy_special_expi-mismatch-aa080746]
  - [interp-nan-at-knot, interp-one-infinite-knot]
  - [grad-quotient-out-of-range, reciprocal-angle-gradient-underflow]
  - [cov-broadcasts-y, cov-broadcasts-empty-vector]
  - [det-gradient-of-empty-raises, linalg_slogdet-error-093d68d2]
  - [convolution-multiplies-padding, correlate-mismatch-01405ce9]
  - [at_subtract-mismatch-e7b311c5, lax_linalg_cholesky_update-mismatch-cf955717]
  - [scipy_special_bessel_jn-mismatch-4f705017, scipy_special_bessel_jn-mismatch-d88765c7]

# Wrong results on ordinary input. Crashes, hangs and OOMs are grave without being named.
grave:
  [grad-ldexp, matvec-sum-large-jit, fused-byte-cast-does-not-truncate, sum-of-broadcast-races,
   summed-broadcast-reads-other-factors, shifted-update-reads-itself, narrow-index-wraps,
   index-empty-ellipsis, index-boolean-scalar-is-misplaced, convolution-ignores-negative-padding,
   loop-misses-its-last-step, mapped-bitcast-joins-lanes, det-3x3-cancellation, matrix-rank-rtol-is-absolute,
   vector-norm-integer-values, tensorsolve-sorts-axes, pad-corner-order, repeat-narrow-counts,
   partition-intmin, median-keepdims, percentile-misses-exact-rank, bincount-running-sum,
   histogram-count-saturates, cumsum-dtype-bool, cumulative-prod-keeps-narrow-integers, unwrap-odd-period,
   logspace-base-ignores-axis, at_subtract-mismatch-e7b311c5, correlate-mismatch-e0a06ded,
   kaiser-mismatch-200f23a8, lax_digamma-mismatch-5029e135, lax_dynamic_update_index_in_dim-mismatch-06bb7879,
   scipy_special_bessel_jn-mismatch-4f705017, scipy_special_expn-mismatch-0e5c7f6e, sign-mismatch-39ea1e48,
   setdiff1d-pads-with-zero]

# Signs of zeros, subnormals, a few ULPs, empty arrays, odd infinities and small transfers.
marginal:
  [floor-divide-zero-sign, remainder-zero-sign, constant-zero-is-dropped,
   differentiated-scatter-loses-negative-zero, parts-are-joined-by-adding-zeros, complex-sqrt-branch-cut,
   complex-inverse-branch-cuts, modf-zero-sign, arcsinh-of-constant-negative-zero, arctan2-of-subnormals,
   arctan2-subnormal-sign, power-of-subnormal, short-log-of-subnormal, cbrt-of-subnormal, frexp-of-subnormal,
   log2-of-subnormal, frexp-float16-subnormal, exp-near-overflow, tanh-near-saturation, tanh-above-one,
   expm1-accuracy, log1p-float32-accuracy, arccosh-near-one, arctan-float32-accuracy, cbrt-float64-accuracy,
   nonzero-of-empty-ignores-fill, ix-empty-is-integer, take-from-empty-axis, batched-map-of-empty-rows,
   lstsq-empty-singular-values-are-complex, lstsq-empty-residuals-are-doubles, matrix-rank-of-empty-raises,
   det-gradient-of-empty-raises, pad-empty-array-raises, unpackbits-empty-raises, unique-empty-is-not-padded,
   intersect1d-empty-indices, set-size-zero, bincount-gradient-of-no-bins, histogram-empty,
   trapezoid-of-nothing-raises, cov-of-nothing-ignores-dtype, window-of-negative-size, polyadd-of-empty,
   ops_segment_max-error-4ecbd0fd, spacing-of-negative-infinity, modf-of-infinity,
   complex-extreme-starts-at-real-infinity, setdiff1d-only-nan, false-times-anything,
   static-indices-are-uploaded, eager-constants-are-uploaded, constant-results-leave-their-device,
   angle-of-scalar-widens, quantile-scalar-keepdims, grad-clip-between-equal-limits, zero-to-complex-power,
   norm-of-infinity-with-nan, i0-of-infinity, scipy_special_exp1-mismatch-5bce7188,
   scipy_special_spence-mismatch-a924b947, scipy_special_wofz-mismatch-e4e7c75c, polydiv-empty-remainder]
