families:
  lax_applying:
    # Eagerly, each call would bring a new function, and so a compile.
    modes: [jit, vmap, grad]
    dtypes: floating
    values: [ordinary, exact, rescaled]
    thin_wrapper: true

ops:
  lax.platform_dependent:
    family: lax_applying
    args: {x: array}
    options:
      default: {function: applying.py:negation, required_in: [jit, vmap, grad]}
      no_such_platform: applying.py:doubling
    reference: applying.py:by_default
    derivative: differences
  # It returns a function, which another then calls.
  lax.composite:
    family: lax_applying
    function: lax.platform_dependent
    args: {x: array}
    options:
      default: {function: applying.py:composite, required_in: [jit, vmap]}
    reference: applying.py:by_default
  lax.after_all:
    family: lax_applying
    function: lax.stop_gradient
    args: {x: applying.py:after_a_token}
    modes: jit
    reference: bits.py:unchanged
  lax.custom_linear_solve:
    family: lax_applying
    args:
      matvec: applying.py:diagonal_product
      b: array
      solve: applying.py:diagonal_solver
      transpose_solve: applying.py:diagonal_solver
    reference: applying.py:solved
    oracle: {ulps: 2.5}
    derivative: differences
    thin_wrapper: false
  lax.custom_root:
    family: lax_applying
    args:
      f: applying.py:square_less_coefficients
      initial_guess: array
      solve: applying.py:root_solver
      tangent_solve: applying.py:tangent_solver
    reference: applying.py:solved
    oracle: {ulps: 3}
    derivative: differences
    thin_wrapper: false
