ops:
  pad:
    family: movement
    args: {a: pad_arguments.py:padded, pad_width: pad_arguments.py:widths}
    options:
      mode: pad_arguments.py:mode
      constant_values:
        function: pad_arguments.py:constants
        only_if: {mode: [constant, null]}
      end_values:
        function: pad_arguments.py:numbers
        only_if: {mode: [linear_ramp]}
        requires: mode
      stat_length:
        function: pad_arguments.py:window
        only_if: {mode: [maximum, minimum, mean, median]}
        requires: mode
        or_none: true
      reflect_type:
        values: [odd, odd, even]
        only_if: {mode: [reflect, symmetric]}
        requires: mode
    oracle: {bound: pad_bounds.py:border}
    # A short run has fewer signatures than pad has modes.
    examples:
      - {args: {a: &grid [[1, -6, 4], [8, 3, -2]], pad_width: 5, mode: wrap}, dtype: int32}
      - {args: {a: *grid, pad_width: 2, mode: edge}, dtype: int32}
      - {args: {a: *grid, pad_width: 5, mode: reflect}, dtype: int32}
      - {args: {a: &row [1, -6, 4, 9, 6], pad_width: 7, mode: symmetric, reflect_type: odd}, dtype: int32}
      - {args: {a: *row, pad_width: 4, mode: linear_ramp, end_values: 7}, dtype: int32}
      - {args: {a: *row, pad_width: 1, mode: maximum, stat_length: 2}, dtype: int32}
      - {args: {a: *row, pad_width: 1, mode: minimum}, dtype: int32}
      - {args: {a: *row, pad_width: 1, mode: median, stat_length: 4}, dtype: int32}
      - {args: {a: *row, pad_width: 1, mode: mean}, dtype: int32}
