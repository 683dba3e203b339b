schema_version: 1
vendor: NVIDIA
description: Rubin, Vera Rubin NVL72, one GPU
architecture: rubin
provisional: its bandwidths differ between announcements, and no kernel was measured on this generation
devices_per_host: 4
compute:
  matrix_tflops: {fp32: 130, tf32: 2000, bf16: 4000, fp16: 4000, fp8: 17500, int8: 263.1, nvfp4: 35000, mxfp4: 35000}
  vector_tflops: {fp32: 130, fp16: 131.6}
  units: 212
memory: {capacity_gib: 278.56, bandwidth_gb_s: 19200, cache_mib: 126}
comm_grid:
  rack: {group_size: 72, topology: switch, bandwidth_gb_s: 1500}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 200}
sources:
  compute: stas00/ml-engineering; quotes of NVIDIA's product page; openxla/xla device queries
  memory: quotes of NVIDIA's product page; openxla/xla device queries
  comm_grid: quotes of NVIDIA's product page, whose 3,000 GB/s is halved; the announcement gave 3,600
  derived: matrix_int8, vector_fp16
