# Faults of stock JAX on the CPU. Each applies only where its stored case still fails.
# Add one with `harness accept RUN ID --to specs/jax/harness-expectations.yaml`, and write only its reason.
format: 1
faults:
  insert-mismatch-cbf9f6ce:
    reason: "Under differentiation, insert's own result has +0 where an input is -0."
    backend: jax
    op: insert
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 2 results (element [0] is 0.0, not -0.0) at 1 element; only under grad"
    where:
      - {dtypes: [float32, float64], modes: [grad]}
    replay: '{"case":{"op":"insert","dtype":"float32","mode":"grad","inputs":[{"name":"arr","shape":[1],"dtype":"float32","seed":876121494,"edits":[[0,"-0.0"]]},{"name":"obj","shape":[1],"dtype":"int32","fill":"integers","params":["-1","1"],"seed":877121497,"operand":false},{"name":"values","shape":[1],"dtype":"float32","seed":878121500}],"calls":[{"function":"insert","args":{"arr":{"input":0},"obj":{"input":1},"values":{"input":2}},"positional":3}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":94}},"recipe":{"op":"insert","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":876121494,"explicit":[[0,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"insert","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":876121494,"lanes":1},"fingerprint":"a97723ebd2bd8b45","size":1},{"recipe":{"op":"insert","dtype":"float32","mode":"grad","shape":[1],"seed":876121494,"lanes":1},"fingerprint":"4fab764ad2e323ec","size":1}]}'

  linalg_lstsq-mismatch-52ed9895:
    reason: "lstsq's derivative takes the singular values below `rcond` for 0, and is wrong if they are not."
    backend: jax
    op: linalg.lstsq
    kind: mismatch
    cause: gradient
    grade: inaccurate
    message: "reverse-mode derivative inaccurate along a random direction (0.06491172, not 0.0650406, 24.2 times the bound) at 4 elements; needs numpy_resid= and rcond="
    needs: [numpy_resid=, rcond=]
    where:
      - {dtypes: [float64], modes: [grad]}
    replay: '{"case":{"op":"linalg.lstsq","dtype":"float64","mode":"grad","inputs":[{"name":"a","shape":[2,2],"dtype":"float64","seed":1189059641,"edits":[[1,"0.02"],[3,"0.01"]],"domain":[-1e+308,1e+308]},{"name":"b","shape":[2],"dtype":"float64","seed":1190059644,"domain":[-1e+308,1e+308]}],"calls":[{"function":"linalg.lstsq","args":{"a":{"input":0},"b":{"input":1},"rcond":0.03,"numpy_resid":false},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":41}},"recipe":{"op":"linalg.lstsq","dtype":"float64","mode":"grad","shape":[2,2],"picks":{"rcond":0},"values":"ones","seed":1189059641,"explicit":[[0,1,"0.02"],[0,3,"0.01"]],"lanes":3},"extent":{"from_value":1.0,"to_value":0.01,"error":0.00012887734302442777,"relative_error":0.0019814907174827085,"non_finite":false,"size":4},"witnesses":[]}'

  linalg_lstsq-mismatch-b9029e50:
    reason: "lstsq's derivative takes the singular values below `rcond` for 0, and is wrong if they are not."
    backend: jax
    op: linalg.lstsq
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (12283.82, not 14670.67, 1.38e+03 times the bound) at 208 elements; needs numpy_resid= and rcond="
    needs: [large size, numpy_resid=, rcond=]
    where:
      - {dtypes: [float32, float64], modes: [grad], from_size: 10}
    replay: '{"case":{"op":"linalg.lstsq","dtype":"float32","mode":"grad","inputs":[{"name":"a","shape":[16,13],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":597052091,"edits":[[207,"0.0"],[0,"-0.0"],[192,"0.0"]],"domain":[-1e+308,1e+308]},{"name":"b","shape":[16],"dtype":"float32","fill":"uniform","params":["-100.0","100.0"],"seed":598052094,"edits":[[7,"0.0"],[0,"0.0"]],"domain":[-1e+308,1e+308]}],"calls":[{"function":"linalg.lstsq","args":{"a":{"input":0},"b":{"input":1},"rcond":0.03,"numpy_resid":false},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":91}},"recipe":{"op":"linalg.lstsq","dtype":"float32","mode":"grad","shape":[16,13],"picks":{"rcond":0},"values":"zeros","seed":597052091,"lanes":3},"extent":{"from_value":87.04737091064453,"to_value":3.445285256020725e-05,"error":2386.847955522331,"relative_error":0.16269526776409718,"non_finite":false,"size":208},"witnesses":[]}'

  polyval-error-470fa716:
    reason: "polyval refuses booleans, as the `lax.polynomial` that it calls does."
    backend: jax
    op: polyval
    kind: error
    cause: "TypeError: polynomial does not accept dtype _ at position _ Accepted dtypes at position _ are sub..."
    message: "TypeError: polynomial does not accept dtype bool at position 0. Accepted dtypes at position 0 are subtypes of integer, complexfloating, floating. at 4 elements"
    where:
      - {dtypes: [bool], modes: [eager, jit, vmap]}
    replay: '{"case":{"op":"polyval","dtype":"bool","mode":"eager","inputs":[{"name":"p","shape":[4],"dtype":"bool","seed":994003325},{"name":"x","shape":[1],"dtype":"bool","seed":995003328}],"calls":[{"function":"polyval","args":{"p":{"input":0},"x":{"input":1}},"positional":2}]},"recipe":{"op":"polyval","dtype":"bool","mode":"eager","shape":[1],"values":"ones","seed":994003325,"transform":5959611172273795379,"lanes":1},"witnesses":[]}'

  unwrap-mismatch-44d22043:
    reason: "unwrap takes a jump that is, or wraps to, the least integer for a small one, since its `abs` is negative."
    backend: jax
    op: unwrap
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 2 results (element [1] is 9223372036854775807, not -3) from 2 elements; 1 passes; needs period="
    needs: [period=]
    where:
      - {dtypes: [int32, int64], modes: [eager, jit, vmap]}
    replay: '{"case":{"op":"unwrap","dtype":"int64","mode":"eager","inputs":[{"name":"p","shape":[2],"dtype":"int64","seed":1136936576,"edits":[[0,"-1"],[1,"9223372036854775807"]]},{"name":"period","shape":[],"dtype":"int32","edits":[[0,"6"]],"weak":true}],"calls":[{"function":"unwrap","args":{"p":{"input":0},"period":{"input":1}},"positional":1}]},"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"values":"ones","seed":1136936576,"explicit":[[0,0,"-1"],[0,1,"max"]],"transform":34384826569472046437,"lanes":1},"passes":1,"extent":{"from_value":9.223372036854776e+18,"to_value":1.0,"error":9.223372036854776e+18,"relative_error":3.0744573456182584e+18,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"values":"ones","seed":1136936576,"transform":34384826569472046437,"lanes":1},"fingerprint":"e6ce6dc24b6df2ad","size":2},{"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"seed":1136936576,"transform":34384826569472046437,"lanes":1},"fingerprint":"cd99d0a49cd3c016","size":2}]}'

  unwrap-mismatch-f6267532:
    reason: "unwrap takes a jump that is, or wraps to, the least integer for a small one, since its `abs` is negative."
    backend: jax
    op: unwrap
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 2 results (element [1] is 0, not 9223372036854775806) from 2 elements; 1 passes; needs least integer and period="
    needs: [least integer, period=]
    where:
      - {dtypes: [int32, int64], modes: [eager, jit, vmap]}
    limits:
      - {dtypes: [int32], error: 34000000000.0, relative_error: 16.0, non_finite: false, size: 1000}
      - {dtypes: [int64], error: 1.5e+20, relative_error: 7.4e+19, non_finite: false, size: 1000}
    replay: '{"case":{"op":"unwrap","dtype":"int64","mode":"eager","inputs":[{"name":"p","shape":[2],"dtype":"int64","seed":375036595,"edits":[[0,"-9223372036854775808"],[1,"0"]]},{"name":"period","shape":[],"dtype":"int32","edits":[[0,"6"]],"weak":true}],"calls":[{"function":"unwrap","args":{"p":{"input":0},"period":{"input":1}},"positional":1}]},"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"values":"ones","seed":375036595,"explicit":[[0,0,"min"],[0,1,"0"]],"transform":34384826569472046437,"lanes":1},"passes":1,"extent":{"from_value":9.223372036854776e+18,"to_value":6.0,"error":9.223372036854776e+18,"relative_error":1.0,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"values":"ones","seed":375036595,"transform":34384826569472046437,"lanes":1},"fingerprint":"e6ce6dc24b6df2ad","size":2},{"recipe":{"op":"unwrap","dtype":"int64","mode":"eager","shape":[2],"picks":{"period":2},"seed":375036595,"transform":34384826569472046437,"lanes":1},"fingerprint":"42d809530bdae268","size":2}]}'
