schema_version: 1
extends: M3_ULTRA
description: 18-core GPU, 36GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 7.4, bf16: 7.4, fp16: 7.4}
  vector_tflops: {fp32: 7.4, fp16: 7.4}
  units: 18
memory: {capacity_gib: 27, bandwidth_gb_s: 150}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
