schema_version: 1
extends: M3_ULTRA
description: 30-core GPU, 96GB unified
power_w: null
compute:
  matrix_tflops: {fp32: 10.65, bf16: 10.65, fp16: 10.65}
  vector_tflops: {fp32: 10.65, fp16: 10.65}
  units: 30
memory: {capacity_gib: 72, bandwidth_gb_s: 300}
sources:
  compute: huggingface/huggingface.js, scaled by the cores; the matrix rates are estimated as the fp32 rate
  memory: llama.cpp's scoreboard for Apple silicon, and the largest size that Apple sells with this GPU;
    the GPU is assumed to get three quarters of the memory,
    or two thirds of 32GB or less
  power: null
