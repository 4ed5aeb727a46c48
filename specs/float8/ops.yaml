ops:
  # A spec of its own, because a new dtype in astype's would change every input that astype draws.
  astype_float8:
    function: astype
    args: {a: movement/casting.py:castable, dtype: arguments.py:target}
    dtypes: [real, bool, float8]
    values: [general, midpoints]
    oracle: {bound: movement/casting.py:one_rounding, width: double}
  astype_int4:
    function: astype
    args: {a: movement/casting.py:castable, dtype: arguments.py:to_or_from_int4}
    dtypes: [real, bool, int4, uint4]
