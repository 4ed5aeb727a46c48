differences:
  # Memory
  isin-quadratic-memory:
    status: known
    summary: By default isin compares every pair of elements, and keeps a byte for each; 30,000 against 30,000 takes 900 MB.
    source: https://github.com/jax-ml/jax/issues/11325
    ops: [isin, setdiff1d]
    kind: memory
    cause: ^use$
    when: resources.py:keeps_every_comparison
  singular-values-allocate-factors:
    status: known
    summary: Asked only for singular values, JAX allocates a square factor as wide as the matrix's longer side.
    ops: [linalg.svdvals, linalg.cond, linalg.norm, linalg.matrix_norm]
    kind: memory
    cause: ^use$
    when: linear_algebra.py:keeps_an_unused_factor
  part-of-a-grid-is-not-fused:
    status: known
    summary: Summing one column of a reshaped mgrid builds the grid, 1.6 TB at ten axes, where summing all of it needs 136 bytes.
    ops: programs.grid_column
    kind: memory
    cause: ^part$
  constant-folding-grows-with-size:
    status: known
    summary: XLA sums a constant grid while compiling, which takes seconds from 100,000 points.
    ops: programs.grid_columns
    kind: memory
    cause: ^compile time$
  gradient-keeps-every-iteration:
    status: known
    summary: The gradient of a scan keeps its scratch buffer for every iteration, 47 GB at 10**8, where the scan needs under 200 bytes.
    ops: programs.scratch_loop
    kind: memory
    modes: grad
    cause: ^gradient$

  # Transfers. Each entry takes those that it explains, and leaves the rest to the next.
  static-indices-are-uploaded:
    status: known
    summary: Eager indexing sends its static indices and bounds from the host, as in `a[1:, :10]`. Under jit it does not.
    source: https://github.com/jax-ml/jax/issues/26425
    ops: [getitem, at.get, at.set, at.add, at.subtract, at.multiply, at.divide, at.power, at.min, at.max, at.apply, programs.slice_eager]
    one_finding: true
    kind: transfer
    modes: eager
    cause: ^host-to-device (scalar|array)$
    when: resources.py:scalars_and_empty_arrays
  python-numbers-are-uploaded:
    status: intended
    summary: A Python number, or a NumPy array, that is passed to an op is on the host and has to be sent.
    source: https://github.com/jax-ml/jax/issues/18436
    ops: [add, "*"]
    one_finding: true
    kind: transfer
    cause: ^host-to-device (scalar|array)$
    when: resources.py:arguments_on_the_host
  eager-constants-are-uploaded:
    status: known
    summary: Ops that are not compiled whole send their own constants from the host, as `zeros` does its zero.
    source: https://github.com/jax-ml/jax/issues/16002
    ops: [zeros, arange, argwhere, array_equal, astype, bartlett, bincount, blackman, choose, compress,
      cumulative_prod, cumulative_sum, delete, diagflat, empty, empty_like, extract, eye, fft.fft, fft.fft2,
      fft.fftfreq, fft.fftn, fft.hfft, fft.ifft, fft.ifft2, fft.ifftn, fft.ihfft, fft.irfft, fft.irfft2, fft.irfftn,
      fft.rfft, fft.rfft2, fft.rfftfreq, fft.rfftn, fill_diagonal, flatnonzero, full_like, hamming, hanning,
      histogram, histogram2d, histogram_bin_edges, histogramdd, identity, indices, insert, intersect1d, isneginf,
      isposinf, ix_, kaiser, linalg.lstsq, linalg.trace, linalg.vector_norm, logspace, mask_indices, nonzero, ones,
      ones_like, piecewise, place, polydiv, put, ravel_multi_index, repeat, roots, select, setdiff1d, setxor1d, std,
      tri, tril_indices, tril_indices_from, trim_zeros, triu_indices, triu_indices_from, union1d, unique, unique_all,
      unique_counts, unique_inverse, unique_values, unravel_index, var, where, zeros_like]
    one_finding: true
    kind: transfer
    modes: eager
    cause: ^host-to-device (scalar|array)$
    when: resources.py:own_constants
  masks-are-expanded-on-the-host:
    status: known
    summary: A boolean subscript is turned into indices by NumPy, which are then sent back. Ops that select by a mask inherit this.
    ops: [getitem, at.get, at.set, at.add, at.subtract, at.multiply, at.divide, at.power, at.min, at.max, at.apply,
      compress, delete, extract, intersect1d, setdiff1d, setxor1d, union1d, unique, unique_all, unique_counts,
      unique_inverse, unique_values]
    one_finding: true
    kind: transfer
    modes: eager
    cause: ^host-to-device array$
    when: resources.py:indices_of_a_mask

  # Placement
  uncommitted-arrays-leave-their-device:
    status: known
    summary: An array made under `default_device` is not committed, so an op outside that block moves it to the first device.
    source: https://github.com/jax-ml/jax/issues/26425
    ops: [roll, "*"]
    one_finding: true
    kind: placement
    cause: ^default_device$
  constant-results-leave-their-device:
    status: known
    summary: A result that depends on no input's values, such as `isinf` of integers or a jitted `zeros_like`, lands on the first device though its inputs are committed to another.
    ops: [zeros_like, "*"]
    one_finding: true
    kind: placement
    cause: ^committed$
    when: resources.py:depends_on_no_input
