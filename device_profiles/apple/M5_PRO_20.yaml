schema_version: 1
extends: M5_MAX_40
description: 20-core GPU, 64GB unified
compute:
  matrix_tflops: {fp32: 11.4, bf16: 45.6, fp16: 45.6}
  vector_tflops: {fp32: 11.4, fp16: 11.4}
  units: 20
memory: {capacity_gib: 48, bandwidth_gb_s: 307}
