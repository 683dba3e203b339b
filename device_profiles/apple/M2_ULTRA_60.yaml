schema_version: 1
extends: M2_ULTRA_76
description: 60-core GPU, 192GB unified
compute:
  matrix_tflops: {fp32: 21.47, bf16: 21.47, fp16: 21.47}
  vector_tflops: {fp32: 21.47, fp16: 21.47}
  units: 60
memory: {capacity_gib: 144, bandwidth_gb_s: 800}
