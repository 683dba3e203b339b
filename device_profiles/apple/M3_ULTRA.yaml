schema_version: 1
vendor: Apple
description: 80-core GPU, 512GB unified
other_names: [M3_ULTRA_80]
architecture: apple_m3
provisional: Apple publishes no rates or power, and the system shares its memory
power_w: 180
devices_per_host: 1
host: {is_unified: true}
compute:
  matrix_tflops: {fp32: 28.4, bf16: 28.4, fp16: 28.4}
  vector_tflops: {fp32: 28.4, fp16: 28.4}
  units: 80
memory: {capacity_gib: 384, bandwidth_gb_s: 819}
sources:
  compute: huggingface/huggingface.js
  memory: press reports; three quarters of the shared memory are assumed to be usable
  comm_grid: one GPU in a machine, with no usual network
  power: huggingface/huggingface.js
  derived: matrix_fp32, matrix_fp16, matrix_bf16, vector_fp32, vector_fp16
