families:
  joining:
    family: movement
    options: {dtype: joining.py:joined_dtype}
  splitting:
    family: movement
    distinct_results: false
    args: {indices_or_sections: splitting.py:cuts}

ops:
  concatenate:
    family: joining
    args: {a: joining.py:along_axis}
    options:
      axis: {kind: axis, default: 0, or_none: true}
    shapes: {min_rank: 1}
  concat: {alias: concatenate, options: {dtype: null}}
  stack:
    family: joining
    args: {a: joining.py:alike}
    options: {axis: joining.py:new_axis}
  hstack: {family: joining, args: {a: joining.py:side_by_side}}
  vstack: {family: joining, args: {a: joining.py:rows}}
  dstack:
    family: joining
    args: {a: joining.py:layers}
    options:
      dtype: {function: joining.py:joined_dtype, library: jax}
  column_stack: {family: movement, args: {a: joining.py:columns}}
  block: {family: movement, args: {a: joining.py:blocks}}
  append:
    family: movement
    args: {values: joining.py:appended}
    options:
      axis: {kind: axis, or_none: true}

  split:
    family: splitting
    options:
      axis: {kind: axis, default: 0}
    shapes: {min_rank: 1}
  array_split:
    family: splitting
    args: {indices_or_sections: splitting.py:uneven_cuts}
    options:
      axis: {kind: axis, default: 0}
    shapes: {min_rank: 1}
  hsplit: {family: splitting, shapes: {min_rank: 1}}
  vsplit: {family: splitting, shapes: {max_aspect: 4096}}
  dsplit: {family: splitting, shapes: {min_rank: 3}}
  unstack:
    family: movement
    distinct_results: false
    args: {a: splitting.py:short_stack}
    options:
      axis: {kind: axis, default: 0}
    shapes: {min_rank: 1}
