schema_version: 1
extends: M2_ULTRA_76
description: 30-core GPU, 96GB unified
compute:
  matrix_tflops: {fp32: 10.65, bf16: 10.65, fp16: 10.65}
  vector_tflops: {fp32: 10.65, fp16: 10.65}
  units: 30
memory: {capacity_gib: 72, bandwidth_gb_s: 400}
