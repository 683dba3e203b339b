schema_version: 1
vendor: NVIDIA
description: 144GB HBM3e, GPU side
architecture: hopper
power_w: 900
devices_per_host: 2
compute:
  matrix_tflops: {fp32: 67, tf32: 494.5, bf16: 989, fp16: 989, fp8: 1979, int8: 1979}
  vector_tflops: {fp32: 67}
  units: 132
memory: {capacity_gib: 142.85, bandwidth_gb_s: 4800}
comm_grid:
  node: {group_size: 2, topology: full_mesh, bandwidth_gb_s: 450}
sources:
  compute: stas00/ml-engineering
  memory: stas00/ml-engineering; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: a server of two superchips, from MLPerf Inference v5.1
  power: stas00/ml-engineering
