schema_version: 1
vendor: none
description: a made-up device for trying tcast out
made_up: true
compute:
  matrix_tflops: {fp32: 99.5, bf16: 353.9, fp16: 353.9, fp8: 707.8, int8: 707.8, nvfp4: 1415.6, mxfp4: 1415.6}
  vector_tflops: {fp32: 5.5, fp16: 11, bf16: 11}
memory: {capacity_gib: 64, bandwidth_gb_s: 1759.219}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 196, latency_us: 1.3, efficiency: 0.7}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50, latency_us: 10, efficiency: 0.7}
efficiency: {compute: 0.7, memory: 0.6}
launch_us: {matrix: 5, vector: 2, collective: 0}
sources:
  compute: Ascend/msmodeling
  memory: Ascend/msmodeling
  comm_grid: Ascend/msmodeling
  notes: 'source uses binary units: 64 GiB and 1.6 TiB/s; vector bf16 equals fp16; efficiencies marked
    uncalibrated in the source'
