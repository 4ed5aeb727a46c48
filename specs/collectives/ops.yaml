# Each runs under shard_map. An operand has one axis for each of the mesh's, and then a device's own.
families:
  collective:
    modes: sharded
    shapes: {max_rank: 4}
    args: {x: arguments.py:on_each_device, axis_name: arguments.py:axis_name}
  grouped_collective:
    family: collective
    options: {axis_index_groups: arguments.py:groups}
  adding_collective:
    family: grouped_collective
    dtypes: numeric
    oracle: sum
  ordering_collective:
    family: grouped_collective
    dtypes: real
    oracle: equal

ops:
  lax.psum: {family: adding_collective, reference: references.py:psum}
  lax.pmean:
    family: adding_collective
    dtypes: inexact
    reference: references.py:pmean
    oracle: {bound: references.py:mean_bound}
  lax.pmax: {family: ordering_collective, reference: references.py:pmax}
  lax.pmin: {family: ordering_collective, reference: references.py:pmin}
  lax.psum_scatter:
    family: adding_collective
    shapes: {min_rank: 1, max_rank: 4}
    args: {x: arguments.py:to_scatter}
    options:
      scatter_dimension: arguments.py:own_axis
      tiled: [true, false]
    reference: references.py:psum_scatter
  lax.all_gather:
    family: grouped_collective
    shapes: {min_rank: 1, max_rank: 4}
    options:
      axis: arguments.py:own_axis
      tiled: [true, false]
    reference: references.py:all_gather
  lax.all_to_all:
    family: grouped_collective
    shapes: {min_rank: 1, max_rank: 4}
    args:
      x: arguments.py:to_exchange
      split_axis: arguments.py:own_axis
      concat_axis: arguments.py:own_axis
    options: {tiled: [true, false]}
    reference: references.py:all_to_all
  lax.pswapaxes:
    family: grouped_collective
    shapes: {min_rank: 1, max_rank: 4}
    args: {x: arguments.py:to_swap, axis: arguments.py:own_axis}
    reference: references.py:pswapaxes
    thin_wrapper: true
  lax.ppermute:
    family: collective
    args: {axis_name: arguments.py:ordered_axis_name, perm: arguments.py:pairs}
    reference: references.py:ppermute
  lax.pshuffle:
    family: collective
    args: {axis_name: arguments.py:ordered_axis_name, perm: arguments.py:sources}
    reference: references.py:pshuffle
    thin_wrapper: true
  lax.pbroadcast:
    family: collective
    args: {source: arguments.py:member}
    reference: references.py:pbroadcast
    # JAX has a lowering for no other.
    platforms: gpu
  lax.axis_index:
    family: collective
    args: {x: null}
    shapes: {max_rank: 0}
    dtypes: int32
    reference: references.py:axis_index
  lax.axis_size:
    family: collective
    args: {x: null}
    shapes: {max_rank: 0}
    dtypes: int32
    reference: references.py:axis_size
    thin_wrapper: true
