# Small programs of the kinds that have failed in the field with right answers. Each that shows a fault
# stands beside a healthy control.
programs:
  # Less work takes vastly more memory.
  grid_column:
    function: programs.py:grid_column
    whole: programs.py:grid_sum
    scale: {points: [1e4, 1e6, 1e8, 1e10]}
    <<: &grid {memory: constant, runs_up_to: 1e8, dtypes: int64, modes: jit, library: jax}
  grid_sum:
    function: programs.py:grid_sum
    # In between, XLA folds the sum while compiling, which is grid_columns's fault.
    scale: {points: [1e4, 1e8, 1e10]}
    <<: *grid
  grid_columns:
    function: programs.py:grid_columns
    scale: {points: [100, 1000, 1e4, 1e5, 1e6]}
    <<: *grid

  # Each compile is slower, and allocates more, than the last. Stock JAX is the control.
  recompile_abs:
    function: programs.py:absolute
    scale: {elements: [16, 1024, 65536]}
    inputs: {x: [elements]}
    recompile: true

  # A hidden transfer.
  slice_eager: &slice
    function: programs.py:corner
    scale: {rows: [20, 200, 2000]}
    inputs: {a: [rows, 20]}
    modes: eager
  slice_jit: {<<: *slice, modes: jit}

  # A result on the wrong device.
  roll_default_device: &roll
    function: programs.py:rolled
    scale: {elements: [16, 1024, 65536]}
    inputs: {x: [elements]}
    placements: default_device
  roll_committed: {<<: *roll, placements: committed}

  # The gradient takes memory that the function does not.
  scratch_loop: &loop
    function: programs.py:scratch_loop
    scale: {iterations: [100, 1e4, 1e6, 1e8]}
    runs_up_to: 1e6
    inputs: {x: []}
    memory: constant
    dtypes: float64
    modes: [jit, grad]
    library: jax
  invariant_loop: {<<: *loop, function: programs.py:invariant_loop}
  scratch_loop_cpp: &cpp
    <<: *loop
    function: enzyme.py:scratch_loop
    scale: {iterations: [1e4, 1e5, 1e6, 4e6, 1.6e7]}
    runs_up_to: null
    inputs: {x: [1]}
    adapters: enzyme
    native: true
  invariant_loop_cpp: {<<: *cpp, function: enzyme.py:invariant_loop}

  # Idioms that a compiler should not expand.
  broadcast_sum: &idiom
    function: programs.py:broadcast_sum
    scale: {elements: [256, 2048, 16384, 65536]}
    inputs: {x: [elements], y: [elements]}
    modes: jit
  outer_slice: {<<: *idiom, function: programs.py:outer_slice}
  gather: {<<: *idiom, function: programs.py:gather, modes: [jit, grad]}
  running_mean: {<<: *idiom, function: programs.py:running_mean, modes: [jit, grad], library: jax}
