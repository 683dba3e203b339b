schema_version: 1
vendor: NVIDIA
description: 16GB
architecture: turing
power_w: 70
compute:
  matrix_tflops: {fp32: 8.1, fp16: 65, int8: 130}
  vector_tflops: {fp32: 8.1, fp16: 16.3}
  units: 40
memory: {capacity_gib: 14.58, bandwidth_gb_s: 320, cache_mib: 4}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 16}
sources:
  compute: Lightning-AI/pytorch-lightning; hmc-tech.com; Wikipedia GPU tables; published torch device
    properties output; topcpu.net
  memory: Wikipedia GPU tables; topcpu.net; infercrane/infercrane; published torch device properties output
  comm_grid: 'topcpu.net; 8 cards a server is assumed; node: PCIe 3.0 x16, derived: half of PCIe 4.0 x16'
  power: Wikipedia GPU tables; topcpu.net
