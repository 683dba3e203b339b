schema_version: 1
vendor: Intel
description: Arc Pro B60 24GB
architecture: xe2
power_w: 200
compute:
  matrix_tflops: {fp32: 12.28, bf16: 98.3, fp16: 98.3, int8: 197}
  vector_tflops: {fp32: 12.28, fp16: 24.58}
  units: 20
memory: {capacity_gib: 22.71, bandwidth_gb_s: 456}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: ai-dynamo/aiconfigurator; hmc-tech.com; published torch device properties output
  memory: ai-dynamo/aiconfigurator; published torch device properties output
  comm_grid: 'ai-dynamo/aiconfigurator; node: PCIe 5.0 x8, aiconfigurator models 28.4 effective and measured
    2 us peer latency; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; hmc-tech.com
  notes: 'sources differ on L2: spec sites give 4 and 10; xla gives 18 for the B580 on the same die'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
