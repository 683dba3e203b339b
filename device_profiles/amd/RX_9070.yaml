schema_version: 1
extends: RX_9070_XT
description: Radeon RX 9070 16GB
power_w: 220
compute:
  matrix_tflops: {fp32: 36.13, bf16: 144.5, fp16: 144.5, fp8: 289, int8: 289}
  vector_tflops: {fp32: 36.13, fp16: 72.26}
  units: 56
memory: {capacity_gib: 15.9, bandwidth_gb_s: 644.6, cache_mib: 8}
