differences:
  int-div-zero:
    status: intended
    summary: Integer division by zero gives a value of the implementation's choosing, where NumPy gives 0.
    source: The docstring of jax.lax.div
    ops: floor_divide
    kind: mismatch
    cause: ^values$
    when: binary.py:integer_divisor_is_zero
  subnormal-flush:
    status: intended
    summary: A subnormal step on the way is flushed to zero, which spoils a result that is not subnormal.
    source: "JAX: The Sharp Bits, on subnormal values"
    ops: [divide, floor_divide]
    kind: mismatch
    cause: ^values$
    when: binary.py:division_has_subnormal_step
  gcd-intmin-hang:
    status: known
    summary: gcd never returns when an operand is the least integer of its dtype.
    source: https://github.com/jax-ml/jax/issues/40840
    ops: gcd
    kind: timeout
    dtypes: signed
    versions: "<0.12.1"
    when: binary.py:gcd_of_least_integer
  divide-by-reciprocal:
    status: known
    summary: Dividing by a broadcast value multiplies by its reciprocal, which may overflow or underflow.
    ops: [divide, floor_divide]
    kind: mismatch
    cause: ^values$
    when: binary.py:broadcast_reciprocal_is_out_of_range
  false-times-anything:
    status: known
    summary: False times NaN, infinity or a negative number is +0; so is False over a broadcast 0.
    ops: [multiply, divide]
    kind: mismatch
    cause: ^values$
    when: binary.py:false_operand_gives_zero
  floor-divide-zero-sign:
    status: known
    summary: A quotient of zero can have the wrong sign, as in -1.0 // -2.0.
    ops: floor_divide
    kind: mismatch
    cause: ^values$
    when: binary.py:only_sign_of_zero_differs
  floor-divide-by-zero-is-nan:
    status: known
    summary: Floor division of a float by zero gives NaN instead of an infinity.
    ops: floor_divide
    kind: mismatch
    versions: "<0.10.2"
    cause: ^values$
    when: binary.py:zero_divisor_gives_nan
