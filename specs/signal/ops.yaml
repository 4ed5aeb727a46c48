families:
  fourier:
    args: {a: "arguments.py:signal"}
    options:
      norm: {values: [ortho, forward, backward], or_none: true}
    shapes: {min_rank: 1}
    # Sums of a float's largest numbers overflow in some algorithms and not in others.
    values: [ordinary, exact, nan, magnitudes, scaled, inf, ties, near, ramp, subnormal, cancelling, cuts]
    result: inexact
    promotion: promotions.py:at_least_single
    oracle: {bound: "bounds.py:fourier"}
    derivative: differences
  fourier_1d:
    family: fourier
    options:
      n: {kind: length, axis: axis, or_none: true}
      axis: {kind: axis, default: -1}
  fourier_nd:
    family: fourier
    options:
      s: {function: "arguments.py:lengths", or_none: true}
      axes: arguments.py:axes
  fourier_2d:
    family: fourier_nd
    shapes: {min_rank: 2}
  frequencies:
    args: {n: "arguments.py:size"}
    options:
      d: arguments.py:spacing
      dtype: {function: "arguments.py:own_dtype", library: jax}
    creates: true
    dtypes: inexact
    shapes: {max_rank: 1, nonempty: true}
    values: [ordinary, magnitudes]
    result: default
    reference: references.py:fftfreq
    oracle: {bound: "bounds.py:frequencies"}
    derivative: differences
  convolution:
    shapes: {min_rank: 1, max_rank: 1, nonempty: true}
    # Products of nothing but a float's limits overflow in some orders and not in others.
    values:
      [ordinary, exact, nan, extremes, magnitudes, scaled, specials, inf, ties, near, ramp, subnormal, cancelling]
    either_order: true
    result: inexact
    derivative: differences
  sliding_product:
    family: convolution
    matmul: [eager, jit, vmap, grad]
    args:
      a: array
      v: arguments.py:kernel
    options:
      mode: [same, full, valid]
      precision: {values: [highest], library: jax}
      preferred_element_type: {function: "arguments.py:accumulator", library: jax}
    promotion: promotions.py:preferred
    oracle: {bound: "bounds.py:convolution"}
  window:
    args: {M: "arguments.py:window_size"}
    creates: true
    dtypes: [float32, float64]
    modes: [eager, jit]
    shapes: {max_rank: 1}
    result: default
    oracle: {bound: "bounds.py:window"}

ops:
  fft.fft: fourier_1d
  fft.ifft: fourier_1d
  fft.rfft: {family: fourier_1d, dtypes: [real, bool]}
  fft.irfft: fourier_1d
  fft.hfft: fourier_1d
  fft.ihfft: {family: fourier_1d, dtypes: [real, bool]}
  fft.fft2: fourier_2d
  fft.ifft2: fourier_2d
  fft.rfft2: {family: fourier_2d, dtypes: [real, bool]}
  fft.irfft2: fourier_2d
  fft.fftn: fourier_nd
  fft.ifftn: fourier_nd
  fft.rfftn: {family: fourier_nd, dtypes: [real, bool]}
  fft.irfftn: fourier_nd
  fft.fftfreq: frequencies
  fft.rfftfreq: {family: frequencies, reference: "references.py:rfftfreq"}

  convolve: sliding_product
  correlate: sliding_product
  interp:
    args:
      x: arguments.py:points
      xp: arguments.py:knots
      fp: arguments.py:heights
    options:
      left: {function: "arguments.py:outside", or_none: true}
      right: {function: "arguments.py:outside", or_none: true}
      period: arguments.py:period
    result: inexact
    reference: references.py:interp
    oracle: {bound: "bounds.py:interpolation"}
    derivative: differences

  bartlett: window
  blackman: window
  hamming: window
  hanning: window
  kaiser:
    family: window
    args: {beta: "arguments.py:beta"}
    dtypes: real
    modes: [eager, jit, vmap, grad]
    values: [ordinary, exact, ties, near, magnitudes]
    oracle: {bound: "bounds.py:kaiser", width: double}
    derivative: differences
