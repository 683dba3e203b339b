schema_version: 1
vendor: NVIDIA
description: DGX Spark, 128GB unified
architecture: blackwell_rtx
provisional: its 16-bit rate is derived from a sparse 4-bit one, and one source gives half of it; the system
  shares its memory
power_w: 140
devices_per_host: 1
host: {is_unified: true}
compute:
  matrix_tflops: {fp32: 31, bf16: 125, fp16: 125, fp8: 250, int8: 250, nvfp4: 500, mxfp4: 500}
  vector_tflops: {fp32: 31}
  units: 48
memory: {capacity_gib: 121.63, bandwidth_gb_s: 273, cache_mib: 24}
comm_grid:
  pair: {group_size: 2, topology: full_mesh, bandwidth_gb_s: 25}
sources:
  compute: a press report of NVIDIA's Hot Chips talk; derivations from NVIDIA's headline figure
  memory: published device queries; a press report of NVIDIA's Hot Chips talk
  comm_grid: two boxes cabled directly at 200 Gbit/s, from press reports
  power: a press report of NVIDIA's Hot Chips talk; huggingface/huggingface.js
  derived: matrix_fp4, matrix_fp8, matrix_int8, matrix_fp16, matrix_bf16
