# Faults that are accepted for now. A run fails only for what is not here, or has grown beyond it.
# `harness accept RUN` updates this file, and keeps each `reason` and your comments.
format: 1
faults:
  abs-mismatch-7c99a974:
    reason: "The derivative of abs is NaN at a complex infinity, where it has a limit."
    backend: jax
    op: abs
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong in 1 of 1 results (element [0] is (nan+nanj), not (-0.5+0j)) at 1 element; needs infinity"
    needs: [infinity]
    where:
      - {dtypes: [complex], modes: [grad]}
    limits:
      - {dtypes: [complex], error: 0.0, relative_error: 0.0}
    replay: '{"case":{"op":"abs","dtype":"complex64","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"complex64","seed":1058711259,"edits":[[0,"(inf+0j)"]]}],"calls":[{"function":"abs","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":159}},"recipe":{"op":"abs","dtype":"complex64","mode":"grad","shape":[1],"values":"ones","seed":1058711259,"explicit":[[0,0,"(inf+0j)"]],"lanes":1},"extent":{"from_value":Infinity,"sign":"positive","error":0.0,"relative_error":0.0},"witnesses":[{"recipe":{"op":"abs","dtype":"complex64","mode":"grad","shape":[1],"values":"ones","seed":1058711259,"lanes":1},"fingerprint":"dbf4568e58d496bf","size":1},{"recipe":{"op":"abs","dtype":"complex64","mode":"grad","shape":[1],"seed":1058711259,"lanes":1},"fingerprint":"b18612fa4a55e21b","size":1}]}'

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

  at_subtract-mismatch-e7b311c5:
    reason: A strided update of an unevenly split array changes the wrong element.
    backend: jax
    op: at.subtract
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 3 results (element [1] is 3.0, not 2.0) at 3 elements; 2 and 4 pass; on a mesh of 2, with a split along axis 0"
    where:
      - {dtypes: [integer, complex, float32, float64, float16], modes: [sharded]}
    limits:
      - {dtypes: [float32], error: 2.7e+39, relative_error: 7.2e+38, size: 32}
      - {dtypes: [float64, complex128], size: 3}
      - {dtypes: [float16], error: 520000.0, relative_error: 240000.0, size: 3}
      - {dtypes: [int32], error: 34000000000.0, relative_error: 320000000.0, non_finite: false, size: 3}
      - {dtypes: [int8], error: 2000.0, relative_error: 16.0, non_finite: false, size: 3}
      - {dtypes: [int16], error: 520000.0, relative_error: 65000.0, non_finite: false, size: 3}
      - {dtypes: [int64], error: 1.5e+20, relative_error: 1.4e+18, non_finite: false, size: 3}
      - {dtypes: [uint32], error: 34000000000.0, relative_error: 450000000.0, non_finite: false, size: 3}
      - {dtypes: [uint8], error: 2000.0, relative_error: 480.0, non_finite: false, size: 3}
      - {dtypes: [uint16], error: 520000.0, relative_error: 200000.0, non_finite: false, size: 3}
      - {dtypes: [uint64], error: 1.5e+20, relative_error: 2300000000000.0, non_finite: false, size: 3}
      - {dtypes: [complex64], error: 3.8e+39, relative_error: 3.8e+42, size: 3}
    replay: '{"case":{"op":"at.subtract","dtype":"float32","mode":"sharded","inputs":[{"name":"a","shape":[3],"dtype":"float32","fill":"ramp","params":["3","1"]},{"name":"values","shape":[1],"dtype":"float32","fill":"ramp","params":["1","-1"],"seed":1000003}],"calls":[{"function":"at.subtract","args":{"a":{"input":0},"key":{"tuple":[{"slice":[null,null,-3]},{"ellipsis":null}]},"values":{"input":1}},"positional":3}],"sharding":{"mesh":[2],"inputs":[["p"],[""]],"how":"constrained"}},"recipe":{"op":"at.subtract","dtype":"float32","mode":"sharded","shape":[3],"picks":{"key":234515343618579001383283465805619608215},"values":"ramp","transform":2,"is_form":true},"extent":{"from_value":3.0,"to_value":1.0,"error":1.0,"relative_error":0.5,"non_finite":false,"size":3},"witnesses":[{"recipe":{"op":"at.subtract","dtype":"float32","mode":"sharded","shape":[3],"picks":{"key":234515343618579001383283465805619608215},"values":"ones","transform":2,"is_form":true},"fingerprint":"4e6224e926337f98","size":3}]}'

  correlate-mismatch-01405ce9:
    reason: "On a mesh of two axes, correlate spreads a NaN to results that do not depend on it."
    backend: jax
    op: correlate
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 2 of 3 results (element [1] is nan, not 2.0) at 4 elements; 3 and 5 pass; needs NaN; on a mesh of 2 by 2, with a split along axis 0, v split along axis 0"
    needs: [NaN]
    where:
      - {dtypes: [inexact], modes: [sharded]}
    limits:
      - {dtypes: [float32], error: 0.0, relative_error: 0.0, size: 1024}
      - {dtypes: [complex, float64, float16, bfloat16], error: 0.0, relative_error: 0.0, size: 4}
    replay: '{"case":{"op":"correlate","dtype":"float32","mode":"sharded","inputs":[{"name":"a","shape":[2],"dtype":"bool","seed":45419301},{"name":"v","shape":[4],"dtype":"float32","seed":46419304,"edits":[[3,"-nan"]]}],"calls":[{"function":"correlate","args":{"a":{"input":0},"v":{"input":1}},"positional":2}],"sharding":{"mesh":[2,2],"inputs":[["p"],["pq"]],"replica":1}},"recipe":{"op":"correlate","dtype":"float32","mode":"sharded","shape":[4],"picks":{"v":281730927222925396459986670745306440499},"values":"ones","seed":45419301,"explicit":[[1,3,"-nan"]],"is_form":true,"mesh":[2,2]},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":4},"witnesses":[{"recipe":{"op":"correlate","dtype":"float32","mode":"sharded","shape":[4],"picks":{"v":281730927222925396459986670745306440499},"values":"ones","seed":45419301,"is_form":true,"mesh":[2,2]},"fingerprint":"082c8cd7f1192727","size":4},{"recipe":{"op":"correlate","dtype":"float32","mode":"sharded","shape":[4],"picks":{"v":281730927222925396459986670745306440499},"seed":45419301,"is_form":true,"mesh":[2,2]},"fingerprint":"4d00e96de83a67c1","size":4}]}'

  correlate-mismatch-e0a06ded:
    reason: "On a mesh of two axes, correlate of a split array can be twice what it should."
    backend: jax
    op: correlate
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 3 of 3 results (element [0] is 8.0, not 4.0) at 6 elements; 5 and 7 pass; on a mesh of 2 by 2, with a split along axis 0"
    where:
      - {dtypes: [all], modes: [sharded], from_size: 6}
    limits:
      - {dtypes: [float32], from_value: 7.9e-31, error: 6.1e+38, relative_error: 8.0, size: 1000}
      - {dtypes: [float64], from_value: 3.5e-251, error: 1.5e+294, relative_error: 8.0, size: 1000}
      - {dtypes: [float16], from_value: 5.5e-05, error: 230000.0, relative_error: 9.1, size: 1000}
      - {dtypes: [bfloat16], from_value: 7.9e-31, error: 1.0e+38, relative_error: 8.1, size: 1000}
      - {dtypes: [int32], error: 1.5e+20, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [int8], error: 510000.0, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [int16], error: 34000000000.0, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [int64], error: 2.7e+39, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [uint32], error: 5.9e+20, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [uint8], error: 2100000.0, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [uint16], error: 140000000000.0, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [uint64], error: 1.1e+40, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [complex64], from_value: 1.0e-30, error: 4.9e+38, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [complex128], from_value: 4.6e-251, error: 2.2e+307, relative_error: 8.0, non_finite: false, size: 6}
      - {dtypes: [bool], error: 32.0, relative_error: 8.0, non_finite: false, size: 6}
    replay: '{"case":{"op":"correlate","dtype":"float32","mode":"sharded","inputs":[{"name":"a","shape":[6],"dtype":"float32","seed":1834341306},{"name":"v","shape":[4],"dtype":"float32","seed":1835341309}],"calls":[{"function":"correlate","args":{"a":{"input":0},"v":{"input":1}},"positional":2}],"sharding":{"mesh":[2,2],"inputs":[["p"],[""]],"results":1,"replica":2}},"recipe":{"op":"correlate","dtype":"float32","mode":"sharded","shape":[6],"picks":{"v":83171597661991333678915762543987891874},"values":"ones","seed":1834341306,"transform":3320551983938819925,"lanes":3,"is_form":true,"mesh":[2,2]},"extent":{"from_value":1.0,"to_value":1.0,"error":4.0,"relative_error":1.0,"non_finite":false,"size":6},"witnesses":[]}'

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
      - {dtypes: [floating], modes: [grad, composed], from_size: 5}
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

  hypot-mismatch-aa2798a2:
    reason: The second derivative of hypot is wrong where its operands are equal.
    backend: jax
    op: hypot
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "second derivative wrong in 1 of 1 results (element [0] is 0.0, not -0.06629133, 79.8 times the bound) at 1 element; as jvp of jvp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"hypot","dtype":"float32","mode":"composed","inputs":[{"name":"x1","shape":[1],"dtype":"float32","seed":1398113086},{"name":"x2","shape":[1],"dtype":"float32","seed":1399113089}],"calls":[{"function":"hypot","args":{"x1":{"input":0},"x2":{"input":1}},"positional":2}],"derivative":{"direction":"forward","inputs":[0,1],"seed":86},"stack":["jvp","jvp"]},"recipe":{"op":"hypot","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1398113086,"is_form":true,"stack":"forward over forward"},"extent":{"from_value":1.0,"to_value":1.0,"sign":"positive","error":0.06629133224487305,"relative_error":1.0,"non_finite":false},"witnesses":[]}'

  i0-mismatch-518bc0ad:
    reason: "The second derivative of i0 at 0 is 0, where it should be 0.5."
    backend: jax
    op: i0
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "second derivative wrong in 1 of 1 results (element [0] is 0.0, not -0.25, 566 times the bound) at 1 element; as jvp of jvp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"i0","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1592618288,"edits":[[0,"0.0"]]}],"calls":[{"function":"i0","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"forward","inputs":[0],"seed":88},"stack":["jvp","jvp"]},"recipe":{"op":"i0","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1592618288,"explicit":[[0,0,"0.0"]],"is_form":true,"stack":"forward over forward"},"extent":{"to_value":0.0,"sign":"positive","error":0.25,"relative_error":1.0,"non_finite":false},"witnesses":[{"recipe":{"op":"i0","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1592618288,"is_form":true,"stack":"forward over forward"},"fingerprint":"629af223f0cb1a03","size":1},{"recipe":{"op":"i0","dtype":"float32","mode":"composed","shape":[1],"seed":1592618288,"is_form":true,"stack":"forward over forward"},"fingerprint":"a4ec22095a3e4efe","size":1}]}'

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
      - {dtypes: [float16, bfloat16], modes: [grad, composed]}
    replay: '{"case":{"op":"insert","dtype":"float32","mode":"grad","inputs":[{"name":"arr","shape":[1],"dtype":"float32","seed":876121494,"edits":[[0,"-0.0"]]},{"name":"obj","shape":[1],"dtype":"int32","fill":"integers","params":["-1","1"],"seed":877121497,"operand":false},{"name":"values","shape":[1],"dtype":"float32","seed":878121500}],"calls":[{"function":"insert","args":{"arr":{"input":0},"obj":{"input":1},"values":{"input":2}},"positional":3}],"derivative":{"direction":"reverse","inputs":[0,2],"seed":94}},"recipe":{"op":"insert","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":876121494,"explicit":[[0,0,"-0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"insert","dtype":"float16","mode":"composed","shape":[1],"picks":{"obj":2,"values":2},"values":"ones","seed":970725194,"lanes":1,"is_form":true,"stack":"tangent of vmap"},"fingerprint":"79b0bdaef4bf5ffd","size":3},{"recipe":{"op":"insert","dtype":"float16","mode":"composed","shape":[1],"picks":{"obj":2,"values":2},"seed":970725194,"lanes":1,"is_form":true,"stack":"tangent of vmap"},"fingerprint":"f05742c540ec5e08","size":3}]}'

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

  kaiser-mismatch-200f23a8:
    reason: "With its result split, kaiser is NaN at both ends."
    backend: jax
    op: kaiser
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 2 of 4 results (element [0] is nan, not 0.7898483) at 4 elements; 3 and 5 pass; on a mesh of 4, with the result split"
    where:
      - {dtypes: [float32, float16, bfloat16, int32, int8, int16, uint32, uint8, uint16], modes: [sharded]}
    limits:
      - {dtypes: [float32, float16, bfloat16, int32, int8, int16, uint32, uint8, uint16], error: 0.0, relative_error: 0.0, size: 4}
    replay: '{"case":{"op":"kaiser","dtype":"float32","mode":"sharded","inputs":[{"name":"beta","shape":[],"dtype":"float32","seed":1724772491,"domain":[-100.0,100.0]}],"calls":[{"function":"kaiser","args":{"M":4,"beta":{"input":0}},"positional":2}],"extent":4,"sharding":{"mesh":[4],"inputs":[[]],"results":0,"replica":3}},"recipe":{"op":"kaiser","dtype":"float32","mode":"sharded","shape":[4],"values":"ones","seed":1724772491,"lanes":3,"is_form":true,"mesh":[4]},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":4},"witnesses":[]}'

  kaiser-mismatch-c8a6ee16:
    reason: "The second derivative of i0 at 0 is 0, where it should be 0.5."
    backend: jax
    op: kaiser
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "second derivative wrong along a random direction (0, not 0.03660858, 69.5 times the bound) from 2 elements; 1 passes; as vjp of vjp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"kaiser","dtype":"float32","mode":"composed","inputs":[{"name":"beta","shape":[],"dtype":"float32","seed":1677277171,"edits":[[0,"0.0"]],"domain":[-100.0,100.0]}],"calls":[{"function":"kaiser","args":{"M":2,"beta":{"input":0}},"positional":2}],"extent":2,"derivative":{"direction":"reverse","inputs":[0],"seed":71},"stack":["vjp","vjp"]},"recipe":{"op":"kaiser","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":1677277171,"explicit":[[0,0,"0.0"]],"is_form":true,"stack":"reverse over reverse"},"passes":1,"extent":{"from_value":Infinity,"to_value":0.0,"error":0.03660857677459717,"relative_error":1.0,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"kaiser","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":1677277171,"is_form":true,"stack":"reverse over reverse"},"fingerprint":"ec7f456396bd6326","size":2},{"recipe":{"op":"kaiser","dtype":"float32","mode":"composed","shape":[2],"seed":1677277171,"is_form":true,"stack":"reverse over reverse"},"fingerprint":"9f70d3bbb39e9157","size":2}]}'

  lax_bessel_i0e-mismatch-49f5b9b6:
    reason: "The derivative of bessel_i0e is a difference of two close numbers, and loses digits at large arguments."
    backend: jax
    op: lax.bessel_i0e
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative inaccurate along a random direction (1.950282e-08, not 1.94745e-08, 2.33 times the bound) at 1 element; as vjp of checkpoint"
    where:
      - {dtypes: [float32, float64, bfloat16], modes: [grad, composed]}
    limits:
      - {dtypes: [float64], from_value: 2.2e-18, error: 1.2e-22, relative_error: 8.0, non_finite: false, size: 1001}
    replay: '{"case":{"op":"lax.bessel_i0e","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1973709521,"edits":[[0,"10000.0"]]}],"calls":[{"function":"lax.bessel_i0e","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":21},"stack":["vjp","checkpoint"]},"recipe":{"op":"lax.bessel_i0e","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1973709521,"explicit":[[0,0,"10000.0"]],"is_form":true,"stack":"gradient of checkpoint"},"extent":{"from_value":10000.0,"to_value":10000.0,"error":2.8317676886266526e-11,"relative_error":0.0014540899105024829,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"lax.bessel_i0e","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1973709521,"is_form":true,"stack":"gradient of checkpoint"},"fingerprint":"6c935759b0dbfdf1","size":1},{"recipe":{"op":"lax.bessel_i0e","dtype":"float32","mode":"composed","shape":[1],"seed":1973709521,"is_form":true,"stack":"gradient of checkpoint"},"fingerprint":"8f8fdc7275f0c9a8","size":1}]}'

  lax_betainc-mismatch-03f78e0e:
    reason: "betainc takes a difference of large log-gammas, and loses digits for large parameters."
    backend: jax
    op: lax.betainc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is 0.06456596, not 0.06456123, 1.02 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap]}
    limits:
      - {dtypes: [float32], error: 0.00032, relative_error: 0.072, non_finite: false, size: 262145}
      - {dtypes: [float64], error: 3.0e-13, relative_error: 3.8e-11, non_finite: false, size: 4098}
    replay: '{"case":{"op":"lax.betainc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":940216938,"edits":[[0,"11.8258056640625"]],"domain":[0.01,100.0]},{"name":"b","shape":[1],"dtype":"float32","seed":941216941,"edits":[[0,"0.1176065132021904"]],"domain":[0.01,100.0]},{"name":"x","shape":[1],"dtype":"float32","seed":942216944,"edits":[[0,"0.954"]],"domain":[0.0,1.0]}],"calls":[{"function":"lax.betainc","args":{"a":{"input":0},"b":{"input":1},"x":{"input":2}},"positional":3}]},"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":940216938,"explicit":[[0,0,"11.8258056640625"],[1,0,"0.1176065132021904"],[2,0,"0.954"]],"transform":24037531955489424738,"lanes":3},"extent":{"from_value":11.8258056640625,"to_value":0.1176065132021904,"error":4.720250041709284e-06,"relative_error":7.311275788875604e-05,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":940216938,"transform":24037531955489424738,"lanes":3},"fingerprint":"a8f75a8019b09acb","size":1},{"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"seed":940216938,"transform":24037531955489424738,"lanes":3},"fingerprint":"666f95ecdbb45f6e","size":1}]}'

  lax_betainc-mismatch-03f78e0e-in-0-12:
    reason: "betainc takes a difference of large log-gammas, and loses digits for large parameters."
    backend: jax-0.12
    op: lax.betainc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is 0.0058138967, not 0.0058145374, 2.58 times the bound) at 1 element"
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap]}
    replay: '{"case":{"op":"lax.betainc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":2014890105,"edits":[[0,"2.64"]],"domain":[0.01,100.0]},{"name":"b","shape":[1],"dtype":"float32","seed":2015890108,"edits":[[0,"0.01"]],"domain":[0.01,100.0]},{"name":"x","shape":[1],"dtype":"float32","seed":2016890111,"edits":[[0,"0.8"]],"domain":[0.0,1.0]}],"calls":[{"function":"lax.betainc","args":{"a":{"input":0},"b":{"input":1},"x":{"input":2}},"positional":3}]},"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":2014890105,"explicit":[[0,0,"2.64"],[1,0,"0.01"],[2,0,"0.8"]],"transform":12814116138008124136,"lanes":3,"depth":2},"extent":{"from_value":2.640000104904175,"to_value":0.009999999776482582,"error":6.407722174849376e-07,"relative_error":0.00011020175300124692,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":2014890105,"transform":12814116138008124136,"lanes":3,"depth":2},"fingerprint":"a8f75a8019b09acb","size":1},{"recipe":{"op":"lax.betainc","dtype":"float32","mode":"eager","shape":[1],"seed":2014890105,"transform":12814116138008124136,"lanes":3,"depth":2},"fingerprint":"31edd551748dafe4","size":1}]}'

  lax_conv_general_dilated_patches-error-347248b1:
    reason: "conv_general_dilated_patches raises a ValueError if `precision` is a string."
    backend: jax
    op: lax.conv_general_dilated_patches
    kind: error
    cause: "ValueError: Precision argument must be one of:"
    message: "ValueError: Precision argument must be one of: - None, - a string in ['highest', 'float32', 'high', 'bfloat16_3x', 'tensorfloat32', 'default', 'bfloat16', 'fastest', None], - a lax.Precision value,... at 1 element; needs precision="
    needs: [precision=]
    where:
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
      - {dtypes: [int32], modes: [eager, jit, vmap]}
    replay: '{"case":{"op":"lax.conv_general_dilated_patches","dtype":"float32","mode":"eager","inputs":[{"name":"lhs","shape":[1,1,1],"dtype":"float32","seed":277191826,"domain":[-1e+308,1e+308]}],"calls":[{"function":"lax.conv_general_dilated_patches","args":{"lhs":{"input":0},"filter_shape":{"tuple":[1]},"strides":{"tuple":[2]},"padding":"SAME","precision":"highest"},"positional":4}]},"recipe":{"op":"lax.conv_general_dilated_patches","dtype":"float32","mode":"eager","shape":[1,1,1],"picks":{"precision":0},"values":"ones","seed":277191826,"transform":18954780503806106344,"lanes":3},"witnesses":[]}'

  lax_digamma-mismatch-5029e135:
    reason: The derivative of digamma is wrong at negative numbers.
    backend: jax
    op: lax.digamma
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (-0.0007136353, not 5.044596, 16.3 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [grad]}
    replay: '{"case":{"op":"lax.digamma","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1530824504,"edits":[[0,"-67.9"]]}],"calls":[{"function":"lax.digamma","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":4}},"recipe":{"op":"lax.digamma","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1530824504,"explicit":[[0,0,"-67.9"]],"lanes":3},"extent":{"from_value":67.9000015258789,"to_value":67.9000015258789,"error":5.045309844225161,"relative_error":1.0001414652903118,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"lax.digamma","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1530824504,"lanes":3},"fingerprint":"ac95b1f77f2266a1","size":1},{"recipe":{"op":"lax.digamma","dtype":"float32","mode":"grad","shape":[1],"seed":1530824504,"lanes":3},"fingerprint":"d1211b909af99f4e","size":1}]}'

  lax_dynamic_update_index_in_dim-mismatch-06bb7879:
    reason: "A dynamic update of a split axis is dropped if its start is out of range, where it should be clamped."
    backend: jax
    op: lax.dynamic_update_index_in_dim
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 2 results (element [0] is 1.0, not 2.0) at 2 elements; 1 and 3 pass; eagerly on a mesh of 2, with operand split along axis 0"
    where:
      - {dtypes: [numeric], modes: [sharded]}
    limits:
      - {dtypes: [float32], error: 2.7e+39, relative_error: 1.2e+54, size: 32}
      - {dtypes: [float64], relative_error: 2.2e+205, non_finite: false, size: 2}
      - {dtypes: [float16], error: 520000.0, relative_error: 620000000.0, non_finite: false, size: 2}
      - {dtypes: [bfloat16, complex64], error: 2.7e+39, relative_error: 1.2e+54, non_finite: false, size: 2}
      - {dtypes: [int32], error: 17000000000.0, relative_error: 1800000.0, non_finite: false, size: 2}
      - {dtypes: [int8], error: 1000.0, relative_error: 460.0, non_finite: false, size: 2}
      - {dtypes: [int16], error: 260000.0, relative_error: 200000.0, non_finite: false, size: 2}
      - {dtypes: [int64], error: 7.4e+19, relative_error: 29000000000.0, non_finite: false, size: 2}
      - {dtypes: [uint32], error: 34000000000.0, relative_error: 16.0, non_finite: false, size: 2}
      - {dtypes: [uint8], error: 2000.0, relative_error: 72.0, non_finite: false, size: 2}
      - {dtypes: [uint16], error: 520000.0, relative_error: 2000.0, non_finite: false, size: 2}
      - {dtypes: [uint64], error: 1.5e+20, relative_error: 2.5e+16, non_finite: false, size: 2}
      - {dtypes: [complex128], relative_error: 2.1e+205, non_finite: false, size: 2}
    replay: '{"case":{"op":"lax.dynamic_update_index_in_dim","dtype":"float32","mode":"sharded","inputs":[{"name":"operand","shape":[2],"dtype":"float32","seed":118471887},{"name":"update","shape":[],"dtype":"float32","seed":119471890,"edits":[[0,"2.0"]]},{"name":"index","shape":[],"dtype":"int32","fill":"integers","params":["-4","4"],"seed":120471893,"operand":false}],"calls":[{"function":"lax.dynamic_update_index_in_dim","args":{"operand":{"input":0},"update":{"input":1},"index":{"input":2},"axis":0},"positional":4}],"stack":["eager"],"sharding":{"mesh":[2],"inputs":[["p"],[],[]],"replica":3}},"recipe":{"op":"lax.dynamic_update_index_in_dim","dtype":"float32","mode":"sharded","shape":[2],"values":"ones","seed":118471887,"explicit":[[1,0,"2.0"]],"lanes":3,"is_form":true,"stack":"eagerly sharded"},"extent":{"from_value":2.0,"to_value":1.0,"error":1.0,"relative_error":0.5,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"lax.dynamic_update_index_in_dim","dtype":"float32","mode":"sharded","shape":[2],"values":"ones","seed":118471887,"lanes":3,"is_form":true,"stack":"eagerly sharded"},"fingerprint":"67c20717b2a93f8b","size":2}]}'

  lax_dynamic_update_slice_in_dim-mismatch-405fc477:
    reason: "A dynamic update of a split axis is dropped if its start is out of range, where it should be clamped."
    backend: jax
    op: lax.dynamic_update_slice_in_dim
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 4 results (element [3] is 1.0, not 2.0) at 4 elements; 3 and 5 pass; on a mesh of 2, with operand split along axis 0"
    where:
      - {dtypes: [numeric], modes: [sharded]}
    limits:
      - {dtypes: [float32], error: 2.7e+39, relative_error: 1.3e+50, size: 168}
      - {dtypes: [float64], relative_error: 1.7e+286, non_finite: false, size: 1000}
      - {dtypes: [float16], error: 520000.0, relative_error: 740000000.0, non_finite: false, size: 4}
      - {dtypes: [bfloat16], error: 2.7e+39, relative_error: 1.3e+50, non_finite: false, size: 4}
      - {dtypes: [int32], error: 17000000000.0, relative_error: 8600000000.0, non_finite: false, size: 4}
      - {dtypes: [int8], error: 1000.0, relative_error: 520.0, non_finite: false, size: 4}
      - {dtypes: [int16], error: 260000.0, relative_error: 150000.0, non_finite: false, size: 4}
      - {dtypes: [int64], error: 7.4e+19, relative_error: 3.7e+19, non_finite: false, size: 1000}
      - {dtypes: [uint32], error: 1500000000.0, relative_error: 910000.0, non_finite: false, size: 4}
      - {dtypes: [uint8], error: 890.0, relative_error: 340.0, non_finite: false, size: 4}
      - {dtypes: [uint16], error: 130000.0, relative_error: 9800.0, non_finite: false, size: 4}
      - {dtypes: [uint64], error: 1.4e+20, relative_error: 28000000000.0, non_finite: false, size: 1000}
      - {dtypes: [complex64], error: 2.7e+39, relative_error: 8.9e+49, non_finite: false, size: 4}
      - {dtypes: [complex128], non_finite: false, size: 1000}
    replay: '{"case":{"op":"lax.dynamic_update_slice_in_dim","dtype":"float32","mode":"sharded","inputs":[{"name":"operand","shape":[4],"dtype":"float32","seed":627649015},{"name":"update","shape":[1],"dtype":"float32","seed":628649018,"edits":[[0,"2.0"]]},{"name":"start_index","shape":[],"dtype":"uint8","fill":"integers","params":["0","6"],"seed":629649021,"operand":false}],"calls":[{"function":"lax.dynamic_update_slice_in_dim","args":{"operand":{"input":0},"update":{"input":1},"start_index":{"input":2},"axis":0},"positional":4}],"sharding":{"mesh":[2],"inputs":[["p"],[""],[]],"replica":3}},"recipe":{"op":"lax.dynamic_update_slice_in_dim","dtype":"float32","mode":"sharded","shape":[4],"picks":{"update":1,"start_index":3},"values":"ones","seed":627649015,"explicit":[[1,0,"2.0"]],"is_form":true},"extent":{"from_value":2.0,"to_value":1.0,"error":1.0,"relative_error":0.5,"non_finite":false,"size":4},"witnesses":[{"recipe":{"op":"lax.dynamic_update_slice_in_dim","dtype":"float32","mode":"sharded","shape":[4],"picks":{"update":1,"start_index":3},"values":"ones","seed":627649015,"is_form":true},"fingerprint":"8e10334920d57515","size":4}]}'

  lax_igammac-mismatch-3409caf2:
    reason: "The upper incomplete gamma function loses digits for a small `a`."
    backend: jax
    op: lax.igammac
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 6 results (element [5] is 0.0030270815, not 0.003028791, 15.6 times the bound) from 6 elements; 5 passes"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], to_value: 0.25, error: 1.8e-05, relative_error: 0.0071, non_finite: false, size: 263169}
      - {dtypes: [float64], to_value: 0.42, error: 2.0e-14, relative_error: 7.9e-12, non_finite: false, size: 1000}
    replay: '{"case":{"op":"lax.igammac","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[6],"dtype":"float32","fill":"magnitudes","params":["-30","30"],"seed":994242125,"domain":[0.01,100.0]},{"name":"x","shape":[6],"dtype":"float32","fill":"magnitudes","params":["-8","8"],"seed":995242128,"domain":[0.0,1000.0]}],"calls":[{"function":"lax.igammac","args":{"a":{"input":0},"x":{"input":1}},"positional":2}]},"recipe":{"op":"lax.igammac","dtype":"float32","mode":"eager","shape":[6],"values":"magnitudes","seed":994242125,"transform":33542871934065278104,"lanes":1},"passes":5,"extent":{"from_value":100.0,"to_value":0.009999999776482582,"error":1.7094853927766655e-06,"relative_error":0.0005644118088411936,"non_finite":false,"size":6},"witnesses":[{"recipe":{"op":"lax.igammac","dtype":"float32","mode":"eager","shape":[6],"values":"ones","seed":994242125,"transform":33542871934065278104,"lanes":1},"fingerprint":"330f1aedf758a627","size":6},{"recipe":{"op":"lax.igammac","dtype":"float32","mode":"eager","shape":[6],"seed":994242125,"transform":33542871934065278104,"lanes":1},"fingerprint":"1fdd0d7e7bb4fffb","size":6}]}'

  lax_lgamma-mismatch-afaed3f3:
    reason: float32 log-gamma loses digits at negative numbers where the result is small.
    backend: jax
    op: lax.lgamma
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is -0.11862767, not -0.11862505, 1.21 times the bound) at 1 element"
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"lax.lgamma","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":308190404,"edits":[[0,"-2.6097664833068848"]]}],"calls":[{"function":"lax.lgamma","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"lax.lgamma","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":308190404,"explicit":[[0,0,"-2.6097664833068848"]],"transform":1595410431259271668,"lanes":1,"depth":2},"extent":{"from_value":2.6097664833068848,"to_value":2.6097664833068848,"error":2.613322198974366e-06,"relative_error":2.2030103325931477e-05,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"lax.lgamma","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":308190404,"transform":1595410431259271668,"lanes":1,"depth":2},"fingerprint":"21913010ea1d01fb","size":1},{"recipe":{"op":"lax.lgamma","dtype":"float32","mode":"eager","shape":[1],"seed":308190404,"transform":1595410431259271668,"lanes":1,"depth":2},"fingerprint":"3e80c655bb99e6cd","size":1}]}'

  lax_linalg_cholesky_update-mismatch-cf955717:
    reason: "Setting one row of an unevenly split matrix changes other rows, which spoils cholesky_update."
    backend: jax
    op: lax.linalg.cholesky_update
    kind: mismatch
    cause: values
    grade: wrong
    message: 'lax.linalg.cholesky_update(float32 of shape (3, 3), float32 [1.0, 1.0, 1.0]) gave a result that breaks "The result is upper triangular, and the factor of the old matrix plus the vector''s outer product" (92,275 times the allowed error), from 9 elements; 4 passes; only under sharded; on a mesh of 2, with r split along axis 0, w split along axis 0'
    where:
      - {dtypes: [float32, float64], modes: [sharded], from_size: 5}
    limits:
      - {dtypes: [float32], error: 950000.0, relative_error: 950000.0, non_finite: false, size: 121}
      - {dtypes: [float64], error: 510000000000000.0, relative_error: 510000000000000.0, non_finite: false, size: 121}
    replay: '{"case":{"op":"lax.linalg.cholesky_update","dtype":"float32","mode":"sharded","inputs":[{"name":"r","shape":[3,3],"dtype":"float32","seed":1707165046,"domain":[-1000000000000000.0,1000000000000000.0],"structure":"lax_linalg/tame.py:dominant_upper"},{"name":"w","shape":[3],"dtype":"float32","seed":1708165049,"domain":[-4.0,4.0]}],"calls":[{"function":"lax.linalg.cholesky_update","args":{"r":{"input":0},"w":{"input":1}},"positional":2}],"sharding":{"mesh":[2],"inputs":[["p",""],["p"]],"how":"constrained","results":-1,"replica":2}},"recipe":{"op":"lax.linalg.cholesky_update","dtype":"float32","mode":"sharded","shape":[3,3],"values":"ones","seed":1707165046,"transform":7783327845574876505,"is_form":true},"passes":4,"extent":{"from_value":2.0,"to_value":0.1666666716337204,"error":92275.16627563065,"relative_error":92275.16627563065,"non_finite":false,"size":9},"witnesses":[]}'

  lax_linalg_lu-mismatch-7fdc2af7:
    reason: The derivative of lu is NaN if the last pivot is 0.
    backend: jax
    op: lax.linalg.lu
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (nan, not -0.02440675, nan times the bound) at 1 element"
    where:
      - {dtypes: [complex, float32, float64], modes: [grad]}
    replay: '{"case":{"op":"lax.linalg.lu","dtype":"float32","mode":"grad","inputs":[{"name":"a","shape":[1,1],"dtype":"float32","seed":556345826,"edits":[[0,"0.0"]],"domain":[-1e+308,1e+308]}],"calls":[{"function":"lax.linalg.lu","args":{"a":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":26}},"recipe":{"op":"lax.linalg.lu","dtype":"float32","mode":"grad","shape":[1,1],"values":"ones","seed":556345826,"explicit":[[0,0,"0.0"]],"lanes":4},"extent":{"from_value":Infinity,"to_value":0.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"lax.linalg.lu","dtype":"float32","mode":"grad","shape":[1,1],"values":"ones","seed":556345826,"lanes":4},"fingerprint":"19e8c4bd5d049ae3","size":1},{"recipe":{"op":"lax.linalg.lu","dtype":"float32","mode":"grad","shape":[1,1],"seed":556345826,"lanes":4},"fingerprint":"dca701cc715f2c79","size":1}]}'

  lax_mulhi-error-e880881e:
    reason: mulhi does not compile for a mesh.
    backend: jax
    op: lax.mulhi
    kind: error
    cause: "JaxRuntimeError: INTERNAL: Unable to convert MHLO to StableHLO"
    message: "JaxRuntimeError: INTERNAL: Unable to convert MHLO to StableHLO at 1 element; on a mesh of 2, with the result split"
    where:
      - {dtypes: [integer], modes: [sharded]}
    replay: '{"case":{"op":"lax.mulhi","dtype":"int32","mode":"sharded","inputs":[{"name":"x","shape":[1],"dtype":"int32","seed":467023125},{"name":"y","shape":[1],"dtype":"int32","seed":468023128}],"calls":[{"function":"lax.mulhi","args":{"x":{"input":0},"y":{"input":1}},"positional":2}],"sharding":{"mesh":[2],"inputs":[[""],[""]],"results":0,"replica":1}},"recipe":{"op":"lax.mulhi","dtype":"int32","mode":"sharded","shape":[1],"values":"ones","seed":467023125,"is_form":true},"witnesses":[]}'

  lax_scatter-crash-dada388a:
    reason: The partitioner aborts on a scatter whose indices and updates are unevenly split.
    backend: jax
    op: lax.scatter
    kind: crash
    cause: SIGABRT
    message: "SIGABRT at 3 elements; on a mesh of 2, with updates split along axis 0, scatter_indices split along axis 0"
    where:
      - {dtypes: [all], modes: [sharded]}
    replay: '{"case":{"op":"lax.scatter","dtype":"float32","mode":"sharded","inputs":[{"name":"operand","shape":[1,1,1],"dtype":"float32","seed":1350350617},{"name":"updates","shape":[3,1,1],"dtype":"float32","seed":1351350620},{"name":"scatter_indices","shape":[3,1],"dtype":"uint32","fill":"integers","params":["0","2"],"seed":1352350623,"edits":[[0,"2"],[2,"0"]],"operand":false}],"calls":[{"function":"lax.scatter","args":{"operand":{"input":0},"scatter_indices":{"input":2},"updates":{"input":1},"dimension_numbers":{"record":["lax.ScatterDimensionNumbers",[["update_window_dims",{"tuple":[1,2]}],["inserted_window_dims",{"tuple":[0]}],["scatter_dims_to_operand_dims",{"tuple":[0]}]]]}},"positional":4}],"sharding":{"mesh":[2],"inputs":[["","",""],["p","",""],["p",""]],"how":"constrained","replica":1}},"recipe":{"op":"lax.scatter","dtype":"float32","mode":"sharded","shape":[1,1,1],"picks":{"scatter_indices":38212505286567032750331232391108891569,"updates":190610316866842046286001941327398619123},"values":"ones","seed":1350350617,"transform":2,"is_form":true},"witnesses":[]}'

  lax_scatter_max-crash-7cae0537:
    reason: The partitioner aborts on a scatter whose indices and updates are unevenly split.
    backend: jax
    op: lax.scatter_max
    kind: crash
    cause: SIGABRT
    message: "SIGABRT at 5 elements; on a mesh of 2, with updates split along axis 0, scatter_indices split along axis 0"
    where:
      - {dtypes: [real], modes: [sharded], from_size: 5}
    replay: '{"case":{"op":"lax.scatter_max","dtype":"float32","mode":"sharded","inputs":[{"name":"operand","shape":[1],"dtype":"float32","seed":2001910896},{"name":"updates","shape":[5,1],"dtype":"float32","seed":2002910899},{"name":"scatter_indices","shape":[5,1],"dtype":"uint32","fill":"integers","params":["0","1"],"seed":2003910902,"edits":[[0,"1"],[4,"0"]],"operand":false}],"calls":[{"function":"lax.scatter_max","args":{"operand":{"input":0},"scatter_indices":{"input":2},"updates":{"input":1},"dimension_numbers":{"record":["lax.ScatterDimensionNumbers",[["update_window_dims",{"tuple":[1]}],["inserted_window_dims",{"tuple":[]}],["scatter_dims_to_operand_dims",{"tuple":[0]}]]]}},"positional":4}],"sharding":{"mesh":[2],"inputs":[[""],["p",""],["p",""]],"how":"constrained"}},"recipe":{"op":"lax.scatter_max","dtype":"float32","mode":"sharded","shape":[1],"picks":{"scatter_indices":125565320460779226962526011348459544710,"updates":48666608113640057974193979272523363746,"dimension_numbers":15451972212087078089661861839640139718},"values":"ones","seed":2001910896,"transform":2,"lanes":3,"is_form":true},"witnesses":[]}'

  lax_scatter_min-crash-5ac316ef:
    reason: The partitioner aborts on a scatter whose indices and updates are unevenly split.
    backend: jax
    op: lax.scatter_min
    kind: crash
    cause: SIGABRT
    message: "SIGABRT at 5 elements; on a mesh of 2, with updates split along axis 0, scatter_indices split along axis 0"
    where:
      - {dtypes: [real], modes: [sharded], from_size: 5}
    replay: '{"case":{"op":"lax.scatter_min","dtype":"float32","mode":"sharded","inputs":[{"name":"operand","shape":[1],"dtype":"float32","seed":1635288648},{"name":"updates","shape":[5],"dtype":"float32","seed":1636288651},{"name":"scatter_indices","shape":[5,1],"dtype":"uint8","fill":"integers","params":["0","255"],"seed":1637288654,"edits":[[0,"255"],[4,"0"]],"operand":false}],"calls":[{"function":"lax.scatter_min","args":{"operand":{"input":0},"scatter_indices":{"input":2},"updates":{"input":1},"dimension_numbers":{"record":["lax.ScatterDimensionNumbers",[["update_window_dims",{"tuple":[]}],["inserted_window_dims",{"tuple":[0]}],["scatter_dims_to_operand_dims",{"tuple":[0]}]]]}},"positional":4}],"sharding":{"mesh":[2],"inputs":[[""],["p"],["p",""]],"how":"constrained"}},"recipe":{"op":"lax.scatter_min","dtype":"float32","mode":"sharded","shape":[1],"picks":{"scatter_indices":248105360968021437112817920237733732393,"updates":111927186827579290712891030322122304812},"values":"ones","seed":1635288648,"transform":2,"lanes":3,"is_form":true},"witnesses":[]}'

  lax_while_loop-mismatch-b04981cc:
    reason: "A dynamic update of a split axis is dropped if its start is out of range, where it should be clamped."
    backend: jax
    op: lax.while_loop
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 2 results in result 0 (element [1] is 3.0, not 2.0) at 2 elements; 1 and 3 pass; on a mesh of 2, with carry0 split along axis 0, carry1 split along axis 0, body_fun_term split along axis 0"
    where:
      - {dtypes: [numeric], modes: [sharded]}
    limits:
      - {dtypes: [float32, bfloat16], error: 2.7e+39, relative_error: 4.9e+57, size: 2}
      - {dtypes: [float64, complex128], size: 2}
      - {dtypes: [float16], error: 520000.0, relative_error: 26000000.0, size: 2}
      - {dtypes: [int32], error: 17000000000.0, relative_error: 8600000000.0, non_finite: false, size: 2}
      - {dtypes: [int8], error: 1600.0, relative_error: 510.0, non_finite: false, size: 2}
      - {dtypes: [int16], error: 390000.0, relative_error: 130000.0, non_finite: false, size: 2}
      - {dtypes: [int64], error: 7.4e+19, relative_error: 3.7e+19, non_finite: false, size: 2}
      - {dtypes: [uint32], error: 25000000000.0, relative_error: 230000000.0, non_finite: false, size: 2}
      - {dtypes: [uint8], error: 1900.0, relative_error: 950.0, non_finite: false, size: 2}
      - {dtypes: [uint16], error: 340000.0, relative_error: 6600.0, non_finite: false, size: 2}
      - {dtypes: [uint64], error: 4.9e+18, relative_error: 5100000000000.0, non_finite: false, size: 2}
      - {dtypes: [complex64], error: 2.7e+39, relative_error: 2.7e+58, size: 2}
    replay: '{"case":{"op":"lax.while_loop","dtype":"float32","mode":"sharded","inputs":[{"name":"carry0","shape":[2],"dtype":"float32","seed":581382517},{"name":"carry1","shape":[2],"dtype":"float32","seed":582382520},{"name":"counter","shape":[],"dtype":"int32","edits":[[0,"0"]],"operand":false,"static":true},{"name":"body_fun_term","shape":[2],"dtype":"float32","seed":584382526}],"calls":[{"function":"lax.while_loop","args":{"cond_fun":{"body":[["given"],{"call":["less",[{"call":["getitem",[{"parameter":"given"},1]]},4]]}]},"body_fun":{"body":[["given"],{"tuple":[{"call":["add",[{"call":["roll",[{"call":["lax.dynamic_update_index_in_dim",[{"call":["getitem",[{"parameter":"given"},0]]},{"call":["lax.dynamic_index_in_dim",[{"input":3},{"call":["getitem",[{"parameter":"given"},1]]},0,false]]},{"call":["getitem",[{"parameter":"given"},1]]},0]]},{"call":["getitem",[{"parameter":"given"},1]]},-1]]},{"input":3}]]},{"call":["add",[{"call":["getitem",[{"parameter":"given"},1]]},2]]},{"call":["where",[{"call":["equal",[{"call":["remainder",[{"call":["getitem",[{"parameter":"given"},1]]},3]]},1]]},{"input":3},{"call":["getitem",[{"parameter":"given"},2]]}]]}]}]},"init_val":{"tuple":[{"input":0},{"input":2},{"input":1}]}},"positional":3}],"sharding":{"mesh":[2],"inputs":[["p"],["p"],null,["p"]],"replica":1}},"recipe":{"op":"lax.while_loop","dtype":"float32","mode":"sharded","shape":[2],"picks":{"body_fun":114665181340044204943438182273022000694,"init_val":2},"values":"ones","seed":581382517,"is_form":true},"extent":{"from_value":1.0,"to_value":1.0,"error":1.0,"relative_error":0.5,"non_finite":false,"size":2},"witnesses":[]}'

  ldexp-mismatch-1db815bd:
    reason: "On a mesh, ldexp of a subnormal is neither right nor that of zero."
    backend: jax
    op: ldexp
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 8 results (element [0, 3] is -2.0769187e+34, not -8.889212e+36, 1.4e+07 ULPs off where 1 are allowed) at 8 elements; 6 and 10 pass; on a mesh of 2, with x1 split along axis 1, x2 split along axis 0"
    where:
      - {dtypes: [float32, float64, bfloat16], modes: [sharded]}
    replay: '{"case":{"op":"ldexp","dtype":"float32","mode":"sharded","inputs":[{"name":"x1","shape":[2,4],"dtype":"float32","seed":1486655912,"edits":[[3,"-3e-43"]]},{"name":"x2","shape":[2,4],"dtype":"int32","fill":"integers","params":["-280","280"],"seed":1487655915,"edits":[[0,"280"],[7,"-280"]],"operand":false}],"calls":[{"function":"ldexp","args":{"x1":{"input":0},"x2":{"input":1}},"positional":2}],"sharding":{"mesh":[2],"inputs":[["","p"],["p",""]],"results":0}},"recipe":{"op":"ldexp","dtype":"float32","mode":"sharded","shape":[2,4],"values":"ones","seed":1486655912,"explicit":[[0,3,"-3e-43"]],"transform":13565536480368953598,"lanes":3,"is_form":true},"extent":{"from_value":2.9987787136551085e-43,"to_value":2.9987787136551085e-43,"sign":"negative","error":8.868443034377486e+36,"relative_error":0.9976635514018691,"non_finite":false},"witnesses":[{"recipe":{"op":"ldexp","dtype":"float32","mode":"sharded","shape":[2,4],"values":"ones","seed":1486655912,"transform":13565536480368953598,"lanes":3,"is_form":true},"fingerprint":"4d2368e37f9f559b","size":8},{"recipe":{"op":"ldexp","dtype":"float32","mode":"sharded","shape":[2,4],"seed":1486655912,"transform":13565536480368953598,"lanes":3,"is_form":true},"fingerprint":"6e8b2c1913872ed6","size":8}]}'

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

  nn_gelu-mismatch-5dfdbf5e:
    reason: "The derivative of gelu is rounding noise far below 0, such as 0.001 at -50, where it should be 0."
    backend: jax
    op: nn.gelu
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "forward-mode derivative wrong in 1 of 1 results (element [0] is 0.0012431908, not 0.0, 1.6e+33 times the bound) in lane 0 at 2 elements; as vmap of jvp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    limits:
      - {dtypes: [float32], from_value: 0.72, error: 4.5e+22, relative_error: 0.0, non_finite: false, size: 6}
      - {dtypes: [float64], from_value: 0.66, error: 2.3e+201, relative_error: 0.0, non_finite: false, size: 6}
    replay: '{"case":{"op":"nn.gelu","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":32205588,"edits":[[0,"-90.0"]],"lanes":2}],"calls":[{"function":"nn.gelu","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"forward","inputs":[0],"seed":88},"stack":["vmap","jvp"]},"recipe":{"op":"nn.gelu","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":32205588,"explicit":[[0,0,"-90.0"]],"is_form":true,"stack":"forward Jacobian"},"extent":{"from_value":90.0,"to_value":90.0,"error":0.0012431908398866653,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"nn.gelu","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":32205588,"is_form":true,"stack":"forward Jacobian"},"fingerprint":"f0ef59eae4700cc6","size":2},{"recipe":{"op":"nn.gelu","dtype":"float32","mode":"composed","shape":[1],"seed":32205588,"is_form":true,"stack":"forward Jacobian"},"fingerprint":"f2e2c91ff5886131","size":2}]}'

  nn_log1mexp-mismatch-8d7e2270:
    reason: "float64 log1mexp relies on log1p, which is inaccurate near -0.41."
    backend: jax
    op: nn.log1mexp
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is -0.5218354429087136, not -0.5218354429087223, 1.8 times the bound) at 1 element; not minimised, as scipy.special.boxcox1p shows the same fault"
    where:
      - {dtypes: [float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float64], from_value: 1.8e-71, to_value: 1000.0, error: 1.1e-13, relative_error: 2.1e-13, non_finite: false, size: 1001}
    replay: '{"case":{"op":"nn.log1mexp","dtype":"float64","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float64","seed":1479701302,"edits":[[0,"0.9"]]}],"calls":[{"function":"nn.log1mexp","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"nn.log1mexp","dtype":"float64","mode":"eager","shape":[1],"values":"ones","seed":1479701302,"explicit":[[0,0,"0.9"]],"transform":33234998810290200741,"lanes":3},"extent":{"from_value":0.9,"to_value":0.9,"error":8.659739592076221e-15,"relative_error":1.6594770841563848e-14,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"nn.log1mexp","dtype":"float64","mode":"eager","shape":[1],"values":"ones","seed":1479701302,"transform":33234998810290200741,"lanes":3},"fingerprint":"488d4df37ef6d4ae","size":1},{"recipe":{"op":"nn.log1mexp","dtype":"float64","mode":"eager","shape":[1],"seed":1479701302,"transform":33234998810290200741,"lanes":3},"fingerprint":"d37ccebc7575d583","size":1}]}'

  nn_squareplus-mismatch-0b1c64fe:
    reason: "squareplus squares its input, and is infinite where that overflows."
    backend: jax
    op: nn.squareplus
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 3.3333333e-20, 4.76e+25 times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 30000000000.0, error: 0.0, relative_error: 0.0, size: 1048577}
      - {dtypes: [float64], from_value: 6.5e+150, error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [float16], from_value: 16.0, error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [bfloat16], from_value: 30000000000.0, error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"nn.squareplus","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":58657640,"edits":[[0,"-3e+19"]]}],"calls":[{"function":"nn.squareplus","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":58657640,"explicit":[[0,0,"-3e+19"]],"transform":11788468093138218836,"lanes":1},"extent":{"from_value":3.000000104103097e+19,"to_value":3.000000104103097e+19,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":58657640,"transform":11788468093138218836,"lanes":1},"fingerprint":"c054f633f3bb9d25","size":1},{"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1],"seed":58657640,"transform":11788468093138218836,"lanes":1},"fingerprint":"b625562926f4c5d0","size":1}]}'

  nn_squareplus-mismatch-0b1c64fe-in-0-12:
    reason: "squareplus adds before it halves, and is infinite for the largest numbers."
    backend: jax-0.12
    op: nn.squareplus
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 2e+38, 4.2e+05 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float16, bfloat16], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"nn.squareplus","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","edits":[[0,"2e+38"]]}],"calls":[{"function":"nn.squareplus","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1],"values":"ones","explicit":[[0,0,"2e+38"]]},"extent":{"from_value":1.9999999360571385e+38,"to_value":1.9999999360571385e+38,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1],"values":"ones"},"fingerprint":"c054f633f3bb9d25","size":1},{"recipe":{"op":"nn.squareplus","dtype":"float32","mode":"eager","shape":[1]},"fingerprint":"ad701152fe52475c","size":1}]}'

  ops_segment_max-error-4ecbd0fd:
    reason: "segment_max with a `bucket_size` raises a ValueError for empty data."
    backend: jax
    op: ops.segment_max
    kind: error
    cause: "ValueError: zero-size array to reduction operation max which has no identity"
    message: "ValueError: zero-size array to reduction operation max which has no identity at 0 elements; needs bucket_size= and empty array"
    needs: [bucket_size=, empty array]
    where:
      - {dtypes: [integer], modes: [eager, jit, vmap]}
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"ops.segment_max","dtype":"float32","mode":"eager","inputs":[{"name":"data","shape":[0],"dtype":"float32","seed":1338058870},{"name":"segment_ids","shape":[0],"dtype":"int32","fill":"integers","params":["0","1"],"seed":1339058873,"operand":false}],"calls":[{"function":"ops.segment_max","args":{"data":{"input":0},"segment_ids":{"input":1},"num_segments":2,"bucket_size":1},"positional":3}]},"recipe":{"op":"ops.segment_max","dtype":"float32","mode":"eager","shape":[0],"picks":{"bucket_size":0},"values":"ones","seed":1338058870,"transform":5130492602135750054},"witnesses":[]}'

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

  random_rayleigh-mismatch-6cb7b1a9:
    reason: "rayleigh takes the logarithm of a uniform draw that can be 0, and then draws infinity."
    backend: jax
    op: random.rayleigh
    kind: mismatch
    cause: values
    grade: wrong
    message: 'wrong result, which breaks "The draws are independent, and follow Rayleigh''s distribution" from 156 elements; 155 passes; needs dtype= and shape='
    needs: [dtype=, large size, shape=]
    where:
      - {dtypes: [bfloat16], modes: [eager, jit, vmap], from_size: 156}
      - {dtypes: [float32], modes: [eager, jit, vmap], from_size: 456526}
    limits:
      - {dtypes: [bfloat16], error: 0.0, relative_error: 0.0, size: 1048584}
    replay: '{"case":{"op":"random.rayleigh","dtype":"bfloat16","mode":"eager","inputs":[{"name":"key","shape":[2],"dtype":"uint32","fill":"integers","params":["0","4294967295"],"seed":1602312288,"operand":false},{"name":"scale","shape":[],"dtype":"bfloat16","edits":[[0,"6.0"]],"operand":false}],"calls":[{"function":"random.rayleigh","args":{"key":{"input":0},"scale":{"input":1},"shape":{"tuple":[156]},"dtype":{"dtype":"bfloat16"}},"positional":2}],"extent":156},"recipe":{"op":"random.rayleigh","dtype":"bfloat16","mode":"eager","shape":[156],"values":"ones","seed":1602312288,"transform":820797750093289079,"lanes":1},"passes":155,"extent":{"from_value":Infinity,"to_value":0.0,"error":0.0,"relative_error":0.0,"size":156},"witnesses":[]}'

  scipy_special_bessel_jn-mismatch-4f705017:
    reason: "float32 bessel_jn is NaN or wrong at ordinary arguments, such as 1."
    backend: jax
    op: scipy.special.bessel_jn
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 2 of 2 results (element [0, 0] is nan, not 0.7651977) at 1 element; needs v="
    needs: [v=]
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], error: 3.7, relative_error: 8.0, size: 263169}
    replay: '{"case":{"op":"scipy.special.bessel_jn","dtype":"float32","mode":"eager","inputs":[{"name":"z","shape":[1],"dtype":"float32","seed":2141229015,"domain":[0.1,16.0]}],"calls":[{"function":"scipy.special.bessel_jn","args":{"z":{"input":0},"v":1},"positional":1}]},"recipe":{"op":"scipy.special.bessel_jn","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":2141229015,"transform":23580095636150509724},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[]}'

  scipy_special_bessel_jn-mismatch-d88765c7:
    reason: "The float32 derivative of bessel_jn is wrong at ordinary arguments, such as 5."
    backend: jax
    op: scipy.special.bessel_jn
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "the reverse-mode derivative of scipy.special.bessel_jn(float32 [5.0], v=1) gave -0.2088387 along a random direction, expected -0.00252408; needs v="
    needs: [v=]
    where:
      - {dtypes: [float32], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.bessel_jn","dtype":"float32","mode":"grad","inputs":[{"name":"z","shape":[1],"dtype":"float32","seed":489541987,"edits":[[0,"5.0"]],"domain":[0.1,16.0]}],"calls":[{"function":"scipy.special.bessel_jn","args":{"z":{"input":0},"v":1},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":87}},"recipe":{"op":"scipy.special.bessel_jn","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":489541987,"explicit":[[0,0,"5.0"]],"is_form":true},"extent":{"from_value":5.0,"to_value":5.0,"error":0.20631465433929203,"relative_error":81.73854505060872,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.bessel_jn","dtype":"float32","mode":"grad","shape":[1],"seed":489541987,"is_form":true},"fingerprint":"f86714d3068a0e5e","size":1}]}'

  scipy_special_beta-mismatch-8497cd79:
    reason: "beta can be NaN or wrong if an argument is negative, as in beta(1, -1)."
    backend: jax
    op: scipy.special.beta
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not -1.0) at 1 element"
    where:
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [bfloat16], error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.beta","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":710490898,"domain":[-100.0,100.0]},{"name":"b","shape":[1],"dtype":"float32","seed":711490901,"edits":[[0,"-1.0"]],"domain":[-100.0,100.0]}],"calls":[{"function":"scipy.special.beta","args":{"a":{"input":0},"b":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":710490898,"explicit":[[1,0,"-1.0"]],"transform":21748641634427753153,"lanes":3},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":913126929,"transform":5385036738272876422},"fingerprint":"d060f49da1412994","size":1},{"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"eager","shape":[1],"seed":913126929,"transform":5385036738272876422},"fingerprint":"a57f081b7e65ff11","size":1}]}'

  scipy_special_beta-mismatch-a90a35ea:
    reason: The derivative of beta can be NaN if an argument is negative.
    backend: jax
    op: scipy.special.beta
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (nan, not 0.001128766, nan times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64, float16], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.beta","dtype":"float32","mode":"grad","inputs":[{"name":"a","shape":[1],"dtype":"float32","seed":1463336936,"edits":[[0,"-4.65"]],"domain":[-100.0,100.0]},{"name":"b","shape":[1],"dtype":"float32","seed":1464336939,"domain":[-100.0,100.0]}],"calls":[{"function":"scipy.special.beta","args":{"a":{"input":0},"b":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":36}},"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1463336936,"explicit":[[0,0,"-4.65"]],"lanes":5},"extent":{"from_value":4.650000095367432,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1463336936,"lanes":5},"fingerprint":"d060f49da1412994","size":1},{"recipe":{"op":"scipy.special.beta","dtype":"float32","mode":"grad","shape":[1],"seed":1463336936,"lanes":5},"fingerprint":"5a55818f91cec760","size":1}]}'

  scipy_special_betainc-mismatch-04debdcd:
    reason: "betainc takes a difference of large log-gammas, and loses digits for large parameters."
    backend: jax
    op: scipy.special.betainc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 446 results (element [238] is 0.07749802, not 0.077494495, 1.22 times the bound) from 446 elements; 445 passes"
    needs: [large size]
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap], from_size: 111}
      - {dtypes: [float64], modes: [eager, jit, vmap], from_size: 263}
    limits:
      - {dtypes: [float32], error: 0.0006, relative_error: 0.046, non_finite: false, size: 263169}
      - {dtypes: [float64], error: 3.0e-13, relative_error: 6.8e-11, non_finite: false, size: 7136}
    replay: '{"case":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[446],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":771449386,"domain":[0.01,100.0]},{"name":"b","shape":[446],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":772449389,"domain":[0.01,100.0]},{"name":"x","shape":[446],"dtype":"float32","fill":"uniform","params":["-4.0","4.0"],"seed":773449392,"domain":[0.0,1.0]}],"calls":[{"function":"scipy.special.betainc","args":{"a":{"input":0},"b":{"input":1},"x":{"input":2}},"positional":3}]},"recipe":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","shape":[446],"seed":771449386,"transform":3896192458125552950,"lanes":1},"passes":445,"extent":{"from_value":1.0,"to_value":0.004238402936607599,"error":3.5250365061911815e-06,"relative_error":4.54875738604784e-05,"non_finite":false,"size":446},"witnesses":[{"recipe":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","shape":[446],"values":"ones","seed":771449386,"transform":3896192458125552950,"lanes":1},"fingerprint":"5ce72a6bb0124ef5","size":446}]}'

  scipy_special_betainc-mismatch-04debdcd-in-0-12:
    reason: "betainc takes a difference of large log-gammas, and loses digits for large parameters."
    backend: jax-0.12
    op: scipy.special.betainc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 30,385 results (element [30384] is 0.016248882, not 0.016249534, 1.04 times the bound) from 30,385 elements; 30,384 passes"
    needs: [large size]
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap], from_size: 7596}
      - {dtypes: [float64], modes: [eager, jit, vmap], from_size: 10842}
    limits:
      - {dtypes: [float32], error: 0.0002, relative_error: 0.042, non_finite: false, size: 65537}
    replay: '{"case":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[30385],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":359046960,"domain":[0.01,100.0]},{"name":"b","shape":[30385],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":360046963,"domain":[0.01,100.0]},{"name":"x","shape":[30385],"dtype":"float32","fill":"uniform","params":["0.0","1.0"],"seed":361046966,"domain":[0.0,1.0]}],"calls":[{"function":"scipy.special.betainc","args":{"a":{"input":0},"b":{"input":1},"x":{"input":2}},"positional":3}]},"recipe":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","shape":[30385],"seed":359046960,"transform":17382055746054196921,"lanes":5,"depth":2},"passes":30384,"extent":{"from_value":0.999988853931427,"to_value":1.5189741134236101e-05,"error":6.517101459636854e-07,"relative_error":4.010639104688222e-05,"non_finite":false,"size":30385},"witnesses":[{"recipe":{"op":"scipy.special.betainc","dtype":"float32","mode":"eager","shape":[30385],"values":"ones","seed":359046960,"transform":17382055746054196921,"lanes":5,"depth":2},"fingerprint":"d42c71feb5698df7","size":30385}]}'

  scipy_special_betaln-mismatch-aef1e5ca:
    reason: The second derivative of betaln is wrong where its arguments are equal.
    backend: jax
    op: scipy.special.betaln
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "second derivative inaccurate along a random direction (-0.0007073815, not 0.001260281, 7.94 times the bound) in lane 0 at 1 element; as vmap of jvp of vjp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"scipy.special.betaln","dtype":"float32","mode":"composed","inputs":[{"name":"a","shape":[1],"dtype":"float32","edits":[[0,"2.0"]],"domain":[0.001,10000.0]},{"name":"b","shape":[1],"dtype":"float32","seed":1000003,"edits":[[0,"2.0"]],"domain":[0.001,10000.0]}],"calls":[{"function":"scipy.special.betaln","args":{"a":{"input":0},"b":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1]},"stack":["vmap","jvp","vjp"]},"recipe":{"op":"scipy.special.betaln","dtype":"float32","mode":"composed","shape":[1],"values":"ones","explicit":[[0,0,"2.0"],[1,0,"2.0"]],"lanes":1,"is_form":true,"stack":"Hessian"},"extent":{"from_value":2.0,"to_value":2.0,"error":0.001967662154001872,"relative_error":1.561288922281246,"non_finite":false,"size":1},"witnesses":[]}'

  scipy_special_betaln-mismatch-bd2bd24f:
    reason: "betaln is NaN for large float16 arguments, and loses digits in float64."
    backend: jax
    op: scipy.special.betaln
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not -1.3864e+04) at 1 element"
    where:
      - {dtypes: [float64, float16], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float64], from_value: 4.0, error: 8.8e-06, relative_error: 2.0e-05, non_finite: false, size: 1001}
      - {dtypes: [float16], from_value: 260.0, error: 0.0, relative_error: 0.0, size: 6084}
    replay: '{"case":{"op":"scipy.special.betaln","dtype":"float16","mode":"eager","inputs":[{"name":"a","shape":[1],"dtype":"float16","seed":321894276,"edits":[[0,"10000.0"]],"domain":[0.001,10000.0]},{"name":"b","shape":[1],"dtype":"float16","seed":322894279,"edits":[[0,"10000.0"]],"domain":[0.001,10000.0]}],"calls":[{"function":"scipy.special.betaln","args":{"a":{"input":0},"b":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.betaln","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":321894276,"explicit":[[0,0,"10000.0"],[1,0,"10000.0"]],"transform":7417311563970642061,"lanes":3},"extent":{"from_value":10000.0,"to_value":10000.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.betaln","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":321894276,"transform":7417311563970642061,"lanes":3},"fingerprint":"f03713cb8d7e346b","size":1},{"recipe":{"op":"scipy.special.betaln","dtype":"float16","mode":"eager","shape":[1],"seed":321894276,"transform":7417311563970642061,"lanes":3},"fingerprint":"0f18de3c008202a3","size":1}]}'

  scipy_special_boxcox-mismatch-1ea9e0fd:
    reason: The derivative of boxcox by lambda is 0 at a lambda of 0.
    backend: jax
    op: scipy.special.boxcox
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (0, not 0.02345259, 2.1e+03 times the bound) at 1 element; as vjp of checkpoint"
    where:
      - {dtypes: [floating], modes: [grad, composed]}
    replay: '{"case":{"op":"scipy.special.boxcox","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":33255648,"edits":[[0,"2.0"]],"domain":[0.001,1000.0]},{"name":"lmbda","shape":[1],"dtype":"float32","seed":34255651,"edits":[[0,"0.0"]],"domain":[-8.0,8.0]}],"calls":[{"function":"scipy.special.boxcox","args":{"x":{"input":0},"lmbda":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":48},"stack":["vjp","checkpoint"]},"recipe":{"op":"scipy.special.boxcox","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":33255648,"explicit":[[0,0,"2.0"],[1,0,"0.0"]],"lanes":3,"is_form":true,"stack":"gradient of checkpoint"},"extent":{"from_value":2.0,"to_value":2.0,"error":0.02345259115099907,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.boxcox","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":33255648,"lanes":3,"is_form":true,"stack":"gradient of checkpoint"},"fingerprint":"6f80387539d1e527","size":1},{"recipe":{"op":"scipy.special.boxcox","dtype":"float32","mode":"composed","shape":[1],"seed":33255648,"lanes":3,"is_form":true,"stack":"gradient of checkpoint"},"fingerprint":"b7bf45356783f216","size":1}]}'

  scipy_special_boxcox-mismatch-c0954cac:
    reason: "float16 boxcox overflows in the power, before it divides."
    backend: jax
    op: scipy.special.boxcox
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 4e+04, 19.1 times the bound) at 1 element"
    where:
      - {dtypes: [float16], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float16], from_value: 0.47, error: 0.0, relative_error: 0.0, size: 12290}
    replay: '{"case":{"op":"scipy.special.boxcox","dtype":"float16","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float16","seed":1433092582,"edits":[[0,"20.0"]],"domain":[0.001,1000.0]},{"name":"lmbda","shape":[1],"dtype":"float16","seed":1434092585,"edits":[[0,"4.0"]],"domain":[-8.0,8.0]}],"calls":[{"function":"scipy.special.boxcox","args":{"x":{"input":0},"lmbda":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.boxcox","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":1433092582,"explicit":[[0,0,"20.0"],[1,0,"4.0"]],"transform":25082849665022987984,"lanes":1},"extent":{"from_value":20.0,"to_value":4.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.boxcox","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":1433092582,"transform":25082849665022987984,"lanes":1},"fingerprint":"c3667fb41ce5a192","size":1},{"recipe":{"op":"scipy.special.boxcox","dtype":"float16","mode":"eager","shape":[1],"seed":1433092582,"transform":25082849665022987984,"lanes":1},"fingerprint":"8e98e7c87d51f5b7","size":1}]}'

  scipy_special_boxcox1p-mismatch-abc08975:
    reason: "boxcox1p overflows or underflows in the power, before it divides, and relies on log1p, which is inaccurate in float64."
    backend: jax
    op: scipy.special.boxcox1p
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 4.147e+04, 19.3 times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float64], to_value: 0.5, error: 0.039, relative_error: 8.0, non_finite: false, size: 999}
      - {dtypes: [float16], error: 0.01, relative_error: 8.0, size: 263376}
      - {dtypes: [bfloat16], to_value: 3.0e-29, error: 5.6, relative_error: 8.0, non_finite: false, size: 1001}
    replay: '{"case":{"op":"scipy.special.boxcox1p","dtype":"float16","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float16","seed":1838186986,"edits":[[0,"80.0"]],"domain":[-0.99,1000.0]},{"name":"lmbda","shape":[1],"dtype":"float16","seed":1839186989,"edits":[[0,"2.64"]],"domain":[-8.0,8.0]}],"calls":[{"function":"scipy.special.boxcox1p","args":{"x":{"input":0},"lmbda":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.boxcox1p","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":1838186986,"explicit":[[0,0,"80.0"],[1,0,"2.64"]],"transform":6577503301605656971,"lanes":5},"extent":{"from_value":80.0,"to_value":2.640625,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":43137111,"transform":11649559268125111832,"lanes":1},"fingerprint":"bc249329474a91e0","size":1},{"recipe":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"eager","shape":[1],"seed":43137111,"transform":11649559268125111832,"lanes":1},"fingerprint":"a5745733f414a95c","size":1}]}'

  scipy_special_boxcox1p-mismatch-d50367c7:
    reason: The derivative of boxcox1p by lambda is 0 at a lambda of 0.
    backend: jax
    op: scipy.special.boxcox1p
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (0, not 0.02345259, 2.1e+03 times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":757023915,"domain":[-0.99,1000.0]},{"name":"lmbda","shape":[1],"dtype":"float32","seed":758023918,"edits":[[0,"0.0"]],"domain":[-8.0,8.0]}],"calls":[{"function":"scipy.special.boxcox1p","args":{"x":{"input":0},"lmbda":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[0,1],"seed":15}},"recipe":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":757023915,"explicit":[[1,0,"0.0"]],"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.02345259115099907,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":757023915,"lanes":1},"fingerprint":"bc249329474a91e0","size":1},{"recipe":{"op":"scipy.special.boxcox1p","dtype":"float32","mode":"grad","shape":[1],"seed":757023915,"lanes":1},"fingerprint":"698c875aa1fbd946","size":1}]}'

  scipy_special_dawsn-mismatch-c8f062ee:
    reason: "The derivative of dawsn is 1 - 2x dawsn(x), which cancels for a large x."
    backend: jax
    op: scipy.special.dawsn
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "the reverse-mode derivative of scipy.special.dawsn(float32 [70000.0]) gave 9.873587e-11 along a random direction, expected 4.98097e-12"
    where:
      - {dtypes: [float32, float64, bfloat16], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.dawsn","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1565720761,"edits":[[0,"70000.0"]]}],"calls":[{"function":"scipy.special.dawsn","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":61}},"recipe":{"op":"scipy.special.dawsn","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1565720761,"explicit":[[0,0,"70000.0"]]},"extent":{"from_value":70000.0,"to_value":70000.0,"error":9.375489549267714e-11,"relative_error":18.82261610381708,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.dawsn","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1565720761},"fingerprint":"2e92a7a68de3e3b9","size":1},{"recipe":{"op":"scipy.special.dawsn","dtype":"float32","mode":"grad","shape":[1],"seed":1565720761},"fingerprint":"52171b8220f7ab82","size":1}]}'

  scipy_special_digamma-mismatch-8754dfdb:
    reason: The derivative of digamma is wrong at negative numbers.
    backend: jax
    op: scipy.special.digamma
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (-1.314935e+19, not 1.023342, 4.6e+21 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.digamma","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":875564292,"edits":[[0,"-9.76"]]}],"calls":[{"function":"scipy.special.digamma","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":92}},"recipe":{"op":"scipy.special.digamma","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":875564292,"explicit":[[0,0,"-9.76"]],"lanes":5},"extent":{"from_value":9.760000228881836,"to_value":9.760000228881836,"error":1.3149345472695798e+19,"relative_error":1.284941101045548e+19,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.digamma","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":875564292,"lanes":5},"fingerprint":"456bda4f5e24d85c","size":1},{"recipe":{"op":"scipy.special.digamma","dtype":"float32","mode":"grad","shape":[1],"seed":875564292,"lanes":5},"fingerprint":"f37e73497b26bbcc","size":1}]}'

  scipy_special_erfcx-mismatch-c6c5b210:
    reason: "erfcx is 0 in a band where erfc underflows, as at 9.21 in float32."
    backend: jax
    op: scipy.special.erfcx
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is 0.0, not 0.060903482, 3.51e+05 times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float16], from_value: 0.25, error: 0.49, relative_error: 8.0, non_finite: false, size: 1001}
    replay: '{"case":{"op":"scipy.special.erfcx","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1663283459,"edits":[[0,"9.21"]]}],"calls":[{"function":"scipy.special.erfcx","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.erfcx","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1663283459,"explicit":[[0,0,"9.21"]],"transform":10870937867436625839},"extent":{"from_value":9.210000038146973,"to_value":9.210000038146973,"error":0.06090348328817678,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.erfcx","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1663283459,"transform":10870937867436625839},"fingerprint":"34aca25b232c7b46","size":1},{"recipe":{"op":"scipy.special.erfcx","dtype":"float32","mode":"eager","shape":[1],"seed":1663283459,"transform":10870937867436625839},"fingerprint":"9d80529c18074658","size":1}]}'

  scipy_special_exp1-mismatch-5bce7188:
    reason: exp1 of infinity is NaN.
    backend: jax
    op: scipy.special.exp1
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not 0.0) at 1 element; needs infinity"
    needs: [infinity]
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], error: 0.0, relative_error: 0.0, size: 1037}
      - {dtypes: [float64], error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.exp1","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1886299200,"edits":[[0,"inf"]]}],"calls":[{"function":"scipy.special.exp1","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.exp1","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1886299200,"explicit":[[0,0,"inf"]],"transform":29605652320945112114,"lanes":3},"extent":{"from_value":Infinity,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.exp1","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1886299200,"transform":29605652320945112114,"lanes":3},"fingerprint":"253da3c51978982c","size":1},{"recipe":{"op":"scipy.special.exp1","dtype":"float32","mode":"eager","shape":[1],"seed":1886299200,"transform":29605652320945112114,"lanes":3},"fingerprint":"b9fbef52b5892c72","size":1}]}'

  scipy_special_expi-mismatch-975f8a60:
    reason: "float32 expi overflows early, as at 90."
    backend: jax
    op: scipy.special.expi
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 1.3714169e+37, 2.74e+05 times the bound) at 1 element"
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 0.5, error: 0.0, relative_error: 0.0, size: 4098}
    replay: '{"case":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":722567241,"edits":[[0,"90.0"]]}],"calls":[{"function":"scipy.special.expi","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":722567241,"explicit":[[0,0,"90.0"]],"transform":19507631391262178910,"lanes":1},"extent":{"from_value":90.0,"to_value":90.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":722567241,"transform":19507631391262178910,"lanes":1},"fingerprint":"3e7fc3ed47167226","size":1},{"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"seed":722567241,"transform":19507631391262178910,"lanes":1},"fingerprint":"80d4c3448dce506b","size":1}]}'

  scipy_special_expi-mismatch-aa080746:
    reason: expi of an infinity is NaN.
    backend: jax
    op: scipy.special.expi
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not -0.0) at 1 element; needs infinity"
    needs: [infinity]
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32, float64], error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":2071808913,"edits":[[0,"-inf"]]}],"calls":[{"function":"scipy.special.expi","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":2071808913,"explicit":[[0,0,"-inf"]],"transform":1287842756227885738,"lanes":3},"extent":{"from_value":Infinity,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":2071808913,"transform":1287842756227885738,"lanes":3},"fingerprint":"3e7fc3ed47167226","size":1},{"recipe":{"op":"scipy.special.expi","dtype":"float32","mode":"eager","shape":[1],"seed":2071808913,"transform":1287842756227885738,"lanes":3},"fingerprint":"8c86abc42738f338","size":1}]}'

  scipy_special_expn-error-e2c2430c:
    reason: The second derivative of expn raises a TypeError under jit.
    backend: jax
    op: scipy.special.expn
    kind: error
    cause: "TypeError: No constant handler for type: <class 'jax._src.interpreters.partial_eval.DynamicJaxprT..."
    message: "TypeError: No constant handler for type: <class 'jax._src.interpreters.partial_eval.DynamicJaxprTracer'> at 1 element; as jvp of vjp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"scipy.special.expn","dtype":"float32","mode":"composed","inputs":[{"name":"n","shape":[],"dtype":"int32","fill":"integers","params":["0","5"],"seed":1347354484,"operand":false},{"name":"x","shape":[1],"dtype":"float32","seed":1348354487,"domain":[0.0,80.0]}],"calls":[{"function":"scipy.special.expn","args":{"n":{"input":0},"x":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[1],"seed":84},"stack":["jvp","vjp"]},"recipe":{"op":"scipy.special.expn","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1347354484,"lanes":3,"is_form":true,"stack":"forward over reverse"},"witnesses":[]}'

  scipy_special_expn-mismatch-0e5c7f6e:
    reason: "expn(n, 0) is 1/n, where it should be 1/(n - 1)."
    backend: jax
    op: scipy.special.expn
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is 0.33333334, not 0.5, 1.09e+04 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"scipy.special.expn","dtype":"float32","mode":"eager","inputs":[{"name":"n","shape":[],"dtype":"int32","fill":"integers","params":["0","5"],"seed":416063447,"operand":false},{"name":"x","shape":[1],"dtype":"float32","seed":417063450,"edits":[[0,"0.0"]],"domain":[0.0,80.0]}],"calls":[{"function":"scipy.special.expn","args":{"n":{"input":0},"x":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.expn","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":416063447,"explicit":[[1,0,"0.0"]],"transform":14442552707781974322,"lanes":1},"extent":{"from_value":Infinity,"to_value":0.0,"error":0.1666666567325592,"relative_error":0.3333333134651184,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.expn","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":416063447,"transform":14442552707781974322,"lanes":1},"fingerprint":"daaf5cdf42d3ad4c","size":1},{"recipe":{"op":"scipy.special.expn","dtype":"float32","mode":"eager","shape":[1],"seed":416063447,"transform":14442552707781974322,"lanes":1},"fingerprint":"30d29b00d2340396","size":1}]}'

  scipy_special_expn-mismatch-f71ee75f:
    reason: The derivative of expn is NaN for an order of 0.
    backend: jax
    op: scipy.special.expn
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (nan, not -0.03591497, nan times the bound) in lane 1 at 2 elements; as vmap of vjp"
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"scipy.special.expn","dtype":"float32","mode":"composed","inputs":[{"name":"n","shape":[],"dtype":"int32","fill":"integers","params":["0","5"],"seed":215582282,"operand":false,"lanes":2,"lane_axis":0},{"name":"x","shape":[1],"dtype":"float32","seed":216582285,"domain":[0.0,80.0],"lanes":2,"lane_axis":0}],"calls":[{"function":"scipy.special.expn","args":{"n":{"input":0},"x":{"input":1}},"positional":2}],"derivative":{"direction":"reverse","inputs":[1],"seed":82},"stack":["vmap","vjp"]},"recipe":{"op":"scipy.special.expn","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":215582282,"is_form":true,"stack":"per-example gradient"},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[]}'

  scipy_special_factorial-mismatch-64670728:
    reason: "The second derivative of factorial is NaN at negative whole numbers, where the function is constant."
    backend: jax
    op: scipy.special.factorial
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "second derivative wrong along a random direction (nan, not 0.08862352, nan times the bound) at 2 elements; as vjp of jvp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"scipy.special.factorial","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[2],"dtype":"float32","seed":2125531442,"edits":[[0,"-1.0"]]}],"calls":[{"function":"scipy.special.factorial","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"forward","inputs":[0],"seed":42},"stack":["vjp","jvp"]},"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":2125531442,"explicit":[[0,0,"-1.0"]],"is_form":true,"stack":"reverse over forward"},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":2},"witnesses":[{"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"composed","shape":[2],"values":"ones","seed":2125531442,"is_form":true,"stack":"reverse over forward"},"fingerprint":"d8153eb1e54741ed","size":2},{"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"composed","shape":[2],"seed":2125531442,"is_form":true,"stack":"reverse over forward"},"fingerprint":"07d712d07af088ce","size":2}]}'

  scipy_special_factorial-mismatch-af630567:
    reason: "The derivative of factorial is NaN at negative whole numbers, where the function is constant."
    backend: jax
    op: scipy.special.factorial
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (nan, not 0, nan times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [grad]}
    limits:
      - {dtypes: [float32], from_value: 0.062, error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [float64], from_value: 5.2e-12, error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.factorial","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":433974275,"edits":[[0,"-1.0"]]}],"calls":[{"function":"scipy.special.factorial","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":75}},"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":433974275,"explicit":[[0,0,"-1.0"]],"lanes":3},"extent":{"from_value":1.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":433974275,"lanes":3},"fingerprint":"08f1331a215b0e26","size":1},{"recipe":{"op":"scipy.special.factorial","dtype":"float32","mode":"grad","shape":[1],"seed":433974275,"lanes":3},"fingerprint":"62a38f7cc9e072fb","size":1}]}'

  scipy_special_fresnel-mismatch-1f330456:
    reason: "The second derivative of Fresnel's C is 0 at 1, where it should be -pi."
    backend: jax
    op: scipy.special.fresnel
    kind: mismatch
    cause: second derivative
    grade: wrong
    message: "the second derivative of scipy.special.fresnel(float32 1.0) gave -0.0, expected 3.141593; as jvp of jvp"
    where:
      - {dtypes: [float32, float64], modes: [composed]}
    replay: '{"case":{"op":"scipy.special.fresnel","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":2127268399,"domain":[-10.0,10.0]}],"calls":[{"function":"scipy.special.fresnel","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"forward","inputs":[0],"seed":99},"stack":["jvp","jvp"]},"recipe":{"op":"scipy.special.fresnel","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":2127268399,"is_form":true,"stack":"forward over forward"},"extent":{"from_value":1.0,"to_value":1.0,"error":3.1415929794311523,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[]}'

  scipy_special_gammaincc-mismatch-44b84043-in-0-12:
    reason: "The upper incomplete gamma function loses digits for a small `a`."
    backend: jax-0.12
    op: scipy.special.gammaincc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 35,326 results (element [35325] is 0.003412664, not 0.0034131599, 4.01 times the bound) from 35,326 elements; 35,325 passes"
    needs: [large size]
    where:
      - {dtypes: [float64], modes: [eager, jit, vmap, grad], from_size: 1826}
      - {dtypes: [float32], modes: [eager, jit, vmap, grad], from_size: 8831}
    replay: '{"case":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[35326],"dtype":"float32","fill":"uniform","params":["-100.0","100.0"],"seed":612179851,"domain":[0.01,100.0]},{"name":"x","shape":[35326],"dtype":"float32","fill":"uniform","params":["-4.0","4.0"],"seed":613179854,"domain":[0.0,1000.0]}],"calls":[{"function":"scipy.special.gammaincc","args":{"a":{"input":0},"x":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","shape":[35326],"seed":612179851,"transform":17238684720905158072,"lanes":1,"depth":2},"passes":35325,"extent":{"from_value":99.9896011352539,"to_value":2.934398980869446e-05,"error":4.959266269415064e-07,"relative_error":0.00014529838824204938,"non_finite":false,"size":35326},"witnesses":[{"recipe":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","shape":[35326],"values":"ones","seed":612179851,"transform":17238684720905158072,"lanes":1,"depth":2},"fingerprint":"5be0e5eb85cff13f","size":35326}]}'

  scipy_special_gammaincc-mismatch-77ddd1eb:
    reason: "The upper incomplete gamma function loses digits for a small `a`."
    backend: jax
    op: scipy.special.gammaincc
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 2 results (element [1] is 0.029781759, not 0.029783618, 1.7 times the bound) from 2 elements; 1 passes"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], to_value: 0.16, error: 1.7e-05, relative_error: 0.0071, non_finite: false, size: 263169}
      - {dtypes: [float64], to_value: 0.25, error: 2.0e-14, relative_error: 7.9e-12, non_finite: false, size: 1000}
    replay: '{"case":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","inputs":[{"name":"a","shape":[2],"dtype":"float32","fill":"magnitudes","params":["-126","127"],"seed":424526294,"domain":[0.01,100.0]},{"name":"x","shape":[2],"dtype":"float32","fill":"magnitudes","params":["-30","30"],"seed":425526297,"domain":[0.0,1000.0]}],"calls":[{"function":"scipy.special.gammaincc","args":{"a":{"input":0},"x":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","shape":[2],"values":"magnitudes","seed":424526294,"transform":16343984779087119076},"passes":1,"extent":{"from_value":100.0,"to_value":3.7614984194078716e-06,"error":1.8589527090544233e-06,"relative_error":6.241527558572361e-05,"non_finite":false,"size":2},"witnesses":[{"recipe":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","shape":[2],"values":"ones","seed":424526294,"transform":16343984779087119076},"fingerprint":"f9f3d076d356d6d4","size":2},{"recipe":{"op":"scipy.special.gammaincc","dtype":"float32","mode":"eager","shape":[2],"seed":424526294,"transform":16343984779087119076},"fingerprint":"52f063e36b433b56","size":2}]}'

  scipy_special_gammaln-mismatch-3cc711eb:
    reason: float32 log-gamma loses digits at negative numbers where the result is small.
    backend: jax
    op: scipy.special.gammaln
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is -0.11753833, not -0.11753581, 1 times the bound) at 1 element"
    where:
      - {dtypes: [float32], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"scipy.special.gammaln","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1825401874,"edits":[[0,"-2.624842405319214"]]}],"calls":[{"function":"scipy.special.gammaln","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.gammaln","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1825401874,"explicit":[[0,0,"-2.624842405319214"]],"transform":8146292654752511941},"extent":{"from_value":2.624842405319214,"to_value":2.624842405319214,"error":2.5255580083649587e-06,"relative_error":2.148756251084572e-05,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.gammaln","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1825401874,"transform":8146292654752511941},"fingerprint":"9213263f92c00e74","size":1},{"recipe":{"op":"scipy.special.gammaln","dtype":"float32","mode":"eager","shape":[1],"seed":1825401874,"transform":8146292654752511941},"fingerprint":"ccae3f64d03b1bc3","size":1}]}'

  scipy_special_hyp2f1-mismatch-9b5c2b2d:
    reason: "hyp2f1 sums its series in float16 or bfloat16, and loses most digits."
    backend: jax
    op: scipy.special.hyp2f1
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 12 results (element [11] is 1.855, not 1.76, 4.4 times the bound) from 12 elements; 11 passes"
    where:
      - {dtypes: [float16, bfloat16], modes: [eager, jit, vmap]}
    limits:
      - {dtypes: [float16], error: 4700.0, relative_error: 4.6, non_finite: false, size: 545}
      - {dtypes: [bfloat16], error: 17.0, relative_error: 4.2, non_finite: false, size: 545}
    replay: '{"case":{"op":"scipy.special.hyp2f1","dtype":"float16","mode":"eager","inputs":[{"name":"a","shape":[12],"dtype":"float16","fill":"uniform","params":["-4.0","4.0"],"seed":409373006,"domain":[0.1,4.0]},{"name":"b","shape":[12],"dtype":"float16","fill":"uniform","params":["-4.0","4.0"],"seed":410373009,"domain":[0.1,4.0]},{"name":"c","shape":[12],"dtype":"float16","fill":"uniform","params":["0.0","1.0"],"seed":411373012,"domain":[0.1,4.0]},{"name":"x","shape":[12],"dtype":"float16","fill":"uniform","params":["-4.0","4.0"],"seed":412373015,"domain":[0.0,0.8]}],"calls":[{"function":"scipy.special.hyp2f1","args":{"a":{"input":0},"b":{"input":1},"c":{"input":2},"x":{"input":3}},"positional":4}]},"recipe":{"op":"scipy.special.hyp2f1","dtype":"float16","mode":"eager","shape":[12],"seed":409373006,"transform":21264834733301250099,"lanes":5},"passes":11,"extent":{"from_value":3.708984375,"to_value":0.0999755859375,"error":0.09581622294736114,"relative_error":0.054451786062473494,"non_finite":false,"size":12},"witnesses":[{"recipe":{"op":"scipy.special.hyp2f1","dtype":"float16","mode":"eager","shape":[12],"values":"ones","seed":409373006,"transform":21264834733301250099,"lanes":5},"fingerprint":"8781d0776b05c32a","size":12}]}'

  scipy_special_hyp2f1-mismatch-9b5c2b2d-in-0-12:
    reason: "hyp2f1 sums its series in float16 or bfloat16, and loses most digits."
    backend: jax-0.12
    op: scipy.special.hyp2f1
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is 0.107421875, not 1.4765625, 10.3 times the bound) at 1 element"
    where:
      - {dtypes: [bfloat16], modes: [eager, jit, vmap]}
    replay: '{"case":{"op":"scipy.special.hyp2f1","dtype":"bfloat16","mode":"eager","inputs":[{"name":"a","shape":[1],"dtype":"bfloat16","seed":154729233,"edits":[[0,"0.1"]],"domain":[0.1,4.0]},{"name":"b","shape":[1],"dtype":"bfloat16","seed":155729236,"edits":[[0,"3.59"]],"domain":[0.1,4.0]},{"name":"c","shape":[1],"dtype":"bfloat16","seed":156729239,"edits":[[0,"2.31"]],"domain":[0.1,4.0]},{"name":"x","shape":[1],"dtype":"bfloat16","seed":157729242,"domain":[0.0,0.8]}],"calls":[{"function":"scipy.special.hyp2f1","args":{"a":{"input":0},"b":{"input":1},"c":{"input":2},"x":{"input":3}},"positional":4}]},"recipe":{"op":"scipy.special.hyp2f1","dtype":"bfloat16","mode":"eager","shape":[1],"values":"ones","seed":154729233,"explicit":[[0,0,"0.1"],[1,0,"3.59"],[2,0,"2.31"]],"transform":7152937849124209460},"extent":{"from_value":3.59375,"to_value":0.10009765625,"error":1.3663644967783801,"relative_error":0.9271116377128819,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.hyp2f1","dtype":"bfloat16","mode":"eager","shape":[1],"values":"ones","seed":154729233,"transform":7152937849124209460},"fingerprint":"93480a6f9751a633","size":1},{"recipe":{"op":"scipy.special.hyp2f1","dtype":"bfloat16","mode":"eager","shape":[1],"seed":154729233,"transform":7152937849124209460},"fingerprint":"5627e0954d93198d","size":1}]}'

  scipy_special_i0-mismatch-0d81e5ee:
    reason: "The derivative of i0 at 0 is 1, where it should be 0."
    backend: jax
    op: scipy.special.i0
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (0.04881351, not 0, 2.65e+03 times the bound) at 1 element"
    where:
      - {dtypes: [floating], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.i0","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1152768498,"edits":[[0,"0.0"]]}],"calls":[{"function":"scipy.special.i0","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":98}},"recipe":{"op":"scipy.special.i0","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1152768498,"explicit":[[0,0,"0.0"]],"lanes":5},"extent":{"from_value":Infinity,"to_value":0.0,"error":0.04881350974634788,"relative_error":0.0,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.i0","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1152768498,"lanes":5},"fingerprint":"459bc1f31eadba64","size":1},{"recipe":{"op":"scipy.special.i0","dtype":"float32","mode":"grad","shape":[1],"seed":1152768498,"lanes":5},"fingerprint":"2a2bc016799470e6","size":1}]}'

  scipy_special_i0-mismatch-46efd461:
    reason: "i0 overflows early, as at 12 in float16."
    backend: jax
    op: scipy.special.i0
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 1.894e+04, 92.4 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float16, bfloat16], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 2.0, to_value: 2.6e+33, error: 0.0, relative_error: 0.0, size: 4098}
      - {dtypes: [float16], from_value: 0.71, error: 0.0, relative_error: 0.0, size: 65537}
    replay: '{"case":{"op":"scipy.special.i0","dtype":"float16","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float16","seed":1534849859,"edits":[[0,"12.0"]]}],"calls":[{"function":"scipy.special.i0","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.i0","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":1534849859,"explicit":[[0,0,"12.0"]],"transform":6279114040495042856,"lanes":3},"extent":{"from_value":12.0,"to_value":12.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.i0","dtype":"float16","mode":"eager","shape":[1],"values":"ones","seed":1534849859,"transform":6279114040495042856,"lanes":3},"fingerprint":"c66077d52663fcd7","size":1},{"recipe":{"op":"scipy.special.i0","dtype":"float16","mode":"eager","shape":[1],"seed":1534849859,"transform":6279114040495042856,"lanes":3},"fingerprint":"76beb63a75ac9649","size":1}]}'

  scipy_special_i1-mismatch-881172e8:
    reason: "i1 overflows early, as at 90 in float32."
    backend: jax
    op: scipy.special.i1
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is inf, not 5.110607e+37, 6.48e+04 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float16, bfloat16], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 1.0, error: 0.0, relative_error: 0.0, size: 1048577}
      - {dtypes: [float16], from_value: 0.77, error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [bfloat16], from_value: 0.17, error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.i1","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":944931596,"edits":[[0,"90.0"]]}],"calls":[{"function":"scipy.special.i1","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.i1","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":944931596,"explicit":[[0,0,"90.0"]],"transform":30514785076758833887,"lanes":3},"extent":{"from_value":90.0,"to_value":90.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.i1","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":944931596,"transform":30514785076758833887,"lanes":3},"fingerprint":"86d9c23a20aca4d2","size":1},{"recipe":{"op":"scipy.special.i1","dtype":"float32","mode":"eager","shape":[1],"seed":944931596,"transform":30514785076758833887,"lanes":3},"fingerprint":"169ce45dd493c798","size":1}]}'

  scipy_special_log_ndtr-mismatch-1bf40690:
    reason: "log_ndtr of a positive number takes the logarithm of a rounded number near 1, and loses digits."
    backend: jax
    op: scipy.special.log_ndtr
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is -6.661338147750941e-16, not -6.220960574271742e-16, 5.46e+11 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 0.19, to_value: 3.3e+20, error: 2.4e-07, relative_error: 0.55, size: 1001}
      - {dtypes: [float64], from_value: 0.19, to_value: 1.4e+150, error: 3.2e-08, relative_error: 0.58, non_finite: false, size: 131769}
    replay: '{"case":{"op":"scipy.special.log_ndtr","dtype":"float64","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float64","seed":1010635452,"edits":[[0,"8.0"]]}],"calls":[{"function":"scipy.special.log_ndtr","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.log_ndtr","dtype":"float64","mode":"eager","shape":[1],"values":"ones","seed":1010635452,"explicit":[[0,0,"8.0"]],"transform":19286164563042514045,"lanes":3},"extent":{"from_value":8.0,"to_value":8.0,"error":4.4037757347919876e-17,"relative_error":0.07078932075224599,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.log_ndtr","dtype":"float64","mode":"eager","shape":[1],"values":"ones","seed":1010635452,"transform":19286164563042514045,"lanes":3},"fingerprint":"b7ad58e76b6d28d3","size":1},{"recipe":{"op":"scipy.special.log_ndtr","dtype":"float64","mode":"eager","shape":[1],"seed":1010635452,"transform":19286164563042514045,"lanes":3},"fingerprint":"8746dec0cba838bf","size":1}]}'

  scipy_special_log_ndtr-mismatch-976fd1af:
    reason: The derivative of log_ndtr loses digits far below 0.
    backend: jax
    op: scipy.special.log_ndtr
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative inaccurate along a random direction (-50.65862, not -50.65524, 2.48 times the bound) in lane 0 at 1 element; as vmap of vjp"
    where:
      - {dtypes: [float32, float64], modes: [grad, composed]}
    replay: '{"case":{"op":"scipy.special.log_ndtr","dtype":"float32","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1986025795,"edits":[[0,"-90.0"]]}],"calls":[{"function":"scipy.special.log_ndtr","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":95},"stack":["vmap","vjp"]},"recipe":{"op":"scipy.special.log_ndtr","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1986025795,"explicit":[[0,0,"-90.0"]],"lanes":1,"is_form":true,"stack":"reverse Jacobian"},"extent":{"from_value":90.0,"to_value":90.0,"error":0.0033876558363559184,"relative_error":6.687671513632294e-05,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.log_ndtr","dtype":"float32","mode":"composed","shape":[1],"values":"ones","seed":1986025795,"lanes":1,"is_form":true,"stack":"reverse Jacobian"},"fingerprint":"55d977f4d588f009","size":1},{"recipe":{"op":"scipy.special.log_ndtr","dtype":"float32","mode":"composed","shape":[1],"seed":1986025795,"lanes":1,"is_form":true,"stack":"reverse Jacobian"},"fingerprint":"17c9701470415879","size":1}]}'

  scipy_special_owens_t-mismatch-2b3b5aa2:
    reason: owens_t returns float32 for float16 and bfloat16.
    backend: jax
    op: scipy.special.owens_t
    kind: mismatch
    cause: dtype
    message: dtype float32 instead of bfloat16 at 1 element
    where:
      - {dtypes: [float16, bfloat16], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"scipy.special.owens_t","dtype":"bfloat16","mode":"eager","inputs":[{"name":"h","shape":[1],"dtype":"bfloat16","seed":220709592},{"name":"a","shape":[1],"dtype":"bfloat16","seed":221709595}],"calls":[{"function":"scipy.special.owens_t","args":{"h":{"input":0},"a":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.owens_t","dtype":"bfloat16","mode":"eager","shape":[1],"values":"ones","seed":220709592,"transform":16901195784502821959,"lanes":3},"witnesses":[]}'

  scipy_special_owens_t-mismatch-efb28551:
    reason: owens_t is wrong far in its tail.
    backend: jax
    op: scipy.special.owens_t
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is -1.18623065e-23, not -4.2652595e-25, 4.68e+05 times the bound) at 1 element; only in eager mode"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float64], from_value: 0.47, error: 1.2e-20, relative_error: 8700.0, non_finite: false, size: 1001}
    replay: '{"case":{"op":"scipy.special.owens_t","dtype":"float32","mode":"eager","inputs":[{"name":"h","shape":[1],"dtype":"float32","seed":1771388625,"edits":[[0,"5.0"]]},{"name":"a","shape":[1],"dtype":"float32","seed":1772388628,"edits":[[0,"-2e-17"]]}],"calls":[{"function":"scipy.special.owens_t","args":{"h":{"input":0},"a":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.owens_t","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1771388625,"explicit":[[0,0,"5.0"],[1,0,"-2e-17"]],"transform":375604090967255188,"lanes":1,"depth":2},"extent":{"from_value":5.0,"to_value":1.999999967550318e-17,"error":1.1435780572668415e-23,"relative_error":26.8114524445274,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.owens_t","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1771388625,"transform":375604090967255188,"lanes":1,"depth":2},"fingerprint":"134713ead38cd0d0","size":1},{"recipe":{"op":"scipy.special.owens_t","dtype":"float32","mode":"eager","shape":[1],"seed":1771388625,"transform":375604090967255188,"lanes":1,"depth":2},"fingerprint":"08b601d3c17ad8a5","size":1}]}'

  scipy_special_poch-mismatch-62e50e05:
    reason: "poch divides two gammas, and is NaN where they overflow, as in float32 poch(60, 1)."
    backend: jax
    op: scipy.special.poch
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not 60.0) at 1 element"
    where:
      - {dtypes: [float32, float64, float16], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 3.0, error: 0.0, relative_error: 0.0, size: 263169}
      - {dtypes: [float64], from_value: 6.2, error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [float16], from_value: 0.47, error: 0.0, relative_error: 0.0, size: 1001}
    replay: '{"case":{"op":"scipy.special.poch","dtype":"float32","mode":"eager","inputs":[{"name":"z","shape":[1],"dtype":"float32","seed":1387715439,"edits":[[0,"60.0"]],"domain":[0.01,100.0]},{"name":"m","shape":[1],"dtype":"float32","seed":1388715442,"domain":[0.01,100.0]}],"calls":[{"function":"scipy.special.poch","args":{"z":{"input":0},"m":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.poch","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1387715439,"explicit":[[0,0,"60.0"]],"transform":3233579090239749190,"lanes":3},"extent":{"from_value":60.0,"to_value":1.0,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.poch","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":1387715439,"transform":3233579090239749190,"lanes":3},"fingerprint":"661216b6600a85da","size":1}]}'

  scipy_special_spence-mismatch-a924b947:
    reason: spence is NaN at the largest numbers.
    backend: jax
    op: scipy.special.spence
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is nan, not -3937.516) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float32], from_value: 3.1e+31, error: 0.0, relative_error: 0.0, size: 11664}
    replay: '{"case":{"op":"scipy.special.spence","dtype":"float32","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":692347747,"edits":[[0,"3.4028234663852886e+38"]]}],"calls":[{"function":"scipy.special.spence","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.spence","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":692347747,"explicit":[[0,0,"max"]],"transform":32965831354779490944,"lanes":1},"extent":{"from_value":3.4028234663852886e+38,"to_value":3.4028234663852886e+38,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.spence","dtype":"float32","mode":"eager","shape":[1],"values":"ones","seed":692347747,"transform":32965831354779490944,"lanes":1},"fingerprint":"f5a2479355622e74","size":1},{"recipe":{"op":"scipy.special.spence","dtype":"float32","mode":"eager","shape":[1],"seed":692347747,"transform":32965831354779490944,"lanes":1},"fingerprint":"04ebf2537aa6c9e6","size":1}]}'

  scipy_special_spence-mismatch-d125c185:
    reason: "The derivative of spence at 1 is 0, where it should be -1."
    backend: jax
    op: scipy.special.spence
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (0, not -0.04881351, 5.57e+03 times the bound) at 1 element"
    where:
      - {dtypes: [float32, float64], modes: [grad]}
    replay: '{"case":{"op":"scipy.special.spence","dtype":"float32","mode":"grad","inputs":[{"name":"x","shape":[1],"dtype":"float32","seed":1987277692}],"calls":[{"function":"scipy.special.spence","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":92}},"recipe":{"op":"scipy.special.spence","dtype":"float32","mode":"grad","shape":[1],"values":"ones","seed":1987277692,"lanes":1},"extent":{"from_value":1.0,"to_value":1.0,"error":0.048813505098223686,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[]}'

  scipy_special_wofz-mismatch-a82bb037:
    reason: "complex128 wofz is a few hundred ULPs off near the real axis, as at 7.5."
    backend: jax
    op: scipy.special.wofz
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is (-2.1017909634934995e-14+0.07591262430923745j), not (3.7233631217505106e-25+0.07591262430924288j), 1.25 times the bound) at 1 element"
    where:
      - {dtypes: [complex128], modes: [eager, jit, vmap, grad]}
    replay: '{"case":{"op":"scipy.special.wofz","dtype":"complex128","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"complex128","seed":1106918335,"edits":[[0,"(7.5+0j)"]]}],"calls":[{"function":"scipy.special.wofz","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.wofz","dtype":"complex128","mode":"eager","shape":[1],"values":"ones","seed":1106918335,"explicit":[[0,0,"(7.5+0j)"]],"transform":1852771612422595121,"lanes":3},"extent":{"from_value":7.5,"to_value":7.5,"error":2.1707057263036167e-14,"relative_error":2.859479231624085e-13,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.wofz","dtype":"complex128","mode":"eager","shape":[1],"values":"ones","seed":1106918335,"transform":1852771612422595121,"lanes":3},"fingerprint":"222b0622c1a8d3b1","size":1},{"recipe":{"op":"scipy.special.wofz","dtype":"complex128","mode":"eager","shape":[1],"seed":1106918335,"transform":1852771612422595121,"lanes":3},"fingerprint":"60cea3857ba6d1bb","size":1}]}'

  scipy_special_wofz-mismatch-e4e7c75c:
    reason: wofz of an infinity is NaN.
    backend: jax
    op: scipy.special.wofz
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 1 of 1 results (element [0] is (nan+nanj), not -0j) at 1 element; needs infinity"
    needs: [infinity]
    where:
      - {dtypes: [complex], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [complex64], error: 0.0, relative_error: 0.0, size: 1001}
      - {dtypes: [complex128], error: 3.2e-13, relative_error: 2.5e-12, size: 1001}
    replay: '{"case":{"op":"scipy.special.wofz","dtype":"complex64","mode":"eager","inputs":[{"name":"x","shape":[1],"dtype":"complex64","seed":1131695280,"edits":[[0,"(-inf+0j)"]]}],"calls":[{"function":"scipy.special.wofz","args":{"x":{"input":0}},"positional":1}]},"recipe":{"op":"scipy.special.wofz","dtype":"complex64","mode":"eager","shape":[1],"values":"ones","seed":1131695280,"explicit":[[0,0,"(-inf+0j)"]],"transform":9114371173777555598,"lanes":3},"extent":{"from_value":Infinity,"error":0.0,"relative_error":0.0,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.wofz","dtype":"complex64","mode":"eager","shape":[1],"values":"ones","seed":1131695280,"transform":9114371173777555598,"lanes":3},"fingerprint":"51353d3a798bfe1a","size":1},{"recipe":{"op":"scipy.special.wofz","dtype":"complex64","mode":"eager","shape":[1],"seed":1131695280,"transform":9114371173777555598,"lanes":3},"fingerprint":"5255d4b89a5bc79d","size":1}]}'

  scipy_special_xlog1py-mismatch-551ce15c:
    reason: "float64 xlog1py relies on log1p, which is inaccurate near -0.41."
    backend: jax
    op: scipy.special.xlog1py
    kind: mismatch
    cause: values
    grade: inaccurate
    message: "inaccurate in 1 of 1 results (element [0] is -0.5344354894051104, not -0.5344354894051243, 1.4 times the bound) at 1 element; not minimised, as scipy.special.boxcox1p shows the same fault"
    where:
      - {dtypes: [float64], modes: [eager, jit, vmap, grad]}
    limits:
      - {dtypes: [float64], error: 2.9e+206, relative_error: 2.1e-13, non_finite: false, size: 1001}
    replay: '{"case":{"op":"scipy.special.xlog1py","dtype":"float64","mode":"jit","inputs":[{"name":"x","shape":[1],"dtype":"float64","seed":1528652239},{"name":"y","shape":[1],"dtype":"float64","seed":1529652242,"edits":[[0,"-0.414"]]}],"calls":[{"function":"scipy.special.xlog1py","args":{"x":{"input":0},"y":{"input":1}},"positional":2}]},"recipe":{"op":"scipy.special.xlog1py","dtype":"float64","mode":"jit","shape":[1],"values":"ones","seed":1528652239,"explicit":[[1,0,"-0.414"]],"transform":16189446955053295685,"lanes":1},"extent":{"from_value":1.0,"to_value":0.414,"error":1.3877787807814457e-14,"relative_error":2.5967189834757618e-14,"non_finite":false,"size":1},"witnesses":[{"recipe":{"op":"scipy.special.xlog1py","dtype":"float64","mode":"jit","shape":[1],"values":"ones","seed":1528652239,"transform":16189446955053295685,"lanes":1},"fingerprint":"f28528459d7d85c4","size":1},{"recipe":{"op":"scipy.special.xlog1py","dtype":"float64","mode":"jit","shape":[1],"seed":1528652239,"transform":16189446955053295685,"lanes":1},"fingerprint":"0bd23b0518fde311","size":1}]}'

  setxor1d-mismatch-ef322f92:
    reason: "With its result split, setxor1d of a NaN gives zeros in place of its other elements."
    backend: jax
    op: setxor1d
    kind: mismatch
    cause: values
    grade: wrong
    message: "wrong in 4 of 6 results (element [2] is 0.0, not 1.0000001) at 3 elements; needs NaN and size=; on a mesh of 2, with the result split"
    needs: [NaN, size=]
    where:
      - {dtypes: [floating], modes: [sharded]}
    replay: '{"case":{"op":"setxor1d","dtype":"float32","mode":"sharded","inputs":[{"name":"ar1","shape":[3],"dtype":"float32","seed":1919818599},{"name":"ar2","shape":[3],"dtype":"float32","seed":1919818599,"edits":[[2,"-nan"]],"structure":"ordering/structures.py:nudged"}],"calls":[{"function":"setxor1d","args":{"ar1":{"input":0},"ar2":{"input":1},"size":6},"positional":2}],"sharding":{"mesh":[2],"inputs":[[""],[""]],"results":0,"replica":3}},"recipe":{"op":"setxor1d","dtype":"float32","mode":"sharded","shape":[3],"values":"ones","seed":1919818599,"explicit":[[1,2,"-nan"]],"lanes":3,"is_form":true},"extent":{"from_value":1.0000001192092896,"to_value":1.0,"error":1.0000001192092896,"relative_error":1.0,"non_finite":false,"size":3},"witnesses":[{"recipe":{"op":"setxor1d","dtype":"float32","mode":"sharded","shape":[3],"values":"ones","seed":1919818599,"lanes":3,"is_form":true},"fingerprint":"2e27400a30441ee2","size":3},{"recipe":{"op":"setxor1d","dtype":"float32","mode":"sharded","shape":[3],"seed":1919818599,"lanes":3,"is_form":true},"fingerprint":"522a71402b0464d1","size":3}]}'

  sign-mismatch-39ea1e48:
    reason: "The derivative of a complex sign is 0, though the sign turns with its argument."
    backend: jax
    op: sign
    kind: mismatch
    cause: gradient
    grade: wrong
    message: "reverse-mode derivative wrong along a random direction (0, not -0.0292881, 9.27e+05 times the bound) in lane 1 at 2 elements; as vmap of vjp"
    where:
      - {dtypes: [complex], modes: [composed]}
    limits:
      - {dtypes: [complex64], to_value: 3.4e+35, error: 110000000000.0, relative_error: 8.0, non_finite: false, size: 500}
      - {dtypes: [complex128], error: 4.3e+101, relative_error: 8.0, non_finite: false, size: 500}
    replay: '{"case":{"op":"sign","dtype":"complex128","mode":"composed","inputs":[{"name":"x","shape":[1],"dtype":"complex128","seed":441318454,"lanes":2}],"calls":[{"function":"sign","args":{"x":{"input":0}},"positional":1}],"derivative":{"direction":"reverse","inputs":[0],"seed":154},"stack":["vmap","vjp"]},"recipe":{"op":"sign","dtype":"complex128","mode":"composed","shape":[1],"values":"ones","seed":441318454,"is_form":true,"stack":"reverse Jacobian"},"extent":{"from_value":1.0,"to_value":1.0,"error":0.02928810235639485,"relative_error":1.0,"non_finite":false,"size":1},"witnesses":[]}'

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
