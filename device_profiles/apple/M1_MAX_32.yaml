schema_version: 1
extends: M1_ULTRA_64
description: 32-core GPU, 64GB unified
compute:
  matrix_tflops: {fp32: 10.4, bf16: 10.4, fp16: 10.4}
  vector_tflops: {fp32: 10.4, fp16: 10.4}
  units: 32
memory: {capacity_gib: 48, bandwidth_gb_s: 400}
