families:
  factorisation:
    args: {a: array}
    # LAPACK has no half precision, and does not say what it makes of NaN or infinity.
    dtypes: [float32, float64, complex, int32, int64, uint8]
    domain: [-1e308, 1e308]
    # This makes the barest large case a square, and leaves other thin matrices as they are.
    shapes: {max_aspect: 32768}
    values: [ordinary, exact, scaled, rescaled, ties, near, conditioned, triangular, singular]
    unjudged: [nan, inf]
    result: inexact
    derivative: differences
    cost: matrix
  square_factorisation:
    family: factorisation
    shapes: {square: true}
  # Elimination carries a NaN through to its result.
  elimination:
    family: square_factorisation
    domain: null
    values: [ordinary, exact, nan, scaled, rescaled, ties, near, conditioned, triangular, singular]
    unjudged: [inf]
  linear_system:
    family: elimination
    args: {a: {kind: array, structure: "structures.py:nonsingular"}}
    values: [ordinary, exact, nan, scaled, rescaled, ties, near, conditioned, triangular]
  tensor_system:
    family: square_factorisation
    shapes: {square: true, max_rank: 2, nonempty: true}
    values: [ordinary, scaled]
  # The case's matrix is made square and Hermitian when the option says that it is.
  optionally_hermitian:
    family: factorisation
    args: {a: "arguments.py:hermitian_if_claimed"}
    options: {hermitian: [true, false]}
  hermitian_eigenproblem:
    family: square_factorisation
    args: {a: "arguments.py:hermitian_as_read"}
    options:
      UPLO: [U, L]
      symmetrize_input: {function: "arguments.py:symmetrize_input", library: jax}
    oracle: {function: "properties.py:eigh"}
  general_eigenproblem:
    family: square_factorisation
    # Its constant is tens of times that of the other factorisations.
    cost: quadratic

ops:
  linalg.solve:
    family: linear_system
    args: {b: {kind: solve_right, dtype: mixed}}
    oracle: {function: "properties.py:solve"}
    examples:
      - {args: {a: [[0]], b: [1]}, raises: true}
  linalg.inv:
    family: linear_system
    oracle: {function: "properties.py:inv"}
  linalg.tensorsolve:
    family: tensor_system
    args: {a: "arguments.py:tensorsolve_left", b: "arguments.py:tensorsolve_right"}
    options: {axes: "arguments.py:tensorsolve_axes"}
    oracle: {function: "properties.py:tensorsolve"}
  linalg.tensorinv:
    family: tensor_system
    args: {a: "arguments.py:tensorinv_operand"}
    options: {ind: [1, 2, 3]}
    oracle: {function: "properties.py:tensorinv"}
  linalg.det:
    family: elimination
    args: {a: {kind: array, structure: "structures.py:determinant_in_range"}}
    oracle: {function: "properties.py:det"}
  linalg.slogdet:
    family: elimination
    distinct_results: true
    options: {method: {function: "arguments.py:slogdet_method", library: jax}}
    oracle: {function: "properties.py:slogdet"}

  linalg.cholesky:
    family: square_factorisation
    args: {a: "arguments.py:positive_definite"}
    options:
      upper: [true, false]
      symmetrize_input: {function: "arguments.py:symmetrize_input", library: jax}
    dtypes: [float32, float64, complex, int32, int64]
    oracle: {function: "properties.py:cholesky"}
    reference: references.py:cholesky
    examples:
      - {args: {a: [[1, 2], [2, 1]]}, raises: true}
  linalg.qr:
    family: factorisation
    options: {mode: "arguments.py:qr_mode"}
    oracle: {function: "properties.py:qr"}
    matmul: grad
  linalg.eigh: {family: hermitian_eigenproblem, reference: "references.py:eigh"}
  linalg.eigvalsh: {family: hermitian_eigenproblem, reference: "references.py:eigvalsh"}
  linalg.eig:
    family: general_eigenproblem
    oracle: {function: "properties.py:eig"}
    # JAX documents that it has none for these eigenvectors.
    derivative: null
  linalg.eigvals:
    family: general_eigenproblem
    oracle: {function: "properties.py:eigvals"}

  linalg.svd:
    family: optionally_hermitian
    options:
      full_matrices: [false, true]
      compute_uv: [false, true]
    # The full U of a thin matrix is quadratic in its size.
    shapes: {max_aspect: 8}
    oracle: {function: "properties.py:svd"}
    reference: references.py:svd
  linalg.svdvals:
    family: factorisation
    oracle: {function: "properties.py:svd"}
  linalg.pinv:
    family: optionally_hermitian
    options:
      rtol: arguments.py:cutoffs
      rcond: {function: "arguments.py:cutoffs", only_if: {rtol: [null]}}
    oracle: {function: "properties.py:pinv"}
    reference: references.py:pinv
  linalg.matrix_rank:
    family: optionally_hermitian
    options:
      rtol: arguments.py:cutoffs
      tol: {function: "arguments.py:cutoffs", only_if: {rtol: [null]}}
    shapes: {}
    result: index
    promotion: promotions.py:inexact
    oracle: {function: "properties.py:matrix_rank"}
    derivative: null
  linalg.lstsq:
    family: factorisation
    args: {b: "arguments.py:lstsq_right"}
    options:
      rcond: [0.03, 0.0007, -1, null]
      # Always passed to JAX, whose default residuals are not NumPy's.
      numpy_resid: {function: "arguments.py:numpy_resid", library: jax, required_in: [eager, jit, vmap, grad]}
    shapes: {max_aspect: 32768, max_rank: 2}
    result: [inexact, inexact, index, inexact]
    oracle: {function: "properties.py:lstsq"}
    reference: references.py:lstsq
  linalg.cond:
    family: factorisation
    args: {a: "arguments.py:square_if_inverted"}
    options: {p: [1, .inf, fro, 2, -2, -1, -.inf, null]}
    shapes: {max_aspect: 32768, nonempty: true}
    oracle: {function: "properties.py:cond"}
