schema_version: 1
vendor: Huawei
compute:
  matrix_tflops: {fp32: 99.5, bf16: 353.9, fp16: 376, int8: 752}
  vector_tflops: {fp32: 11, fp16: 22, bf16: 22}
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
