# Faults of stock JAX on the CPU. Each applies only where its stored case still fails.
# Add one with `harness accept RUN ID --to specs/jax/harness-expectations.yaml`, and write only its reason.
format: 1
faults:
  at_set-mismatch-23dc98de:
    reason: "Under differentiation, at[...].set's own result has +0 where an input is -0."
    backend: jax
    op: at.set
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 1 results (element [0] is 0.0, not -0.0) in lane 0 at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"at.set","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":1236650115,"lane_axis":0},{"name":"key0","shape":[1],"dtype":"int32","fill":"integers","params":["0","0"],"seed":1237650118,"operand":false,"lane_axis":0},{"name":"values","shape":[1],"dtype":"float32","seed":1238650121,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"at.set","args":{"a":{"input":0},"key":{"input":1},"values":{"input":2}},"positional":3}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":15}},"recipe":{"op":"at.set","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1236650115,"explicit":[[2,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"at.set","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1236650115,"lanes":1},"fingerprint":"8c5961104b6689eb","size":1},{"recipe":{"op":"at.set","dtype":"float32","mode":"composed","shape":[1],"seed":1236650115,"lanes":1},"fingerprint":"7b5a312ca1279d1c","size":1}]}'

  diagflat-mismatch-2e322a31:
    reason: "Under differentiation, diagflat's own result has +0 where an input is -0."
    backend: jax
    op: diagflat
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 4 results (element [0, 0] is 0.0, not -0.0) in lane 0 from 2 elements; 1 passes"
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"diagflat","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[2],"dtype":"float32","seed":1774023410,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"diagflat","args":{"a":{"input":0}},"positional":1}],"extent":2,"derivative":{"direction":"reverse","inputs":[0],"seed":10}},"recipe":{"op":"diagflat","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":1774023410,"explicit":[[0,0,"-0.0"]],"lanes":1},"passes":1,"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"diagflat","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":1774023410,"lanes":1},"fingerprint":"36f9d5f99e174334","size":2},{"recipe":{"op":"diagflat","dtype":"float32","mode":"composed","shape":[2],"seed":1774023410,"lanes":1},"fingerprint":"a09475510bd7c8fc","size":2}]}'

  fill_diagonal-mismatch-db4ecc2c:
    reason: "Under differentiation, fill_diagonal's own result has +0 where an input is -0."
    backend: jax
    op: fill_diagonal
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 2 results (element [0, 0] is 0.0, not -0.0) in lane 0 from 2 elements; 1 passes; needs inplace="
    needs: [inplace=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"fill_diagonal","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[1,2],"dtype":"float32","seed":1952733272,"lane_axis":0},{"name":"val","shape":[1],"dtype":"float32","seed":1953733275,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"fill_diagonal","args":{"a":{"input":0},"val":{"input":1},"inplace":false},"positional":2,"in_place":true}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":72}},"recipe":{"op":"fill_diagonal","dtype":"float32","mode":"composed","shape":[1,2],"values":"ones","seed":1952733272,"explicit":[[1,0,"-0.0"]],"lanes":1,"depth":2},"passes":1,"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"fill_diagonal","dtype":"float32","mode":"composed","shape":[1,2],"values":"ones","seed":1952733272,"lanes":1,"depth":2},"fingerprint":"889a24a581b68ed7","size":2},{"recipe":{"op":"fill_diagonal","dtype":"float32","mode":"composed","shape":[1,2],"seed":1952733272,"lanes":1,"depth":2},"fingerprint":"c2940f6ddc90ea46","size":2}]}'

  histogram2d-mismatch-7fff3eb9:
    reason: "histogram2d returns plain counts as integers, so they have no derivative, where NumPy's floats have one of 0."
    backend: jax
    op: histogram2d
    kind: mismatch
    cause: gradient form
    message: "reverse-mode derivative is missing or malformed: with the results it makes 5 arrays, not 6 arrays in lane 0 at 5 elements; needs bins="
    needs: [bins=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed], from_size: 5}
    replay: '{"case":{"op":"histogram2d","dtype":"float32","mode":"composed","inputs":[{"name":"bins","shape":[5],"dtype":"float32","seed":990180896,"domain":[-8.5070586659632215e+37,8.5070586659632215e+37],"sort":true,"lane_axis":0},{"name":"x","shape":[1],"dtype":"float32","seed":991180899,"lane_axis":0},{"name":"y","shape":[1],"dtype":"float32","seed":992180902,"lane_axis":0}],"calls":[{"function":"histogram2d","args":{"x":{"input":1},"y":{"input":2},"bins":{"input":0}},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1,2],"seed":96}},"recipe":{"op":"histogram2d","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":990180896,"lanes":1,"depth":2},"witnesses":[]}'

  histogramdd-mismatch-1ce825a2:
    reason: "histogramdd returns plain counts as integers, so they have no derivative, where NumPy's floats have one of 0."
    backend: jax
    op: histogramdd
    kind: mismatch
    cause: gradient form
    message: "reverse-mode derivative is missing or malformed: with the results it makes 4 arrays, not 5 arrays in lane 0 at 5 elements; needs bins="
    needs: [bins=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed], from_size: 5}
    replay: '{"case":{"op":"histogramdd","dtype":"float32","mode":"composed","inputs":[{"name":"bins","shape":[5],"dtype":"float32","seed":414028651,"domain":[-8.5070586659632215e+37,8.5070586659632215e+37],"sort":true,"lane_axis":0},{"name":"sample","shape":[1,2],"dtype":"float32","seed":415028654,"lane_axis":0}],"calls":[{"function":"histogramdd","args":{"sample":{"input":1},"bins":[{"input":0},{"input":0}]},"positional":1}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":51}},"recipe":{"op":"histogramdd","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":414028651,"lanes":1,"depth":2},"witnesses":[]}'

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

  ix_-mismatch-4ea8d583:
    reason: "ix_ makes integers of an empty array of floats, so its result has no derivative."
    backend: jax
    op: ix_
    kind: mismatch
    cause: gradient form
    message: "reverse-mode derivative is missing or malformed: with the results it makes 1 arrays, not 2 arrays in lane 0 at 0 elements; needs empty array"
    needs: [empty array]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"ix_","dtype":"float32","mode":"composed","inputs":[{"name":"args0","shape":[0],"dtype":"float32","seed":135,"lane_axis":0}],"calls":[{"function":"ix_","args":{"args0":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":35}},"recipe":{"op":"ix_","dtype":"float32","mode":"composed","shape":[0],"values":"ones","seed":135,"lanes":1},"witnesses":[]}'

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

  linalg_slogdet-error-093d68d2:
    reason: "The gradient of slogdet, mapped over a batch of 0x0 matrices, raises a ValueError about its cotangent's shape."
    backend: jax
    op: linalg.slogdet
    kind: error
    cause: "ValueError: unexpected JAX type (e.g. shape/dtype) for argument to VJP function: got __, but expe..."
    message: "ValueError: unexpected JAX type (e.g. shape/dtype) for argument to VJP function: got float32[1,1], but expected float32[1,1,1] because the corresponding output of the differentiated function had JA... at 0 elements; needs empty array"
    needs: [empty array]
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"linalg.slogdet","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[1,0,0],"dtype":"float32","seed":874753293,"lane_axis":0}],"calls":[{"function":"linalg.slogdet","args":{"a":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":93}},"recipe":{"op":"linalg.slogdet","dtype":"float32","mode":"composed","shape":[1,0,0],"values":"ones","seed":874753293,"lanes":1},"witnesses":[]}'

  place-mismatch-9ae1f43b:
    reason: "Under differentiation, place's own result has +0 where an input is -0."
    backend: jax
    op: place
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 1 results (element [0] is 0.0, not -0.0) in lane 0 at 1 element; needs inplace="
    needs: [inplace=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"place","dtype":"float32","mode":"composed","inputs":[{"name":"arr","shape":[1],"dtype":"float32","seed":1202635479,"lane_axis":0},{"name":"mask","shape":[1],"dtype":"bool","seed":1203635482,"operand":false,"lane_axis":0},{"name":"vals","shape":[1],"dtype":"float32","seed":1204635485,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"place","args":{"arr":{"input":0},"mask":{"input":1},"vals":{"input":2},"inplace":false},"positional":3,"in_place":true}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":79}},"recipe":{"op":"place","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1202635479,"explicit":[[2,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"place","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1202635479,"lanes":1},"fingerprint":"d766a2ca517407fa","size":1},{"recipe":{"op":"place","dtype":"float32","mode":"composed","shape":[1],"seed":1202635479,"lanes":1},"fingerprint":"a51ec4c8b7727ace","size":1}]}'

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

  put-mismatch-abc0a5f1:
    reason: "Under differentiation, put's own result has +0 where an input is -0."
    backend: jax
    op: put
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 1 results (element [0] is 0.0, not -0.0) in lane 0 at 1 element; needs inplace="
    needs: [inplace=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"put","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":2066533259,"lane_axis":0},{"name":"ind","shape":[1],"dtype":"int32","fill":"integers","params":["0","0"],"seed":2067533262,"operand":false,"lane_axis":0},{"name":"v","shape":[1],"dtype":"float32","seed":2068533265,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"put","args":{"a":{"input":0},"ind":{"input":1},"v":{"input":2},"inplace":false},"positional":3,"in_place":true}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":59}},"recipe":{"op":"put","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":2066533259,"explicit":[[2,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"put","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":2066533259,"lanes":1},"fingerprint":"f852819885302d2e","size":1},{"recipe":{"op":"put","dtype":"float32","mode":"composed","shape":[1],"seed":2066533259,"lanes":1},"fingerprint":"ac812db7be52ccbc","size":1}]}'

  put_along_axis-mismatch-73e8eac7:
    reason: "Under differentiation, put_along_axis's own result has +0 where an input is -0."
    backend: jax
    op: put_along_axis
    kind: mismatch
    cause: values
    grade: sign of zero
    message: "the function's own value in reverse mode: wrong in 1 of 1 results (element [0] is 0.0, not -0.0) in lane 0 at 1 element; needs inplace="
    needs: [inplace=]
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"put_along_axis","dtype":"float32","mode":"composed","inputs":[{"name":"arr","shape":[1],"dtype":"float32","seed":1849338364,"lane_axis":0},{"name":"indices","shape":[1],"dtype":"int32","fill":"integers","params":["0","0"],"seed":1850338367,"operand":false,"lane_axis":0},{"name":"values","shape":[1],"dtype":"float32","seed":1851338370,"edits":[[0,"-0.0"]],"lane_axis":0}],"calls":[{"function":"put_along_axis","args":{"arr":{"input":0},"indices":{"input":1},"values":{"input":2},"axis":0,"inplace":false},"positional":4,"in_place":true}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":64}},"recipe":{"op":"put_along_axis","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1849338364,"explicit":[[2,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"put_along_axis","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1849338364,"lanes":1},"fingerprint":"7f930baa33e32e27","size":1},{"recipe":{"op":"put_along_axis","dtype":"float32","mode":"composed","shape":[1],"seed":1849338364,"lanes":1},"fingerprint":"941b1c6098e2f159","size":1}]}'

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
