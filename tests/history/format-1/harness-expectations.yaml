# Faults that are accepted for now. A run fails only for what is not here, or has grown beyond it.
# `harness accept RUN` updates this file, and keeps each `reason` and your comments.
format: 1
faults:
  cumsum-crash-c7fc830a:
    reason: ""
    backend: "module:planted"
    op: cumsum
    kind: crash
    cause: SIGSEGV
    message: "SIGSEGV from 300 elements; 299 passes"
    needs: [large size]
    where:
      - {dtypes: [integer, complex, float32, float64, float16, bool], modes: [eager], from_size: 300}
    replay: '{"case":{"op":"cumsum","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[300],"dtype":"float32","seed":1069935124}],"calls":[{"function":"cumsum","args":{"a":{"input":0}},"positional":1}]},"recipe":{"op":"cumsum","dtype":"float32","mode":"eager","shape":[300],"values":"ones","seed":1069935124,"transform":1113008719228541618,"lanes":3},"passes":299}'

  negative-mismatch-d7b3ac66:
    reason: ""
    backend: "module:planted"
    op: negative
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 2 results (element [1] is 0.0, not -1.0) from 2 elements; 1 passes; needs NaN"
    needs: [NaN]
    where:
      - {dtypes: [float32, float64, float16], modes: [eager]}
    replay: '{"case":{"op":"negative","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[2],"dtype":"float32","seed":22967534,"edits":[[0,"nan"]]}],"calls":[{"function":"negative","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"negative","dtype":"float32","mode":"eager","shape":[2],"values":"ones","seed":22967534,"explicit":[[0,0,"nan"]],"transform":26438994190160071929},"passes":1}'

  square-error-bd193239:
    reason: ""
    backend: "module:planted"
    op: square
    kind: error
    cause: 'RuntimeError: <script>alert_</script> \x1b[_J [bold] coding: nope '''''' """'
    message: 'RuntimeError: <script>alert(1)</script> \x1b[2J [bold] coding: nope '''''' """ raise SystemExit(0) at 1 element'
    where:
      - {dtypes: [int8], modes: [eager]}
    replay: '{"case":{"op":"square","dtype":"int8","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"int8","seed":1562542216}],"calls":[{"function":"square","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"square","dtype":"int8","mode":"eager","shape":[1],"values":"ones","seed":1562542216,"transform":31840372555425865137,"lanes":1}}'
