# Libraries other than JAX: what they, or the Array API standard, document; and the faults of the control.
differences:
  standard-eigenvalues-are-complex:
    status: intended
    summary: Eigenvalues and eigenvectors are complex even when all of them are real.
    source: The Array API standard on linalg.eig, and the docstring of mlx.core.linalg.eig
    ops: [linalg.eig, linalg.eigvals]
    kind: mismatch
    <<: &adapted {library: numpy, adapters: [array-api, mlx]}
    cause: ^dtype$
    when: jax/linear_algebra.py:real_eigenvalues_are_complex
  standard-integer-division-by-zero-raises:
    status: intended
    summary: Integer division by zero may raise, where NumPy gives 0.
    source: The Array API standard on floor_divide and remainder
    ops: [floor_divide, remainder, fmod]
    kind: error
    <<: &standard {library: numpy, adapters: array-api}
    cause: ZeroDivisionError
    when: conditions.py:integer_divisor_is_zero
  standard-order-of-nans:
    status: intended
    summary: Where a NaN is sorted is the library's choice.
    source: The Array API standard on sorting functions and searchsorted
    ops: [sort, argsort, searchsorted]
    kind: mismatch
    <<: *standard
    cause: ^values$
    when: conditions.py:has_nan
  standard-complex-sign-is-a-quotient:
    status: intended
    summary: The sign of a complex number is x / abs(x), and so is 0 where the modulus overflows.
    source: The Array API standard on sign
    ops: sign
    kind: mismatch
    <<: *standard
    dtypes: complex
    cause: ^values$
    when: conditions.py:is_zero_for_infinite_modulus
  standard-floor-of-a-quotient:
    status: intended
    summary: Floating floor division may be the floor of the rounded quotient.
    source: The Array API standard on floor_divide, and the docstring of mlx.core.floor_divide
    ops: floor_divide
    kind: mismatch
    <<: *adapted
    cause: ^values$
    when: conditions.py:is_floor_of_quotient
  mlx-indices-are-not-checked:
    status: intended
    summary: An index out of range is undefined behaviour, where NumPy raises.
    source: MLX's guide to indexing arrays
    ops: [getitem, take]
    kind: mismatch
    library: numpy
    adapters: mlx
    cause: ^accepted$
  singular-in-its-own-precision:
    status: intended
    summary: A matrix that is singular within its dtype's rounding or range may be refused. NumPy works in double.
    source: The Array API standard on its linear algebra extension, and the docs of torch.linalg.inv
    ops: [linalg.inv, linalg.solve, linalg.cholesky]
    kind: error
    <<: *adapted
    cause: LinAlgError|[Ff]actorization
    when: conditions.py:is_numerically_singular
  lapack-svd-of-infinity-hangs:
    status: known
    summary: LAPACK's singular value decomposition of a matrix with an infinity may never return.
    source: https://github.com/numpy/numpy/issues/32591
    ops: [linalg.svd, linalg.pinv, linalg.lstsq]
    kind: timeout
    library: numpy
    platforms: cpu
    when: jax/linear_algebra.py:has_an_infinity
  numpy-adds-strided-terms-in-a-row:
    status: intended
    summary: Where its terms are not contiguous, NumPy adds them in a row, which errs more than adding in pairs.
    source: The docstring of numpy.sum
    ops: [sum, nansum, mean, nanmean, var, nanvar, std, nanstd, average, dot, vdot, inner, vecdot, linalg.vecdot,
          matmul, matvec, vecmat, einsum, tensordot]
    kind: mismatch
    library: numpy
    cause: ^values$
    when: conditions.py:is_numpys_on_strides
  numpy-adds-float16-in-a-row:
    status: intended
    summary: NumPy adds in pairs only along the axis that is fastest in memory, so a long float16 sum along another stops growing.
    source: The docstring of numpy.sum
    ops: chains.*
    kind: mismatch
    library: numpy
    cause: ^values$
    when: conditions.py:is_numpys_in_float16
  strict-vecdot-adds-strided-terms-in-a-row:
    status: intended
    summary: array-api-strict's vecdot is NumPy's matmul, which adds terms that are not contiguous in a row.
    source: The docstring of numpy.sum
    ops: [vecdot, linalg.vecdot]
    kind: mismatch
    library: numpy
    adapters: array_api_strict
    cause: ^values$
    when: conditions.py:errs_as_a_row_does
  numpy-nanmax-of-a-number-ignores-initial:
    status: known
    summary: NumPy's nanmax and nanmin of a Python number that `where` leaves out are NaN, and not `initial`.
    ops: [nanmax, nanmin]
    kind: mismatch
    library: numpy
    cause: ^values$
    when: conditions.py:number_is_left_out
  numpy-put-along-flat-axis-needs-contiguous-array:
    status: known
    summary: With axis=None, NumPy's put_along_axis takes an array that is not contiguous for a read-only one.
    ops: put_along_axis
    kind: error
    library: numpy
    cause: "^ValueError: assignment destination is read-only"
    when: conditions.py:has_no_axis
  numpy-unravel-index-repeats-in-a-long-column:
    status: known
    summary: NumPy's unravel_index repeats earlier results past the first 8,193 rows of a column of indices.
    ops: unravel_index
    kind: mismatch
    library: numpy
    cause: ^values$
    when: conditions.py:is_numpys_in_a_long_column
  strict-isin-ignores-invert:
    status: known
    summary: array-api-strict's isin ignores invert=True.
    ops: isin
    kind: mismatch
    library: numpy
    adapters: array_api_strict
    cause: ^values$
    when: conditions.py:is_not_inverted
  strict-sign-of-tiny-complex:
    status: known
    summary: array-api-strict's sign is not finite for a complex number whose modulus has no finite reciprocal.
    ops: sign
    kind: mismatch
    library: numpy
    adapters: array_api_strict
    dtypes: complex
    cause: ^values$
    when: conditions.py:reciprocal_overflows
