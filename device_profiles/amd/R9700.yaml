schema_version: 1
extends: RX_9070_XT
description: Radeon AI PRO R9700 32GB
power_w: 300
compute:
  matrix_tflops: {fp32: 47.84, bf16: 191.4, fp16: 191.4, fp8: 382.7, int8: 382.7}
  vector_tflops: {fp32: 47.84, fp16: 95.68}
  units: 64
memory: {capacity_gib: 31.9, bandwidth_gb_s: 644.6, cache_mib: 8}
