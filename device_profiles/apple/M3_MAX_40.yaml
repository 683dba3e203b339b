schema_version: 1
extends: M3_ULTRA
description: 40-core GPU, 128GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 14.2, bf16: 14.2, fp16: 14.2}
  vector_tflops: {fp32: 14.2, fp16: 14.2}
  units: 40
memory: {capacity_gib: 96, bandwidth_gb_s: 400}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
