families:
  indexing:
    # Moving data does no arithmetic, so fewer classes of value tell anything new.
    values: [ordinary, ramp, magnitudes, limits, specials, nan, subnormal]
    derivative: differences
  indexed_at:
    family: indexing
    args: {a: array, key: arguments.py:key}
    options:
      mode: {values: [clip, drop, fill, promise_in_bounds], library: jax}
      unique_indices: {values: [true, false], library: jax}
      indices_are_sorted: {values: [true, false], library: jax}
      wrap_negative_indices: {values: [false, true], library: jax}
  indexed_update:
    family: indexed_at
    args: {values: arguments.py:updates}
    values: general
  indexed_scaling:
    family: indexed_update
    options:
      # JAX has these derivatives only for positions that do not repeat.
      unique_indices: {values: [true], library: jax, required_in: grad}
    values: [general, factors, units]
  indexed_write:
    family: indexing
    options:
      inplace: {values: [false], library: jax, required_in: [eager, jit, vmap, grad]}
    in_place: true

ops:
  getitem:
    family: indexing
    args: {a: array, key: key}
    examples:
      - {args: {a: [1, 2, 3], key: 7}, raises: true}
  at.get:
    family: indexed_at
    options:
      fill_value: {kind: scalar, library: jax, only_if: {mode: [fill, drop]}, required_in: grad}
    reference: references.py:at_get
    examples:
      - {args: {a: [1, 2, 3], key: 7}, raises: true}
  at.set:
    family: indexed_at
    args: {key: arguments.py:key_to_set, values: arguments.py:values_to_set}
    reference: references.py:at_set
  at.add: {family: indexed_update, reference: references.py:at_add, oracle: {bound: bounds.py:sums}}
  at.subtract:
    family: indexed_update
    dtypes: numeric
    reference: references.py:at_subtract
    oracle: {bound: bounds.py:sums}
  at.multiply:
    family: indexed_scaling
    reference: references.py:at_multiply
    oracle: {bound: bounds.py:products}
  at.mul: {alias: at.multiply}
  at.divide:
    family: indexed_scaling
    dtypes: inexact
    reference: references.py:at_divide
    oracle: {bound: bounds.py:quotients}
  at.power:
    family: indexed_scaling
    args: {a: arguments.py:bases, key: arguments.py:key_to_raise, values: arguments.py:exponents}
    dtypes: numeric
    reference: references.py:at_power
    oracle: {bound: bounds.py:powers}
  at.min: {family: indexed_update, reference: references.py:at_min, oracle: equal}
  at.max: {family: indexed_update, reference: references.py:at_max, oracle: equal}
  at.apply:
    family: indexed_at
    args: {func: arguments.py:exact_function}
    modes: [eager, jit, vmap]
    reference: references.py:at_apply

  take:
    family: indexing
    args: {a: array, indices: arguments.py:take_indices}
    options:
      axis: {kind: axis, or_none: true}
      mode: arguments.py:take_mode
      fill_value: {kind: scalar, library: jax, only_if: {mode: [fill]}, required_in: grad}
      unique_indices: {values: [true, false], library: jax}
      indices_are_sorted: {values: [true, false], library: jax, only_if: {mode: [fill, clip, null]}}
    reference: references.py:take
    examples:
      - {args: {a: [1, 2, 3], indices: [7]}, raises: true}
  take_along_axis:
    family: indexing
    args:
      arr: array
      indices: arguments.py:indices_to_take_along
      axis: {kind: axis, or_none: true}
    options:
      mode: {values: [clip, fill, promise_in_bounds], library: jax}
      fill_value: {kind: scalar, library: jax, only_if: {mode: [fill]}, required_in: grad}
      wrap_negative_indices: {values: [false, true], library: jax}
    shapes: {min_rank: 1}
    reference: references.py:take_along_axis
  put:
    family: indexed_write
    args: {a: array, ind: arguments.py:indices_to_put, v: arguments.py:values_to_put}
    options: {mode: [wrap, clip]}
  put_along_axis:
    family: indexed_write
    args:
      arr: array
      indices: arguments.py:indices_to_put_along
      values: arguments.py:values_to_put_along
      axis: {kind: axis, or_none: true}
    options:
      mode: {values: [clip, drop, promise_in_bounds], library: jax}
    shapes: {min_rank: 1}
    reference: references.py:put_along_axis
  place:
    family: indexed_write
    args: {arr: array, mask: arguments.py:mask_to_place, vals: arguments.py:values_to_place}
    slow_compile: true
  fill_diagonal:
    family: indexed_write
    args: {a: arguments.py:with_diagonal, val: arguments.py:diagonal_values}
    options:
      # JAX documents that it does not wrap.
      wrap: {values: [true], library: numpy}
    shapes: {max_aspect: 64}
  delete:
    family: indexing
    args: {arr: array, obj: arguments.py:to_delete}
    options:
      axis: {kind: axis, or_none: true}
      assume_unique_indices: {values: [true, false], library: jax}
  insert:
    family: indexing
    args: {arr: array, obj: arguments.py:to_insert_at, values: arguments.py:values_to_insert}
    options:
      axis: {kind: axis, or_none: true}
    slow_compile: true
