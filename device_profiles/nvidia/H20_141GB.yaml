schema_version: 1
vendor: NVIDIA
description: H20-3e, 141GB HBM3e
architecture: hopper
provisional: its bandwidth comes from one source, and its rates are those of H20
power_w: 500
compute:
  matrix_tflops: {fp32: 44, tf32: 74, bf16: 148, fp16: 148, fp8: 296, int8: 296}
  vector_tflops: {fp32: 44}
  units: 78
memory: {capacity_gib: 139.86, bandwidth_gb_s: 4800, cache_mib: 60}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: the rooflinebound tool; published H20 tables
  memory: the rooflinebound tool; published nvidia-smi output; capacity is nvidia-smi's less 550 MiB, the usual
    gap to torch's
  comm_grid: as H20, from alibaba/InferSim
  power: published nvidia-smi output
  derived: matrix_fp32, matrix_tf32, matrix_fp16, matrix_int8, vector_fp32, compute_units, l2
