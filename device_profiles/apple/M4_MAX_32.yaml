schema_version: 1
extends: M4_MAX
description: 32-core GPU, 36GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 14.72, bf16: 14.72, fp16: 14.72}
  vector_tflops: {fp32: 14.72, fp16: 14.72}
  units: 32
memory: {capacity_gib: 27, bandwidth_gb_s: 410}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon, and the largest size that Apple sells with this GPU;
    the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
