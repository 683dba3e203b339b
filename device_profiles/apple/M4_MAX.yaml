schema_version: 1
vendor: Apple
description: 40-core GPU, 128GB unified
other_names: [M4_MAX_40]
architecture: apple_m4
provisional: Apple publishes no rates or power, and the system shares its memory
power_w: 100
devices_per_host: 1
host: {is_unified: true}
compute:
  matrix_tflops: {fp32: 18.4, bf16: 18.4, fp16: 18.4}
  vector_tflops: {fp32: 18.4, fp16: 18.4}
  units: 40
memory: {capacity_gib: 96, bandwidth_gb_s: 546}
sources:
  compute: huggingface/huggingface.js
  memory: a published comparison table; three quarters of the shared memory are assumed to be usable
  comm_grid: one GPU in a machine, with no usual network
  power: huggingface/huggingface.js
  derived: matrix_fp32, matrix_fp16, matrix_bf16, vector_fp32, vector_fp16
