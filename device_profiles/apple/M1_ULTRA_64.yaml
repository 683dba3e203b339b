schema_version: 1
extends: M4_MAX
description: 64-core GPU, 128GB unified
architecture: apple_m1
power_w: null
compute:
  matrix_tflops: {fp32: 21, bf16: 21, fp16: 21}
  vector_tflops: {fp32: 21, fp16: 21}
  units: 64
memory: {capacity_gib: 96, bandwidth_gb_s: 800}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
