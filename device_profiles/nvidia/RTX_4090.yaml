schema_version: 1
vendor: NVIDIA
description: 24GB
architecture: ada
power_w: 450
compute:
  matrix_tflops: {fp32: 82.6, tf32: 82.6, bf16: 165.2, fp16: 165.2, fp8: 330.3, int8: 660.6}
  vector_tflops: {fp32: 82.6, fp16: 82.6}
  units: 128
memory: {capacity_gib: 23.52, bandwidth_gb_s: 1008, cache_mib: 72}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32, peer_to_peer: false}
sources:
  compute: hmc-tech.com; quotes of NVIDIA whitepapers (RTX 4090 bf16); Wikipedia GPU tables
  memory: Wikipedia GPU tables; hmc-tech.com; infercrane/infercrane; capacity from a vLLM start-up log
  comm_grid: 'Wikipedia GPU tables; ai-dynamo/aiconfigurator; 8 cards a server is assumed; node: PCIe
    4.0 x16, no standard server'
  power: Wikipedia GPU tables; hmc-tech.com
  notes: 'fp32-accumulate rates; with fp16 accumulate fp16 is 330.3 and fp8 660.6; sources differ: lightning
    lists bf16 82.6'
