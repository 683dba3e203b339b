schema_version: 1
extends: M3_ULTRA
description: 60-core GPU, 256GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 21.3, bf16: 21.3, fp16: 21.3}
  vector_tflops: {fp32: 21.3, fp16: 21.3}
  units: 60
memory: {capacity_gib: 192, bandwidth_gb_s: 800}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon, and the largest size that Apple sells with this GPU;
    the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
