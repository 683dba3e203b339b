schema_version: 1
vendor: Huawei
description: one die
compute:
  matrix_tflops: {fp32: 75, bf16: 245.8, fp16: 280, int8: 560}
  vector_tflops: {fp32: 8, fp16: 16, bf16: 16}
memory: {capacity_gib: 64, bandwidth_gb_s: 1759.219}
comm_grid:
  package: {group_size: 2, topology: switch, bandwidth_gb_s: 224, latency_us: 0.2, efficiency: 0.7}
  node: {group_size: 16, topology: switch, bandwidth_gb_s: 196, latency_us: 0.5, efficiency: 0.7}
  cluster: {group_size: 768, topology: switch, bandwidth_gb_s: 196, latency_us: 5.5, efficiency: 0.7}
efficiency: {compute: 0.7, memory: 0.6}
launch_us: {matrix: 5, vector: 2, collective: 10}
sources:
  compute: Ascend/msmodeling
  memory: Ascend/msmodeling
  comm_grid: 'Ascend/msmodeling; package: SIO; node: 1-level CLOS; cluster: 2-level CLOS'
  notes: 'source uses binary units: 64 GiB and 1.6 TiB/s; vector bf16 equals fp16; efficiencies marked
    uncalibrated in the source'
