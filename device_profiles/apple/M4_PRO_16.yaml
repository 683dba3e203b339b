schema_version: 1
extends: M4_MAX
description: 16-core GPU, 64GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 7.36, bf16: 7.36, fp16: 7.36}
  vector_tflops: {fp32: 7.36, fp16: 7.36}
  units: 16
memory: {capacity_gib: 48, bandwidth_gb_s: 273}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon; the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
