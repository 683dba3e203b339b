schema_version: 1
extends: M3_ULTRA
description: 14-core GPU, 36GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 5.76, bf16: 5.76, fp16: 5.76}
  vector_tflops: {fp32: 5.76, fp16: 5.76}
  units: 14
memory: {capacity_gib: 27, bandwidth_gb_s: 150}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
