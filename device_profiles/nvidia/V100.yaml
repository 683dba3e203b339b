schema_version: 1
vendor: NVIDIA
description: SXM2 32GB
architecture: volta
power_w: 300
compute:
  matrix_tflops: {fp32: 15.7, fp16: 125}
  vector_tflops: {fp32: 15.7}
  units: 80
memory: {capacity_gib: 31.46, bandwidth_gb_s: 900, cache_mib: 6}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 150}
sources:
  compute: Lightning-AI tables of FLOP rates
  memory: Wikipedia GPU tables; openxla/xla device queries; published nvidia-smi output; capacity is nvidia-smi's
    less 550 MiB, the usual gap to torch's
  comm_grid: the partial NVLink mesh of a DGX-1, from stas00/ml-engineering; as a full mesh it is an upper
    bound
  power: Wikipedia GPU tables
