families:
  contraction:
    oracle: sum
    cost: matrix
  factorisation:
    args: {a: array}
    # LAPACK has no half precision, and does not say what it makes of NaN or infinity.
    dtypes: [float32, float64, complex, int32, int64, uint8]
    values: [ordinary, exact, scaled, ties, conditioned, triangular]
    result: inexact
    cost: matrix

ops:
  matmul:
    family: contraction
    args:
      a: array
      b: {kind: matmul_right, dtype: mixed}
    shapes: {min_rank: 1}
  einsum:
    family: contraction
    args:
      subscripts:
        - ij,jk->ik
        - i,i->
        - i,j->ij
        - ij->ji
        - ij->j
        - ii->i
        - ii
        - ij,j
        - ij,kj->ki
        - ij,ij->i
        - bij,bjk->bik
        - ijk,kj->i
        - ij,jk,kl->il
        - ...ij,...jk->...ik
        - ...i,...i->...
      operands: {kind: operands, subscripts: subscripts}

  linalg.solve:
    family: factorisation
    args: {b: solve_right}
    shapes: {square: true}
    oracle: {function: "properties.py:solve"}
    examples:
      - {args: {a: [[0]], b: [1]}, raises: true}
  linalg.svd:
    family: factorisation
    options:
      full_matrices: [false, true]
      compute_uv: [false, true]
    # The full U of a thin matrix is quadratic in its size.
    shapes: {max_aspect: 8}
    oracle: {function: "properties.py:svd"}
