differences:
  int-div-zero:
    status: intended
    summary: Integer division by zero gives a value of the implementation's choosing, where NumPy gives 0.
    source: The docstring of jax.lax.div, and that of jax.lax.rem
    ops: [floor_divide, divmod, fmod]
    kind: mismatch
    cause: ^values$
    when: binary.py:integer_divisor_is_zero
  old-remainder-by-zero:
    status: intended
    summary: The integer remainder by zero is the dividend, where NumPy gives 0.
    source: The docstring of jax.lax.rem
    ops: [remainder, divmod]
    kind: mismatch
    versions: "<0.4.23"
    cause: ^values$
    when: binary.py:remainder_by_zero_is_dividend
  subnormal-flush:
    status: intended
    summary: A subnormal step on the way is flushed to zero, which spoils a result that is not subnormal.
    source: "JAX: The Sharp Bits, on subnormal values"
    ops: [divide, floor_divide, divmod, remainder]
    kind: mismatch
    cause: ^(values|gradient)$
    when: binary.py:division_has_subnormal_step
  divmod-slope-of-flushed-remainder:
    status: intended
    summary: For operands of opposite signs, a subnormal remainder is flushed, so its slope by the divisor is one off.
    source: "JAX: The Sharp Bits, on subnormal values"
    ops: divmod
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: binary.py:slope_by_divisor_has_flushed_remainder
  gcd-intmin-hang:
    status: known
    summary: gcd and lcm never return when an operand is the least integer of its dtype.
    source: https://github.com/jax-ml/jax/issues/40840
    ops: [gcd, lcm]
    kind: timeout
    versions: "<0.12.1"
    when: binary.py:gcd_of_least_integer
  divide-by-reciprocal:
    status: known
    summary: Dividing by a broadcast value multiplies by its reciprocal, which may overflow or underflow.
    ops: [divide, floor_divide, divmod, at.divide]
    kind: mismatch
    cause: ^values$
    when: binary.py:broadcast_reciprocal_is_out_of_range
  divmod-by-subnormal-is-nan:
    status: known
    summary: divmod by a broadcast bfloat16 subnormal has a quotient of NaN, where floor_divide gives infinity.
    ops: divmod
    kind: mismatch
    dtypes: bfloat16
    platforms: cpu
    cause: ^values$
    when: binary.py:subnormal_divisor_gives_nan
  false-times-anything:
    status: known
    summary: False times NaN, infinity or a negative number is +0; so is False over a broadcast 0.
    ops: [multiply, divide]
    kind: mismatch
    cause: ^values$
    when: binary.py:false_operand_gives_zero
  update-by-false-is-zero:
    status: known
    summary: Under jit, `x.at[:].multiply(mask)` makes +0 of a NaN, an infinity or a negative number where the mask is False.
    ops: at.multiply
    kind: mismatch
    modes: [jit, vmap]
    cause: ^values$
    when: binary.py:false_update_gives_zero
  floor-divide-zero-sign:
    status: known
    summary: A quotient of zero can have the wrong sign, as in -1.0 // -2.0.
    ops: [floor_divide, divmod]
    kind: mismatch
    cause: ^values$
    when: binary.py:quotient_is_other_zero
  floor-divide-by-zero-is-nan:
    status: known
    summary: Floor division of a float by zero gives NaN instead of an infinity.
    ops: [floor_divide, divmod]
    kind: mismatch
    versions: "<0.10.2"
    cause: ^values$
    when: binary.py:zero_divisor_gives_nan
  remainder-zero-sign:
    status: known
    summary: A remainder of zero has the dividend's sign instead of the divisor's, as in 2.0 % -1.0.
    ops: [remainder, divmod]
    kind: mismatch
    cause: ^values$
    when: binary.py:remainder_is_zero_like_dividend
  constant-zero-is-dropped:
    status: known
    summary: Under jit, adding a constant zero does nothing, so -0.0 + 0 is -0.0.
    ops: [add, subtract]
    kind: mismatch
    modes: [jit, vmap]
    cause: ^values$
    when: binary.py:constant_zero_is_dropped
  arctan2-of-subnormals:
    status: known
    summary: arctan2 of two subnormal numbers is NaN or a right angle, whatever their ratio.
    ops: arctan2
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: binary.py:both_are_subnormal
  arctan2-subnormal-sign:
    status: known
    summary: float64 arctan2 takes a positive subnormal for negative, so arctan2(1e-315, -1) is -pi.
    ops: arctan2
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: binary.py:subnormal_is_across_the_cut
  int-power-overflow:
    status: intended
    summary: An integer power uses only the low 6 bits of its exponent, so 2 ** 64 is 1 where NumPy wraps to 0.
    source: A maintainer's answer in https://github.com/jax-ml/jax/issues/10692
    ops: power
    kind: mismatch
    cause: ^values$
    when: binary.py:exponent_is_cut_to_six_bits
  power-of-subnormal:
    status: known
    summary: A subnormal base is read neither as itself nor as zero, and its power is far off.
    ops: [power, float_power, at.power]
    kind: mismatch
    platforms: cpu
    cause: ^values$
    when: binary.py:base_is_subnormal
  negative-power-out-of-range:
    status: known
    summary: A negative Python integer power is the reciprocal of the positive one, which may overflow or underflow.
    ops: power
    kind: mismatch
    cause: ^values$
    when: binary.py:reciprocal_power_is_out_of_range
  complex-power-out-of-range:
    status: known
    summary: A complex power is lost when a factor of its modulus is out of range, as in (3e38+3e38j) ** 0.5.
    ops: [power, float_power, at.power]
    kind: mismatch
    cause: ^values$
    when: binary.py:factor_of_modulus_is_out_of_range
  zero-to-complex-power:
    status: known
    summary: Zero to a power with an imaginary part is NaN, where 0 ** (1+1j) is 0 in NumPy.
    ops: [power, float_power, at.power]
    kind: mismatch
    cause: ^values$
    when: binary.py:zero_to_complex_power_is_nan
  complex-nan-comparison:
    status: known
    summary: Complex numbers are compared by their real parts even if one has a NaN, so maximum can drop it and fmax keep it.
    ops: [greater, greater_equal, less, less_equal, maximum, minimum, fmax, fmin]
    kind: mismatch
    cause: ^values$
    when: binary.py:complex_nan_is_compared
  clip-promotes-twice:
    status: known
    summary: clip applies min before it promotes with max, so int32 2049 between float16 0 and float32 1e6 is 2048.
    ops: clip
    kind: mismatch
    cause: ^values$
    when: binary.py:clipped_in_narrower_dtype
  clip-wraps-between-its-limits:
    status: known
    summary: Without x64, clip wraps a uint32 after min if max is signed, so 4294967294 between uint32 1 and int16 1 is -2.
    ops: clip
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: binary.py:wraps_between_the_limits
  grad-clip-between-equal-limits:
    status: known
    summary: clip(x, 1, 1) is 1 whatever x is, yet its derivative at 1 is a quarter.
    ops: clip
    kind: mismatch
    modes: grad
    cause: ^gradient$
    when: binary.py:meets_both_limits
  atan2-wraps-integers:
    status: known
    summary: >-
      atan2 brings integers to a common integer dtype first, in which they may wrap. For int16 1 and uint32 4294967293
      it gives 2.82, where arctan2, of which it is an alias, gives 2.3e-10.
    ops: atan2
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: binary.py:angle_of_wrapped_integers
  closeness-of-wrapped-integers:
    status: known
    summary: >-
      isclose and allclose bring integers to a common integer dtype before they make them floats, so without x64
      int32 -1 is close to uint32 4294967295.
    ops: [isclose, allclose]
    kind: mismatch
    dtypes: integer
    cause: ^values$
    when: binary.py:closeness_of_wrapped_integers
  array-equiv-raises:
    status: known
    summary: array_equiv raises a TypeError, instead of returning False, for shapes such as (3,) and (2,).
    ops: array_equiv
    kind: error
    cause: "^TypeError: eq got incompatible shapes"
    when: binary.py:shapes_do_not_broadcast
  grad-quotient-out-of-range:
    status: known
    summary: The derivative of a quotient squares the divisor, so it is lost beyond 1e19 or below 1e-19 in float32.
    ops: [divide, hypot]
    kind: mismatch
    versions: "<0.12.1"
    cause: ^gradient$
    when: binary.py:quotient_rule_is_out_of_range
  grad-arctan2-out-of-range:
    status: known
    summary: The derivative of arctan2 squares its operands, so it is lost beyond 1e19 or below 1e-19 in float32.
    ops: arctan2
    kind: mismatch
    versions: "<0.12.1"
    cause: ^gradient$
    when: binary.py:squared_radius_is_out_of_range
  grad-logaddexp-large:
    status: known
    summary: The derivative of logaddexp subtracts its rounded result, so at (1e8, 1e8) it is 1 instead of 0.5.
    ops: [logaddexp, logaddexp2]
    kind: mismatch
    versions: "<0.12.1"
    cause: ^gradient$
    when: binary.py:within_rounding_of_result
  grad-power-rounded-exponent:
    status: known
    summary: The derivative of x ** y rounds y - 1, which costs hundreds of ULPs when x is very large or small.
    ops: [power, float_power]
    kind: mismatch
    cause: ^gradient$
    when: binary.py:exponent_less_one_is_rounded
  grad-power-out-of-range:
    status: known
    summary: The derivative of x ** y is lost when x ** y or x ** (y - 1) is out of range, though it would fit.
    ops: [power, float_power]
    kind: mismatch
    cause: ^gradient$
    when: binary.py:power_rule_is_out_of_range
  grad-zero-to-zero:
    status: known
    summary: The derivative of x ** 0.0 at 0 is NaN instead of 0.
    ops: [power, float_power]
    kind: mismatch
    cause: ^gradient$
    when: binary.py:both_are_zero
  grad-ldexp-at-zero:
    status: known
    summary: The derivative of ldexp(x, n) at 0 is 1 instead of 2 ** n.
    ops: ldexp
    kind: mismatch
    versions: "<0.12.1"
    cause: ^gradient$
    when: binary.py:mantissa_is_zero
  grad-ldexp-scaling:
    status: known
    summary: The derivative of ldexp is scaled by the exponent of x and back, which loses digits or leaves the range.
    ops: ldexp
    kind: mismatch
    versions: ">0.4.38,<0.12.1"
    cause: ^gradient$
    when: binary.py:scaling_by_exponent_is_lossy
  grad-ldexp:
    status: known
    summary: ldexp works on the bits of x, so its derivative is 0.
    source: https://github.com/jax-ml/jax/pull/23923
    ops: ldexp
    kind: mismatch
    versions: "<0.4.38"
    cause: ^gradient$
    when: binary.py:result_is_zero
  ldexp-exponent-wraps:
    status: known
    summary: ldexp adds exponents in an integer as wide as x, so a huge one wraps and overflow becomes 0.
    ops: ldexp
    kind: mismatch
    versions: "<0.4.38"
    cause: ^values$
    when: binary.py:exponent_wraps
  heaviside-nan:
    status: known
    summary: heaviside takes NaN for 0, and gives its second operand.
    source: https://github.com/jax-ml/jax/issues/38105
    ops: heaviside
    kind: mismatch
    versions: "<0.10.2"
    cause: ^values$
    when: binary.py:nan_gives_second_operand
