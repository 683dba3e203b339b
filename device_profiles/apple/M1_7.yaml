schema_version: 1
extends: M1_ULTRA_64
description: 7-core GPU, 16GB unified
compute:
  matrix_tflops: {fp32: 2.27, bf16: 2.27, fp16: 2.27}
  vector_tflops: {fp32: 2.27, fp16: 2.27}
  units: 7
memory: {capacity_gib: 10.67, bandwidth_gb_s: 68}
