families:
  lax_control:
    # Eagerly, each call would bring a new function, and so a compile of the same module as under jit.
    modes: [jit, vmap, grad]
    oracle: {bound: common.py:additions}
    distinct_results: false
    derivative: ordering
    forms: 8

ops:
  lax.cond:
    family: lax_control
    args:
      pred: control.py:predicate
      true_fun: control.py:branch
      false_fun: control.py:branch_with_constant
      operand: control.py:carry
    reference: stepping.py:cond
    forms: 4
  lax.switch:
    family: lax_control
    args: {index: control.py:branch_number, branches: control.py:branches, operand: control.py:carry}
    reference: stepping.py:switch
    forms: 4
  lax.fori_loop:
    family: lax_control
    args: {lower: control.py:lower, upper: control.py:upper, body_fun: control.py:counted_step, operand: control.py:carry}
    options: {unroll: control.py:unroll}
    reference: stepping.py:fori_loop
  lax.while_loop:
    family: lax_control
    args: {cond_fun: control.py:goes_on, body_fun: control.py:counting_step, init_val: control.py:counted_carry}
    # JAX cannot differentiate it in reverse.
    modes: [jit, vmap]
    result: [promoted, int32, promoted]
    reference: stepping.py:while_loop
    forms: 12
  lax.scan:
    family: lax_control
    args: {f: control.py:scanning_step, operand: control.py:carry, xs: control.py:rows}
    options: {reverse: [true], unroll: [2, 3, 8]}
    shapes: {max_rank: 7}
    reference: stepping.py:scan
  lax.map:
    family: lax_control
    args: {f: control.py:row_function, xs: control.py:stack}
    options: {batch_size: [2, 3]}
    shapes: {max_rank: 7}
    reference: stepping.py:map_
    thin_wrapper: true
    forms: 1
  lax.associative_scan:
    family: lax_control
    args: {computation: reducing.py:combiner, operands: reducing.py:operands}
    options: {reverse: [true], axis: {kind: axis, default: 0}}
    dtypes: real
    shapes: {min_rank: 1}
    reference: reducing.py:associative_scan
    slow_compile: true
    forms: 2
