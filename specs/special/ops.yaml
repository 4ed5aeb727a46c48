# The truth is SciPy's. bounds.py has the budgets' reasons.
families:
  special:
    dtypes: floating
    values: [general, fractions, near_one, halves]
    oracle: &series {rule: bound, bound: bounds.py:stable, ulps: 16, width: double}
    derivative: differences
    # Each is traced to some tens of ops, or expands to as many.
    slow_compile: true
    # Most only combine ops that other specs give a compiler in every form.
    thin_wrapper: true
  special_unary:
    family: special
    args: {x: array}
    elementwise: true
  # It has an op of CHLO to itself.
  special_op: {family: special_unary, thin_wrapper: false}
  special_binary:
    family: special
    args: {x: array, y: broadcast_to}
    paired: true
  # Of several parameters. JAX's series and continued fractions are for moderate ones.
  special_parametric:
    family: special
    values: [ordinary, fractions, positive, halves, exact, magnitudes]
    oracle: &iterated {rule: bound, bound: bounds.py:iterated, ulps: 256, width: double}
    # Each element takes hundreds of steps, here and in SciPy.
    cost: matrix
  special_incomplete_gamma:
    family: special_parametric
    args:
      a: {kind: array, domain: [0.01, 100]}
      x: {kind: array, domain: [0, 1000]}
    oracle: &incomplete {rule: bound, bound: bounds.py:incomplete, ulps: 256, width: double}

ops:
  scipy.special.erf: special_op
  scipy.special.erfc: special_op
  scipy.special.erfcx: {family: special_unary, values: [general, fractions, thresholds]}
  scipy.special.erfinv: special_op
  scipy.special.ndtr: {family: special_unary, dtypes: &wide [float32, float64]}
  scipy.special.log_ndtr: {family: special_unary, dtypes: *wide}
  scipy.special.ndtri: {family: special_unary, dtypes: *wide}
  scipy.special.dawsn: special_unary
  scipy.special.wofz: {family: special_unary, dtypes: complex, values: [ordinary, fractions, exact, halves], oracle: *iterated}
  scipy.special.fresnel: {family: special_unary, domain: [-10, 10]}
  scipy.special.owens_t: {family: special_parametric, args: {h: array, a: broadcast_to}}

  scipy.special.gamma: {family: special_unary, oracle: &of_logs {rule: bound, bound: bounds.py:of_log_gammas, ulps: 16, width: double}}
  scipy.special.factorial: {family: special_unary, oracle: *of_logs}
  scipy.special.gammaln: {family: special_op, oracle: &log_gammas {rule: bound, bound: bounds.py:log_gammas, ulps: 16, width: double}}
  scipy.special.loggamma: {family: special_unary, oracle: *log_gammas}
  scipy.special.gammasgn: {family: special_unary, reference: references.py:gammasgn, oracle: exact, derivative: null}
  scipy.special.digamma: {family: special_op, oracle: *log_gammas}
  scipy.special.multigammaln:
    family: special_parametric
    args: {a: {kind: array, domain: [2.5, 1e6]}, d: [2, 1, 5]}
    oracle: *log_gammas
  scipy.special.polygamma:
    family: special_parametric
    args: {n: arguments.py:order, x: {kind: array, domain: [0.01, 1e4]}}
  scipy.special.zeta:
    family: special_parametric
    args: {x: {kind: array, domain: [1.01, 30]}, q: {kind: array, domain: [0.1, 1000]}}
  scipy.special.beta:
    family: special_parametric
    args: {a: array, b: broadcast_to}
    domain: [-100, 100]
    oracle: *of_logs
  scipy.special.betaln:
    family: special_parametric
    args: {a: array, b: broadcast_to}
    domain: [0.001, 1e4]
    oracle: *log_gammas
  scipy.special.poch:
    family: special_parametric
    args: {z: array, m: broadcast_to}
    domain: [0.01, 100]
    oracle: *of_logs
  scipy.special.comb:
    family: special_parametric
    args: {n: array, k: broadcast_to}
    domain: [0, 100]
    oracle: *of_logs
  scipy.special.gammainc: special_incomplete_gamma
  scipy.special.gammaincc: special_incomplete_gamma
  scipy.special.betainc:
    family: special_parametric
    args:
      a: {kind: array, domain: [0.01, 100]}
      b: {kind: array, domain: [0.01, 100]}
      x: {kind: array, domain: [0, 1]}
    oracle: *incomplete
    # JAX has it for x alone.
    derivative: null
  scipy.special.hyp1f1:
    family: special_parametric
    args: {a: array, b: array, x: array}
    domain: [0.1, 8]
    cost: quadratic
  scipy.special.hyp2f1:
    family: special_parametric
    args: {a: array, b: array, c: array, x: {kind: array, domain: [0, 0.8]}}
    domain: [0.1, 4]
    derivative: null
    cost: cubic
  scipy.special.bernoulli:
    args: {n: arguments.py:count}
    dtypes: float32
    shapes: {max_rank: 0}
    modes: [eager, jit]
    creates: true
    oracle: *iterated

  scipy.special.i0: special_unary
  scipy.special.i1: special_unary
  scipy.special.i0e: special_unary
  scipy.special.i1e: special_unary
  scipy.special.bessel_jn:
    family: special_parametric
    # Its recurrence starts at order 50.
    args: {z: {kind: array, domain: [0.1, 16]}}
    options:
      v: {values: [1, 4], required_in: [eager, jit, vmap, grad]}
    dtypes: *wide
    shapes: {max_rank: 7}
    reference: references.py:bessel_jn
  scipy.special.sph_harm_y:
    family: special_parametric
    args:
      n: arguments.py:degrees
      m: arguments.py:orders
      theta: {kind: array, domain: [0, 3.14]}
      phi: {kind: array, domain: [0, 6.28]}
    options:
      n_max: {values: [6], required_in: [eager, jit, vmap]}
    dtypes: *wide
    shapes: {min_rank: 1, max_rank: 1, nonempty: true}
    reference: references.py:sph_harm_y
    oracle: {rule: bound, bound: bounds.py:harmonics, ulps: 64, width: double}
    derivative: null

  scipy.special.exp1: {family: special_unary, dtypes: *wide, cost: quadratic}
  scipy.special.expi: {family: special_unary, dtypes: *wide, cost: quadratic}
  scipy.special.expn:
    family: special_parametric
    args: {n: arguments.py:order, x: {kind: array, domain: [0, 80]}}
    dtypes: *wide
    cost: quadratic
  scipy.special.sici: {family: special_unary, dtypes: *wide}
  scipy.special.spence: {family: special_unary, dtypes: *wide}

  scipy.special.expit: {family: special_op, values: [general, fractions, thresholds], slow_compile: false}
  scipy.special.logit: special_unary
  scipy.special.entr: special_unary
  scipy.special.xlogy: special_binary
  scipy.special.xlog1py: special_binary
  scipy.special.rel_entr: {family: special_binary, oracle: &entropy {rule: bound, bound: bounds.py:entropies, ulps: 16, width: double}}
  scipy.special.kl_div: {family: special_binary, reference: references.py:kl_div, oracle: *entropy}
  scipy.special.boxcox:
    family: special_parametric
    args: {x: {kind: array, domain: [0.001, 1000]}, lmbda: {kind: broadcast_to, domain: [-8, 8]}}
    oracle: *series
  scipy.special.boxcox1p:
    family: special_parametric
    args: {x: {kind: array, domain: [-0.99, 1000]}, lmbda: {kind: broadcast_to, domain: [-8, 8]}}
    oracle: *series

  lax.erf: {alias: scipy.special.erf}
  lax.erfc: {alias: scipy.special.erfc}
  lax.erf_inv: {alias: scipy.special.erfinv}
  lax.lgamma: {alias: scipy.special.gammaln}
  lax.digamma: {alias: scipy.special.digamma}
  lax.polygamma: {alias: scipy.special.polygamma, args: {n: arguments.py:floating_order}, reference: references.py:polygamma}
  lax.zeta: {alias: scipy.special.zeta}
  lax.bessel_i0e: {alias: scipy.special.i0e}
  lax.bessel_i1e: {alias: scipy.special.i1e}
  lax.igamma: {alias: scipy.special.gammainc}
  lax.igammac: {alias: scipy.special.gammaincc}
  lax.betainc: {alias: scipy.special.betainc}
  lax.logistic: {alias: scipy.special.expit}
  # The references of these two are differences, which are too coarse for float64.
  lax.igamma_grad_a:
    family: special_incomplete_gamma
    dtypes: &single [float32, bfloat16]
    reference: references.py:igamma_grad_a
    derivative: null
    cost: quadratic
  lax.random_gamma_grad:
    family: special_incomplete_gamma
    args: {a: {kind: array, domain: [0.1, 10]}, x: {kind: array, domain: [0.01, 30]}}
    dtypes: *single
    reference: references.py:random_gamma_grad
    derivative: null
    cost: cubic
