ops:
  lax.bitcast_convert_type:
    args: {operand: bits.py:raw_operand, dtype: bits.py:target}
    dtypes: [real, float8, int4, uint4]
    shapes: {max_rank: 7}
    reference: bits.py:bitcast
    oracle: {rule: exact, width: own}
    forms: 3
  lax.reduce_precision:
    args: {operand: array, exponent_bits: [5, 8, 4, 2, 11], mantissa_bits: [10, 7, 3, 1, 23, 52]}
    dtypes: floating
    values: [general, midpoints, halves, powers]
    reference: bits.py:reduce_precision
    oracle: {rule: exact, width: own}
    forms: 2
  lax.clz: {args: {x: array}, dtypes: integer, values: [general, counts], reference: bits.py:leading_zeros}
  lax.mulhi: {args: {x: array, y: array}, dtypes: integer, paired: true, reference: bits.py:high_product}
  lax.optimization_barrier: {args: {operand: array}, reference: bits.py:unchanged, derivative: differences, thin_wrapper: true}
