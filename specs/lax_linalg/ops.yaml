families:
  lax_factorisation:
    family: factorisation
    dtypes: [float32, float64, complex]
    derivative: null
  lax_square_factorisation:
    family: lax_factorisation
    shapes: {square: true, nonempty: true}
  # Its matrices are made well-conditioned, so that a result can be held to the truth itself.
  lax_tame:
    dtypes: [float32, float64, complex]
    shapes: {square: true, nonempty: true}
    domain: [-1e15, 1e15]
    values: [ordinary, exact, rescaled, ties]
    oracle: {bound: tame.py:bound, width: double}
    cost: matrix
  lax_reflectors:
    family: lax_tame
    args: {a: tame.py:reflectors, taus: tame.py:taus}
    shapes: {max_aspect: 8, nonempty: true}

ops:
  lax.linalg.cholesky:
    family: lax_square_factorisation
    args: {a: {kind: array, structure: linear_algebra/structures.py:positive_definite}}
    reference: linear_algebra/references.py:cholesky
    oracle: {function: linear_algebra/properties.py:cholesky}
    thin_wrapper: true
  lax.linalg.svd:
    alias: linalg.svd
    args: {a: array}
    options: {hermitian: null}
    dtypes: [float32, float64, complex]
  lax.linalg.eigh:
    family: lax_square_factorisation
    args: &hermitian {a: {kind: array, structure: linear_algebra/structures.py:hermitian}}
    options: {lower: [false], symmetrize_input: [false]}
    reference: forms.py:eigh
    oracle: {function: properties.py:vectors_and_values}
    thin_wrapper: true
  lax.linalg.eig:
    alias: linalg.eig
    dtypes: [float32, float64, complex]
    shapes: {square: true, nonempty: true}
    reference: forms.py:eig
    oracle: {function: properties.py:left_and_right}
  lax.linalg.qr:
    family: lax_factorisation
    options: {full_matrices: [false], pivoting: [true]}
    shapes: {max_aspect: 8, nonempty: true}
    result: [inexact, inexact, int32]
    reference: forms.py:qr
    oracle: {function: properties.py:pivoted_qr}
    forms: 1
  lax.linalg.lu:
    family: lax_factorisation
    shapes: {max_aspect: 32768, nonempty: true}
    result: [inexact, int32, int32]
    reference: forms.py:lu
    oracle: {function: properties.py:lu}
    derivative: differences
  lax.linalg.lu_pivots_to_permutation:
    args: {pivots: tame.py:pivots, permutation_size: tame.py:rows}
    dtypes: int32
    shapes: {min_rank: 1, nonempty: true}
    values: [ordinary, exact]
    reference: tame.py:swapped
    # JAX copies the whole permutation for each pivot.
    cost: quadratic
    thin_wrapper: true
  lax.linalg.hessenberg:
    family: lax_square_factorisation
    reference: forms.py:hessenberg
    oracle: {function: properties.py:hessenberg}
  lax.linalg.tridiagonal:
    family: lax_square_factorisation
    args: *hermitian
    options: {lower: [false]}
    reference: forms.py:tridiagonal
    oracle: {function: properties.py:tridiagonal}
  lax.linalg.schur:
    family: lax_square_factorisation
    reference: forms.py:schur
    oracle: {function: properties.py:schur}
    cost: quadratic
  lax.linalg.qdwh:
    family: lax_tame
    args: {a: &dominant {kind: array, structure: tame.py:dominant}}
    shapes: {square: true, max_rank: 2, nonempty: true}
    modes: jit
    result: [promoted, promoted, index, bool]
    reference: forms.py:polar
    oracle: {function: properties.py:polar}
    slow_compile: true
    thin_wrapper: true
  lax.linalg.cholesky_update:
    family: lax_tame
    args: {r: {kind: array, structure: tame.py:dominant_upper}, w: tame.py:vector}
    dtypes: [float32, float64]
    shapes: {square: true, max_rank: 2, nonempty: true}
    # JAX unrolls a loop over the rows, and has no rule to map it by.
    modes: jit
    cost: unrolled
    reference: forms.py:first
    oracle: {function: properties.py:updated}
    thin_wrapper: true

  lax.linalg.triangular_solve:
    family: lax_tame
    args: {a: *dominant, b: tame.py:right_hand_side}
    options: {left_side: [true], lower: [true], transpose_a: [true], conjugate_a: [true], unit_diagonal: [true]}
    dtypes: [bfloat16, float32, float64, complex]
    reference: tame.py:triangular_solve
    derivative: differences
    forms: 4
  lax.linalg.tridiagonal_solve:
    family: lax_tame
    args: {dl: tame.py:below, d: tame.py:diagonal, du: tame.py:above, b: tame.py:columns}
    dtypes: [float32, float64]
    shapes: {min_rank: 1, max_rank: 7, nonempty: true}
    reference: tame.py:tridiagonal_solve
    derivative: differences
  lax.linalg.householder_product: {family: lax_reflectors, reference: tame.py:householder_product}
  lax.linalg.ormqr:
    family: lax_reflectors
    args: {c: tame.py:factor}
    options: {left: [false], transpose: [true]}
    reference: tame.py:ormqr
  lax.linalg.symmetric_product:
    family: lax_tame
    args: {a: array, c: tame.py:addend}
    options:
      alpha: [2.0]
      beta: [1.0, 3.0]
      # Without it, the upper triangle is left to the backend.
      symmetrize_output: {values: [true], required_in: [eager, jit, vmap]}
    dtypes: [float32, float64]
    shapes: {max_aspect: 2, nonempty: true}
    reference: tame.py:symmetric_product
    oracle: sum
    thin_wrapper: true
