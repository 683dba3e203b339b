schema_version: 1
extends: M3_ULTRA
description: 10-core GPU, 24GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 4.1, bf16: 4.1, fp16: 4.1}
  vector_tflops: {fp32: 4.1, fp16: 4.1}
  units: 10
memory: {capacity_gib: 16, bandwidth_gb_s: 100}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
