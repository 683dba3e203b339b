schema_version: 1
extends: M4_MAX
description: 40-core GPU, 128GB unified
architecture: apple_m5
power_w: null
compute:
  matrix_tflops: {fp32: 22.8, bf16: 91.2, fp16: 91.2}
  vector_tflops: {fp32: 22.8, fp16: 22.8}
  units: 40
memory: {capacity_gib: 96, bandwidth_gb_s: 614}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as four times the
    fp32 rate, for its neural accelerators
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
