schema_version: 1
vendor: AWS
description: one chip
provisional: AWS's pages disagree on its links
devices_per_host: 4
compute:
  matrix_tflops: {fp32: 183, tf32: 671, bf16: 671, fp16: 671, fp8: 2517, mxfp4: 2517}
  vector_tflops: {fp32: 9.6}
memory: {capacity_gib: 144, bandwidth_gb_s: 4900}
comm_grid:
  ultraserver: {group_size: 144, topology: switch, bandwidth_gb_s: 1024}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 25}
sources:
  compute: AWS Neuron documentation
  memory: AWS Neuron documentation; capacity is the marketed one
  comm_grid: AWS Neuron documentation, whose 2,048 is halved; its pages disagree
  derived: vector_fp32
