ops:
  fft.fft:
    args: {a: array}
    options:
      n: {kind: length, axis: axis}
      axis: {kind: axis, default: -1}
      norm: [ortho, forward, backward]
    shapes: {min_rank: 1, nonempty: true}
    result: inexact
    oracle: fft
