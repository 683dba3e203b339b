schema_version: 1
extends: M5_MAX_40
description: 16-core GPU, 64GB unified
compute:
  matrix_tflops: {fp32: 9.12, bf16: 36.48, fp16: 36.48}
  vector_tflops: {fp32: 9.12, fp16: 9.12}
  units: 16
memory: {capacity_gib: 48, bandwidth_gb_s: 307}
