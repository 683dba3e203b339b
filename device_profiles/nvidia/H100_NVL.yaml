schema_version: 1
vendor: NVIDIA
description: PCIe 94GB, one card
architecture: hopper
power_w: 400
compute:
  matrix_tflops: {fp32: 60, tf32: 417.5, bf16: 835.5, fp16: 835.5, fp8: 1670.5, int8: 1670.5}
  vector_tflops: {fp32: 60}
  units: 132
memory: {capacity_gib: 93.05, bandwidth_gb_s: 3900}
comm_grid:
  bridge: {group_size: 2, topology: full_mesh, bandwidth_gb_s: 300}
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
sources:
  compute: copies of the NVIDIA H100 NVL datasheet; Lightning-AI/pytorch-lightning; gpu.blog
  memory: copies of the NVIDIA H100 NVL datasheet; aiminingco.com; published nvidia-smi, amd-smi or hl-smi
    output; capacity is nvidia-smi's less 550 MiB, the usual gap to torch's
  comm_grid: 'copies of the NVIDIA H100 NVL datasheet; aiminingco.com; gpu.blog; ai-dynamo/aiconfigurator;
    bridge: NVLink bridge; 8 cards a server is assumed; node: PCIe 5.0 x16'
  power: stas00/ml-engineering; published nvidia-smi, amd-smi or hl-smi output
  notes: datasheet sparse figures halved
