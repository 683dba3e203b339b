schema_version: 1
vendor: Intel
description: HL-325L 128GB
power_w: 900
compute:
  matrix_tflops: {fp32: 229, tf32: 459, bf16: 1835, fp16: 459, fp8: 1835}
  vector_tflops: {fp32: 14.35, fp16: 28.7}
memory: {capacity_gib: 127.34, bandwidth_gb_s: 3670, cache_mib: 96}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 525}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 75}
sources:
  compute: Intel Gaudi 3 slides (a copy); stas00/ml-engineering; hmc-tech.com
  memory: Intel Gaudi 3 slides (a copy); stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi
    output
  comm_grid: 'stas00/ml-engineering; Intel Gaudi 3 slides (a copy); node: 21 x 200GbE RoCE, the 600 often
    quoted counts the 3 scale-out ports; cluster: 3 x 200GbE on chip'
  power: stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi output
  notes: 'sources differ on bf16 and fp8: Intel 1835, ml-engineering 1677 at the shipped 1600 MHz clock;
    8 MMEs; 672 MiB in use at idle'
