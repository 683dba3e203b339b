schema_version: 1
extends: M5_MAX_40
description: 80-core GPU, 512GB unified
compute:
  matrix_tflops: {fp32: 45.6, bf16: 182.4, fp16: 182.4}
  vector_tflops: {fp32: 45.6, fp16: 45.6}
  units: 80
memory: {capacity_gib: 384, bandwidth_gb_s: 1228}
sources:
  notes: its rates are estimated as twice those of M5_MAX_40, and its memory as that of M3_ULTRA
