schema_version: 1
vendor: Huawei
compute:
  matrix_tflops: {fp32: 189, bf16: 378, fp16: 378, fp8: 756, int8: 756, mxfp4: 1512}
  vector_tflops: {fp32: 24, fp16: 47, bf16: 47}
memory: {capacity_gib: 84, bandwidth_gb_s: 1539.316}
comm_grid:
  board: {group_size: 4, topology: full_mesh, bandwidth_gb_s: 159, latency_us: 1.5, efficiency: 0.85}
  socket: {group_size: 8, topology: pcie, bandwidth_gb_s: 32, latency_us: 3, efficiency: 0.56}
  node: {group_size: 16, topology: pcie, bandwidth_gb_s: 24, latency_us: 4.5, efficiency: 0.525}
efficiency: {compute: 0.9, memory: 0.8}
launch_us: {matrix: 5, vector: 2, collective: 5}
sources:
  compute: Ascend/msmodeling
  memory: Ascend/msmodeling
  comm_grid: 'Ascend/msmodeling; board: UB, 3 links; socket: PCIe, modelled as a switch in the source;
    node: PCIe between CPUs, modelled as a switch in the source'
  notes: 'source uses binary units: 84 GiB and 1.4 TiB/s; vector bf16 equals fp16; fp32 matrix rate assumes
    HF32'
