schema_version: 1
vendor: NVIDIA
description: 96GB HBM3, GPU side
architecture: hopper
power_w: 900
host: {memory_gib: 1788, link_gb_s: 450}
compute:
  matrix_tflops: {fp32: 67, tf32: 494.5, bf16: 989, fp16: 989, fp8: 1979, int8: 1979}
  vector_tflops: {fp32: 67}
  units: 132
memory: {capacity_gib: 95.04, bandwidth_gb_s: 4000}
comm_grid:
  node: {group_size: 4, topology: full_mesh, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 25}
sources:
  host: four superchips of 480 GB each, from the NVIDIA GH200 guide
  compute: stas00/ml-engineering; descriptions of two 4-way GH200 systems; test fixture, weak
  memory: stas00/ml-engineering; descriptions of two 4-way GH200 systems; published nvidia-smi, amd-smi
    or hl-smi output; capacity is nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'descriptions of two 4-way GH200 systems; stas00/ml-engineering; node: NVLink 4, 4-way HPC
    nodes; single-GPU systems have no such level; cluster: Slingshot 11 or NDR200'
  power: published nvidia-smi, amd-smi or hl-smi output
  notes: TDP is the nvidia-smi power cap, seen as 700 and 900; an HBM3e variant has 141GB at 4800 GB/s
