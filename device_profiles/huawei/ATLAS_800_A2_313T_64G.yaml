schema_version: 1
vendor: Huawei
compute:
  matrix_tflops: {fp32: 83, bf16: 294.9, fp16: 313, int8: 626}
  vector_tflops: {fp32: 9, fp16: 18, bf16: 18}
memory: {capacity_gib: 64, bandwidth_gb_s: 1759.219}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 196, latency_us: 0.5, efficiency: 0.7}
  cluster: {group_size: 1024, topology: switch, bandwidth_gb_s: 25, latency_us: 1.5, efficiency: 0.7}
efficiency: {compute: 0.7, memory: 0.6}
launch_us: {matrix: 5, vector: 2, collective: 10}
sources:
  compute: Ascend/msmodeling
  memory: Ascend/msmodeling
  comm_grid: Ascend/msmodeling
  notes: 'source uses binary units: 64 GiB and 1.6 TiB/s; vector bf16 equals fp16; efficiencies marked
    uncalibrated in the source'
