families:
  resampling:
    options: {antialias: [false]}
    dtypes: floating
    shapes: {min_rank: 1, max_rank: 5, nonempty: true}
    # JAX multiplies every pixel of a line by a weight, most often by 0.
    domain: [-4096, 4096]
    values: [ordinary, exact, fractions, ties, ramp]
    oracle: {bound: resampling.py:bound, width: double}
    derivative: differences
    forms: 3

ops:
  image.resize:
    family: resampling
    args: {image: array, shape: resampling.py:new_shape, method: [linear, nearest, cubic, lanczos3, lanczos5]}
    reference: resampling.py:resize
  image.scale_and_translate:
    family: resampling
    args:
      image: array
      shape: resampling.py:new_shape
      spatial_dims: resampling.py:changed_axes
      scale: resampling.py:scales
      translation: resampling.py:translations
      method: [linear, cubic, lanczos3]
    reference: resampling.py:scale_and_translate
    forms: 1
