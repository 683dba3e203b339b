schema_version: 1
vendor: AMD
description: Ryzen AI Max+ 395, Radeon 8060S, 128GB unified
architecture: rdna3
provisional: its rates are users' estimates, and the system shares its memory
power_w: 120
devices_per_host: 1
host: {is_unified: true}
compute:
  matrix_tflops: {fp32: 29.7, bf16: 59.4, fp16: 59.4}
  vector_tflops: {fp32: 29.7}
  units: 40
memory: {capacity_gib: 96, bandwidth_gb_s: 256}
sources:
  compute: community notes on gfx1151
  memory: community notes on gfx1151; three quarters of the shared memory are assumed to be usable
  comm_grid: one GPU in a machine, with no usual network
  power: huggingface/huggingface.js
