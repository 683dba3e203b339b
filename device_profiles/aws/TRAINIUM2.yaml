schema_version: 1
vendor: AWS
description: one chip
compute:
  matrix_tflops: {fp32: 181, tf32: 667, bf16: 667, fp16: 667, fp8: 1299}
  vector_tflops: {fp32: 8}
memory: {capacity_gib: 96, bandwidth_gb_s: 2900}
comm_grid:
  node: {group_size: 16, topology: torus_2d, bandwidth_gb_s: 512}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  compute: AWS Neuron documentation; stas00/ml-engineering
  memory: AWS Neuron documentation; stas00/ml-engineering
  comm_grid: 'AWS Neuron documentation; stas00/ml-engineering; node: NeuronLink-v3, 4x4, AWS gives 1024
    per chip with no direction; halved, as ml-engineering does; cluster: EFAv3, derived: 3200 Gbit/s per
    16 chips'
  derived: vector_fp32 (8 cores x 1)
  notes: capacity is 96 GiB; scalar engines add 8 x 1.2 TFLOP/s; per-core figures sum to 632 (bf16) and
    1264 (fp8); other on-chip memory is SBUF
