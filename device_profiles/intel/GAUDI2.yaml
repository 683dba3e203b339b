schema_version: 1
vendor: Intel
description: HL-225 96GB
power_w: 600
compute:
  matrix_tflops: {bf16: 432, fp8: 865}
  vector_tflops: {bf16: 11}
memory: {capacity_gib: 95.25, bandwidth_gb_s: 2460}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 262.5}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 37.5}
sources:
  compute: stas00/ml-engineering; quote of the Intel Gaudi 2 figures; Intel Gaudi 3 slides (a copy)
  memory: stas00/ml-engineering; Intel Gaudi 3 slides (a copy); published nvidia-smi, amd-smi or hl-smi
    output
  comm_grid: 'stas00/ml-engineering; node: 21 x 100GbE RoCE, the 300 often quoted counts the 3 scale-out
    ports; cluster: 3 x 100GbE on chip'
  power: stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi output
  notes: fp32, tf32, fp16 and int8 are supported but unpublished; vector figure is bf16; 2 MMEs; other
    on-chip memory is SRAM; 768 MiB in use at idle
