schema_version: 1
extends: RX_7900_XTX
description: Radeon PRO W7900 48GB
power_w: 295
compute:
  matrix_tflops: {fp32: 61.32, bf16: 122.6, fp16: 122.6, int8: 122.6}
  vector_tflops: {fp32: 61.32, fp16: 122.6}
  units: 96
memory: {capacity_gib: 47.9, bandwidth_gb_s: 864, cache_mib: 6}
