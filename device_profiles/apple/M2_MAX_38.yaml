schema_version: 1
extends: M2_ULTRA_76
description: 38-core GPU, 96GB unified
compute:
  matrix_tflops: {fp32: 13.49, bf16: 13.49, fp16: 13.49}
  vector_tflops: {fp32: 13.49, fp16: 13.49}
  units: 38
memory: {capacity_gib: 72, bandwidth_gb_s: 400}
