families:
  # Each class of values only brings another key, and other parameters.
  random_stream:
    values: [ordinary, exact, ties, ramp]
    dtypes: uint32
    creates: true
    random_stream: true
    slow_compile: true
  random_key:
    family: random_stream
    shapes: {max_rank: 0}
    creates: false
    result: uint32
  # A typed key cannot leave the worker, so key_data opens it.
  random_typed_key:
    family: random_key
    function: random.key_data
    shapes: {max_rank: 7}
    reference: threefry.py:unchanged
    thin_wrapper: true
  sampler:
    args: {key: &key arguments.py:key}
    options:
      shape: &shape {function: lax/shapes.py:own_shape, required_in: [eager, jit, vmap]}
      dtype: &dtype {function: lax/shapes.py:own_dtype, required_in: [eager, jit, vmap]}
    dtypes: [float32, bfloat16, float64]
    shapes: {max_rank: 5}
    values: [ordinary, exact, ties, ramp]
    creates: true
    reference: forms.py:draws
    slow_compile: true
    # All that it adds to the stream of bits is a formula.
    thin_wrapper: true
  # It draws again and again in a loop, which takes long to compile and to run.
  rejecting_sampler:
    family: sampler
    dtypes: [float32, float64]
    modes: [jit, vmap]
    cost: matrix
  integer_sampler:
    family: sampler
    dtypes: int32

ops:
  random.PRNGKey: {family: random_key, args: {seed: array}, dtypes: &seeds [int32, uint32, int64], values: general, reference: threefry.py:seeded}
  random.key:
    family: random_key
    function: random.key_data
    args: {keys: arguments.py:new_key}
    dtypes: *seeds
    values: general
    reference: threefry.py:seeded
    thin_wrapper: true
  random.key_data: {family: random_typed_key, args: {keys: arguments.py:keys}}
  random.wrap_key_data: {family: random_typed_key, args: {keys: arguments.py:wrapped_keys}}
  random.clone: {family: random_typed_key, args: {keys: arguments.py:cloned_keys}}
  random.fold_in: {family: random_key, args: {key: *key, data: array}, values: general, reference: threefry.py:fold_in}
  random.split:
    family: random_stream
    args: {key: *key, num: lax/shapes.py:own_shape}
    shapes: {max_rank: 7}
    reference: threefry.py:split
  random.bits:
    family: random_stream
    args: &shaped {key: *key, shape: lax/shapes.py:own_shape, dtype: lax/shapes.py:own_dtype}
    dtypes: unsigned
    reference: threefry.py:bits
  random.uniform:
    family: random_stream
    args: *shaped
    options: {minval: [-2.0, 0.5], maxval: [3.0, 64.0]}
    dtypes: floating
    reference: threefry.py:uniform
    oracle: {bound: threefry.py:stretched, width: own}
  random.normal:
    family: random_stream
    args: *shaped
    dtypes: floating
    reference: threefry.py:normal
    oracle: {bound: threefry.py:quantiles, width: own}
  random.bernoulli:
    family: random_stream
    args: {key: *key, p: arguments.py:probability, shape: lax/shapes.py:own_shape}
    dtypes: [float32, bfloat16]
    reference: threefry.py:bernoulli
    thin_wrapper: true

  random.cauchy: {family: sampler, oracle: {function: continuous.py:cauchy}}
  random.exponential: {family: sampler, oracle: {function: continuous.py:exponential}}
  random.gumbel: {family: sampler, oracle: {function: continuous.py:gumbel}}
  random.laplace: {family: sampler, oracle: {function: continuous.py:laplace}}
  random.logistic: {family: sampler, oracle: {function: continuous.py:logistic}}
  random.maxwell: {family: sampler, oracle: {function: continuous.py:maxwell}}
  random.double_sided_maxwell:
    family: sampler
    args: {loc: &positive arguments.py:positive, scale: *positive}
    dtypes: &wide [float32, float64]
    oracle: {function: continuous.py:double_sided_maxwell}
  random.lognormal: {family: sampler, args: {sigma: &probability arguments.py:probability}, oracle: {function: continuous.py:lognormal}}
  random.pareto: {family: sampler, args: {b: *positive}, oracle: {function: continuous.py:pareto}}
  random.rayleigh: {family: sampler, args: {scale: *positive}, oracle: {function: continuous.py:rayleigh}}
  random.weibull_min: {family: sampler, args: {scale: *positive, concentration: *positive}, oracle: {function: continuous.py:weibull_min}}
  random.wald: {family: sampler, args: {mean: *probability}, dtypes: *wide, oracle: {function: continuous.py:wald}}
  random.triangular: {family: sampler, args: {left: [-1.0, 0.0], mode: *probability, right: [2.0, 1.0]}, oracle: {function: continuous.py:triangular}}
  random.truncated_normal: {family: sampler, args: {lower: [-2.0, 0.0, -0.5], upper: *positive}, oracle: {function: continuous.py:truncated_normal}}

  random.gamma: {family: rejecting_sampler, args: {a: *positive}, oracle: {function: continuous.py:gamma}}
  random.loggamma: {family: rejecting_sampler, args: {a: *positive}, oracle: {function: continuous.py:loggamma}}
  random.chisquare: {family: rejecting_sampler, args: {df: *positive}, oracle: {function: continuous.py:chisquare}}
  random.beta: {family: rejecting_sampler, args: {a: *positive, b: *positive}, oracle: {function: continuous.py:beta}}
  random.f: {family: rejecting_sampler, args: {dfnum: *positive, dfden: [5.0, 12.0]}, oracle: {function: continuous.py:f}}
  random.t: {family: rejecting_sampler, args: {df: *positive}, oracle: {function: continuous.py:t}}
  random.generalized_normal: {family: rejecting_sampler, args: {p: [1.0, 2.0, 3.0]}, oracle: {function: continuous.py:generalized_normal}}

  random.ball: {family: rejecting_sampler, args: {d: [2, 1, 3], p: [2, 1]}, reference: forms.py:in_a_ball, oracle: {function: vectors.py:ball}}
  random.dirichlet: {family: rejecting_sampler, args: {alpha: arguments.py:shares}, reference: forms.py:vectors, oracle: {function: vectors.py:dirichlet}}
  random.multivariate_normal:
    family: sampler
    args: {mean: arguments.py:shares, cov: arguments.py:covariance}
    options: {method: [svd, eigh]}
    dtypes: *wide
    reference: forms.py:vectors
    oracle: {function: vectors.py:multivariate_normal}
    matmul: [eager, jit, vmap]
  random.orthogonal:
    family: sampler
    args: {n: [3]}
    dtypes: *wide
    reference: forms.py:matrices
    oracle: {function: vectors.py:orthogonal}
    cost: matrix
  random.multinomial:
    family: rejecting_sampler
    args: {n: arguments.py:trials, p: arguments.py:shares_of_each_draw}
    # Before 0.12, `shape` is that of the whole result, though the docstring says that of the batch.
    options: {shape: null}
    reference: forms.py:counts
    oracle: {function: vectors.py:multinomial}

  random.rademacher: {family: integer_sampler, dtypes: [int32, int8, float32], oracle: {function: discrete.py:rademacher}}
  random.randint:
    family: integer_sampler
    args: {shape: lax/shapes.py:own_shape, minval: arguments.py:least, maxval: arguments.py:beyond}
    options: {shape: null}
    dtypes: integer
    reference: forms.py:integers
    oracle: {function: discrete.py:randint}
    thin_wrapper: false
  random.geometric: {family: integer_sampler, args: {p: arguments.py:probability}, oracle: {function: discrete.py:geometric}}
  random.poisson: {family: rejecting_sampler, args: {lam: *positive}, dtypes: int32, oracle: {function: discrete.py:poisson}}
  random.binomial: {family: rejecting_sampler, args: {n: arguments.py:trials, p: *probability}, oracle: {function: discrete.py:binomial}}
  random.categorical:
    family: sampler
    args: {logits: arguments.py:shares}
    options: {dtype: null}
    dtypes: float32
    result: index
    reference: forms.py:indices
    oracle: {function: discrete.py:categorical}
  random.choice:
    family: integer_sampler
    args: {a: arguments.py:population}
    options:
      dtype: null
      replace: [false]
      p: {function: arguments.py:shares, only_if: {replace: [null]}}
    reference: forms.py:indices
    oracle: {function: discrete.py:choice}
    forms: 2
  random.permutation:
    family: integer_sampler
    args: {x: {kind: array, structure: arguments.py:numbered}, axis: [-1], independent: [true, false]}
    options: {shape: null, dtype: null}
    shapes: {min_rank: 1, nonempty: true}
    creates: false
    reference: forms.py:shuffled
    oracle: {function: discrete.py:permutation}

  lax.rng_uniform:
    args: {a: arguments.py:probability, b: arguments.py:above_one, shape: lax/shapes.py:own_shape}
    dtypes: float32
    # JAX has no rule to map it by.
    modes: [eager, jit]
    values: [ordinary, exact]
    creates: true
    reference: forms.py:between
    oracle: {function: continuous.py:uniform}
  lax.rng_bit_generator:
    args: {key: arguments.py:state, shape: lax/shapes.py:own_shape, dtype: lax/shapes.py:own_dtype}
    options: {algorithm: arguments.py:algorithm}
    dtypes: unsigned
    modes: [eager, jit]
    values: [ordinary, exact]
    creates: true
    result: [uint32, promoted]
    promotion: null
    reference: forms.py:state_and_bits
    oracle: {function: discrete.py:generated_bits}
