ops:
  take:
    family: movement
    args:
      indices: {kind: indices, axis: axis, out_of_range_with: mode}
    options:
      axis: {kind: axis, or_none: true}
      mode: [wrap, clip]
    examples:
      - {args: {a: [1, 2, 3], indices: [7]}, raises: true}
  getitem:
    family: movement
    args: {key: key}
    examples:
      - {args: {a: [1, 2, 3], key: 7}, raises: true}
