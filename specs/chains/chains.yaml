# Classes of graph that compilers fuse. docs/chains.md says how a pattern reads.
chains:
  elementwise:
    count: 160
    patterns:
      - unary|binary unary|binary unary|binary
      - binary binary unary|binary
      - cast unary|binary cast
      - unary|binary <unary binary+
      - comparison selection unary|binary
  reduction:
    count: 480
    patterns:
      - unary|binary reduction
      - binary unary reduction
      - unary binary reduction
      - unary|binary reduction unary|binary
      - binary unary total unary|binary
      - cast|binary unary|binary|cast reduction
      - unary|binary total reduction
      - comparison selection|logical|cast reduction
  # A reduction that is broadcast back, as in a softmax or a layer norm.
  normalisation:
    count: 120
    patterns:
      - total binary+ unary
      - unary total binary+
      - total binary+ unary total binary+
      - total <total binary+
      - total growth binary+ reduction
  contraction:
    count: 480
    patterns:
      - contraction unary|binary reduction
      - contraction binary unary|binary
      - contraction unary reduction
      - contraction binary unary|binary reduction
      - unary|binary|cast contraction unary|binary
      - movement contraction unary|binary reduction
      - movement contraction reduction|elementwise
      - contraction unary|binary contraction
      - contraction movement unary|binary|reduction
      - contraction <contraction binary+
  movement:
    count: 460
    patterns:
      - movement unary|binary reduction
      - unary|binary movement reduction
      - unary|binary layout total
      - movement movement unary|binary|reduction
      - layout unary|binary reduction
      - cut unary|binary reduction
      - growth binary reduction
      - movement unary|binary movement
      - layout movement movement
      - cut <cut binary+
  # Many small problems at once, where the long axis is the batch.
  batched:
    count: 200
    batched: true
    patterns:
      - contraction unary|binary total
      - contraction total
      - matmul_from_left unary|binary total
      - matmul_from_left binary unary
      - unary|binary total unary|binary
      - contraction binary unary|binary
      - movement binary total
  mixed:
    count: 100
    patterns:
      - any any any
      - any any any any any
  # A dozen calls with several results, values that are used more than once, and constants.
  branching:
    count: 750
    branches: any
    patterns:
      - any any any
  # The same with what models have besides, and their gradients.
  programs:
    count: 300
    branches: [any, update, window, loop]
    differentiated: true
    patterns:
      - unary|binary update movement|unary|binary
      - unary|binary shift|set layout
      - any shift layout
      - movement|contraction update unary|binary|reduction
      - unary|binary dynamic_slice unary|binary dynamic_update
      - convolve binary unary pool
      - unary|binary|movement convolve unary|binary|reduction
      - unary|binary pool unary|binary|reduction
      - unary|binary|contraction loop unary|binary|reduction|update
