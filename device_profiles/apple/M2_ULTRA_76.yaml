schema_version: 1
extends: M4_MAX
description: 76-core GPU, 192GB unified
architecture: apple_m2
power_w: null
compute:
  matrix_tflops: {fp32: 27.2, bf16: 27.2, fp16: 27.2}
  vector_tflops: {fp32: 27.2, fp16: 27.2}
  units: 76
memory: {capacity_gib: 144, bandwidth_gb_s: 800}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
