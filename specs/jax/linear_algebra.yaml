differences:
  solve-singular:
    status: intended
    summary: A singular matrix gives infinities or NaNs, where NumPy raises.
    source: The docstring of jax.numpy.linalg.solve
    ops: linalg.solve
    kind: mismatch
    cause: ^accepted$
    when: linear_algebra.py:result_is_not_finite
  cholesky-not-pd:
    status: intended
    summary: A matrix that is not positive definite gives NaNs, where NumPy raises.
    source: The docstring of jax.numpy.linalg.cholesky
    ops: linalg.cholesky
    kind: mismatch
    cause: ^accepted$
    when: linear_algebra.py:result_is_not_finite
  eigvals-complex:
    status: intended
    summary: Eigenvalues and eigenvectors are complex even when all of them are real.
    source: The docstrings of jax.numpy.linalg.eig and jax.numpy.linalg.eigvals
    ops: [linalg.eig, linalg.eigvals]
    kind: mismatch
    cause: ^dtype$
    when: linear_algebra.py:real_eigenvalues_are_complex
  pinv-rcond:
    status: intended
    summary: The default cutoff for singular values is 10 epsilons for each row or column, where NumPy's is 1e-15.
    source: The docstring of jax.numpy.linalg.pinv
    ops: linalg.pinv
    kind: mismatch
    cause: ^values$
    when: linear_algebra.py:cutoff_is_jaxs

  false-times-nan-in-product:
    status: known
    summary: In a product with a boolean operand, False times NaN or infinity is 0 instead of NaN.
    ops: [matmul, dot, inner, vdot, vecdot, tensordot, matvec, vecmat, einsum, linalg.multi_dot, outer, linalg.outer, kron]
    kind: mismatch
    cause: ^values$
    when: linear_algebra.py:false_operand_hides_nan
  einsum-diagonal-spreads-nan:
    status: known
    summary: einsum takes a diagonal by multiplying with a mask, so a NaN or infinity off it gets in.
    ops: einsum
    kind: mismatch
    versions: "<0.4.38"
    cause: ^values$
    when: linear_algebra.py:diagonal_has_stray_nan
  dot-in-a-row:
    status: known
    summary: >-
      A product with a thin result adds one term after another, so like terms pile up their rounding errors: a
      float32 vector of 2**17 tenths times two such columns is 0.07% off.
    ops:
      [matmul, dot, inner, vdot, vecdot, tensordot, matvec, vecmat, einsum, linalg.multi_dot, lax.dot_general, lax.dot,
       lax.batch_matmul]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: linear_algebra.py:within_sequential_error
  kron-refuses-booleans:
    status: known
    summary: kron of two boolean arrays raises a TypeError.
    ops: kron
    kind: error
    dtypes: bool
    versions: "<0.12.1"
    cause: mul does not accept dtype

  det-3x3-cancellation:
    status: known
    summary: A 3x3 determinant comes from the cofactor formula, which loses every digit when the elements are nearly equal.
    source: https://github.com/jax-ml/jax/issues/39905
    ops: linalg.det
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: linear_algebra.py:within_cofactor_error
  det-cofactors-overflow:
    status: known
    summary: A 2x2 or 3x3 determinant is NaN or a wrong infinity when products of its elements overflow, as for a float32 matrix full of 1e20.
    ops: linalg.det
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: linear_algebra.py:cofactor_overflows
  slogdet-2x2-leaves-range:
    status: known
    summary: slogdet forms a 2x2 determinant before its logarithm, so 1e20 times the float32 identity gives infinity.
    ops: linalg.slogdet
    kind: mismatch
    versions: ">0.4.38"
    cause: ^values$
    when: linear_algebra.py:two_by_two_leaves_range
  matrix-rank-rtol-is-absolute:
    status: known
    summary: matrix_rank compares singular values with rtol itself, not with rtol times the largest as its docstring says.
    ops: linalg.matrix_rank
    kind: mismatch
    cause: ^values$
    when: linear_algebra.py:relative_tolerance_is_absolute

  vector-norm-integer-values:
    status: known
    summary: vector_norm computes in an integer input's own dtype, so the norm of int8 [16] is 0, and any 3-norm is 1.
    ops: linalg.vector_norm
    kind: mismatch
    dtypes: [integer, bool]
    cause: ^values$
    when: linear_algebra.py:integer_norm_goes_wrong
  vector-norm-integer-dtype:
    status: known
    summary: vector_norm of integers is an integer for every order but 2, where linalg.norm gives a float.
    ops: linalg.vector_norm
    kind: mismatch
    dtypes: [integer, bool]
    cause: ^dtype$
    when: linear_algebra.py:dtype_is_not_floating
  vector-norm-integer-raises:
    status: known
    summary: vector_norm of integers raises for an order that is zero, negative or fractional.
    ops: linalg.vector_norm
    kind: error
    dtypes: [integer, bool]
    cause: out of bounds for|negative powers|not inexact|finfo|division by zero|float infinity to integer
    when: linear_algebra.py:order_needs_floats
  vector-norm-counts-in-16-bits:
    status: known
    summary: Over several axes, the 0-norm counts in a 16-bit input's own dtype, so 540 bfloat16 ones have a norm of 256.
    ops: linalg.vector_norm
    kind: mismatch
    dtypes: [float16, bfloat16]
    platforms: cpu
    cause: ^values$
    when: linear_algebra.py:count_stalls
  many-axis-norm-in-a-row:
    status: known
    summary: >-
      A norm over many short axes adds one term after another. The 1-norm of 15 by 15 by 15 float32 tenths is
      283 ε off.
    ops: [linalg.norm, linalg.vector_norm]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: linear_algebra.py:sequential_error_over_many_axes

  eig-does-not-scale-back:
    status: known
    summary: >-
      With SciPy 1.17's LAPACK, a very large or small matrix keeps the eigenvalues of its scaled copy: that of
      float32 [[1e14]] is 1.1e12.
    ops: [linalg.eig, linalg.eigvals]
    kind: mismatch
    platforms: cpu
    cause: ^(values|gradient)$
    when: linear_algebra.py:is_scaled_by_lapack
  lstsq-empty-singular-values-are-complex:
    status: known
    summary: lstsq of an empty complex matrix returns its singular values as complex numbers, where they are otherwise real.
    ops: linalg.lstsq
    kind: mismatch
    dtypes: complex
    cause: ^dtype$
    when: linear_algebra.py:no_singular_values_are_complex
  lstsq-empty-residuals-are-doubles:
    status: known
    summary: With x64 on and numpy_resid=True, the empty residuals of a single-precision problem are float64.
    ops: linalg.lstsq
    kind: mismatch
    cause: ^dtype$
    when: linear_algebra.py:no_residuals_are_doubles
  matrix-rank-of-empty-raises:
    status: known
    summary: With the default tolerance, matrix_rank of a matrix with no rows or no columns raises instead of giving 0.
    ops: linalg.matrix_rank
    kind: error
    cause: "^ValueError: zero-size array to reduction"
    when: linear_algebra.py:matrix_is_empty
  det-gradient-of-empty-raises:
    status: known
    summary: Differentiating the determinant of a 0x0 matrix raises an IndexError, where slogdet works.
    ops: linalg.det
    kind: error
    modes: grad
    cause: "^IndexError: index is out of bounds"
    when: linear_algebra.py:matrix_is_empty
  norm-gradient-of-empty-is-nan:
    status: known
    summary: The norm of no elements, such as lstsq's residual of no rows, is a constant, yet its forward derivative is NaN.
    ops: [linalg.norm, linalg.vector_norm, linalg.matrix_norm, linalg.lstsq]
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: linear_algebra.py:nothing_has_nan_slope
  grad-lstsq-of-exact-fit:
    status: known
    summary: lstsq squares a norm for its residual, so where the fit is exact, the residual's derivative is NaN instead of 0.
    ops: linalg.lstsq
    kind: mismatch
    cause: ^gradient$
    when: linear_algebra.py:exact_fit_has_nan_slope
  grad-det-with-early-zero-pivot:
    status: known
    summary: From side 4, det's derivative is 0 if a pivot before the last is 0, as for diag(0, 1, 1, 1), where it is 1.
    ops: linalg.det
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: linear_algebra.py:leading_columns_are_dependent
  cond-of-zeros-is-nan:
    status: known
    summary: The 2-norm condition number of a matrix of zeros is NaN, where NumPy and JAX's other norms give infinity.
    ops: linalg.cond
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: linear_algebra.py:zeros_give_nan
  low-rank-factorisation-is-nan:
    status: known
    summary: >-
      LAPACK runs with subnormals flushed, so the QR or SVD of a large double-precision matrix of low rank can be NaN,
      as for ones((107, 202)), whose matrix_rank is then 0.
    ops: [linalg.qr, linalg.svd, linalg.svdvals, linalg.pinv, linalg.lstsq, linalg.matrix_rank, linalg.cond,
          linalg.norm, linalg.matrix_norm, linalg.slogdet]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: linear_algebra.py:residue_underflows_to_nan
  hermitian-svd-loses-vectors:
    status: known
    summary: With hermitian=True, svd gives a row of zeros in Vh for each singular value of exactly 0.
    ops: linalg.svd
    kind: mismatch
    versions: "<0.12.1"
    cause: ^values$
    when: linear_algebra.py:null_vector_is_zero
  tensorsolve-sorts-axes:
    status: known
    summary: tensorsolve moves its `axes` to the end in rising order, not in the order given, so the solution is transposed.
    ops: linalg.tensorsolve
    kind: mismatch
    versions: ">0.4.23"
    cause: ^(values|shape|gradient)$
    when: linear_algebra.py:axes_are_unsorted
  tensorsolve-refuses-unsorted-axes:
    status: known
    summary: tensorsolve moves its `axes` to the end in rising order, and may then find that the shapes do not match.
    ops: linalg.tensorsolve
    kind: error
    cause: "^ValueError: After moving axes"
    when: linear_algebra.py:axes_are_unsorted
  pinv-gradient-ignores-cutoff:
    status: known
    summary: pinv's derivative takes the singular values below the cutoff for 0, and is wrong if they are not.
    ops: linalg.pinv
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: linear_algebra.py:cutoff_drops_a_value
  eigh-gradient-of-large-matrix:
    status: known
    summary: >-
      The derivative of eigenvectors relies on 1 + w - w being 1, so it loses digits for large eigenvalues w, and is
      NaN beyond 2**24 in float32.
    ops: [linalg.eigh, linalg.eigvalsh, linalg.svd]
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: linear_algebra.py:eigenvalue_absorbs_one
  dot-refuses-python-integer:
    status: known
    summary: dot of narrow integers and a Python integer raises a TypeError, as in dot(int16([1]), 2).
    ops: [dot, vdot, inner, tensordot]
    kind: error
    dtypes: integer
    cause: "^TypeError: `preferred_element_type` must not be narrower"
    when: linear_algebra.py:has_python_number
  chain-refuses-wide-integers:
    status: known
    summary: A product of three operands raises a TypeError if it starts with two integers that are wider than its floating result.
    ops: [einsum, linalg.multi_dot]
    kind: error
    dtypes: integer
    cause: "^TypeError: `preferred_element_type` must not be narrower"
    when: linear_algebra.py:two_integers_meet_a_float
  singular-values-quadratic-memory:
    status: known
    summary: Asked only for singular values, JAX still allocates the full U and Vh, which for 5 by 52,429 doubles is 22 GB.
    ops: [linalg.svdvals, linalg.cond, linalg.norm, linalg.matrix_norm]
    kind: oom
    when: linear_algebra.py:unused_factor_is_huge
  high-rank-norm-segfault:
    status: known
    summary: >-
      A vector norm of order 3 along one axis crashes for a float32 shape such as (4, 1, 4, 5, 3, 4, 5): one with 4,096
      elements or more, an axis of length 1, and six longer ones.
    ops: [linalg.norm, linalg.vector_norm]
    kind: crash
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^SIGSEGV$
    when: linear_algebra.py:cubes_of_high_rank_are_summed
  norm-drops-nan:
    status: known
    summary: From 4,096 elements, a norm that takes a maximum or minimum passes over a NaN, so a singular matrix's cond can be 0.
    ops: [linalg.norm, linalg.vector_norm, linalg.matrix_norm, linalg.cond]
    kind: mismatch
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: linear_algebra.py:large_extreme_meets_nan
  norm-of-infinity-with-nan:
    status: known
    summary: The modulus of complex(inf, nan) is NaN instead of infinity, which spoils a norm of negative order.
    ops: [linalg.norm, linalg.vector_norm, linalg.matrix_norm]
    kind: mismatch
    dtypes: complex
    cause: ^values$
    when: linear_algebra.py:infinite_modulus_is_nan
  norm-drops-infinity-with-nan:
    status: known
    summary: >-
      From 4,096 elements, a norm that takes a maximum or minimum makes a NaN of complex(inf, nan) and then passes over
      it, so an infinite norm can be 0.
    ops: [linalg.norm, linalg.vector_norm, linalg.matrix_norm]
    kind: mismatch
    dtypes: complex
    platforms: cpu
    versions: ">0.4.38,<0.12.1"
    cause: ^values$
    when: linear_algebra.py:large_extreme_meets_infinity_with_nan
  qr-gradient-inverts-r:
    status: known
    summary: qr's derivative inverts R, so it is lost for a singular matrix even where the factors vary smoothly, as for a 2x2 of ones.
    ops: linalg.qr
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: linear_algebra.py:within_error_of_inverting
  svd-of-infinity-hangs:
    status: known
    summary: The singular value decomposition of a matrix with an infinity may never return.
    source: https://github.com/numpy/numpy/issues/32591
    ops: [linalg.svd, linalg.pinv, linalg.lstsq]
    kind: timeout
    when: linear_algebra.py:has_an_infinity
