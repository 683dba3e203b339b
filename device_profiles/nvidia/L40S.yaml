schema_version: 1
vendor: NVIDIA
description: 48GB
architecture: ada
power_w: 350
host: {memory_gib: 2048, link_gb_s: 32}
compute:
  matrix_tflops: {fp32: 91.6, tf32: 183, bf16: 362, fp16: 362, fp8: 733, int8: 733}
  vector_tflops: {fp32: 91.6}
  units: 142
memory: {capacity_gib: 44.52, bandwidth_gb_s: 864, cache_mib: 96}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 32}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: servers submitted to MLPerf Inference v5.1
  compute: stas00/ml-engineering; ai-dynamo/aiconfigurator; published torch device properties output;
    ying-wen/evokernel-spec
  memory: ai-dynamo/aiconfigurator; stas00/ml-engineering; infercrane/infercrane; published torch device
    properties output
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 4.0 x16, group size depends
    on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  notes: usable memory with ECC on
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
