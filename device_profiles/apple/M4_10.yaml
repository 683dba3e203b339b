schema_version: 1
extends: M4_MAX
description: 10-core GPU, 32GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 4.6, bf16: 4.6, fp16: 4.6}
  vector_tflops: {fp32: 4.6, fp16: 4.6}
  units: 10
memory: {capacity_gib: 21.33, bandwidth_gb_s: 120}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
