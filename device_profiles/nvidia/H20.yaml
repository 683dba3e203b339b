schema_version: 1
vendor: NVIDIA
description: 96GB
architecture: hopper
power_w: 500
compute:
  matrix_tflops: {fp32: 44, tf32: 74, bf16: 148, fp16: 148, fp8: 296, int8: 296}
  vector_tflops: {fp32: 44}
  units: 78
memory: {capacity_gib: 95.04, bandwidth_gb_s: 4000, cache_mib: 60}
comm_grid:
  node: {group_size: 8, topology: switch, bandwidth_gb_s: 450}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: zangshuxian.com; alibaba/InferSim; willitrunai.com; ke60.top
  memory: zangshuxian.com; willitrunai.com; published nvidia-smi, amd-smi or hl-smi output; capacity is
    nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'alibaba/InferSim; willitrunai.com; node: NVLink 4 + NVSwitch, group size and topology as
    HGX H100; cluster: 200 on servers with 4 NICs'
  power: published nvidia-smi, amd-smi or hl-smi output
  derived: matrix_bf16 (as fp16)
  notes: 'sources differ on TDP: nvidia-smi cap 500, willitrunai.com 400; InferSim gives 4096 GB/s; a
    141GB variant exists; no vendor datasheet found'
