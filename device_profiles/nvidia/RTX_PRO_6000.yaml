schema_version: 1
vendor: NVIDIA
description: Blackwell Server Edition 96GB
architecture: blackwell_rtx
power_w: 600
host: {memory_gib: 2048, link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 120, bf16: 467.8, fp16: 467.8, fp8: 935.6, int8: 935.6, nvfp4: 1871.2, mxfp4: 1871.2}
  vector_tflops: {fp32: 120}
  units: 188
memory: {capacity_gib: 95.06, bandwidth_gb_s: 1597, cache_mib: 128}
comm_grid:
  node: {group_size: 8, topology: pcie, bandwidth_gb_s: 64}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  host: servers submitted to MLPerf Inference v5.1
  compute: ai-dynamo/aiconfigurator; quotes of the RTX PRO 6000 Server Edition datasheet; openxla/xla
    device queries; Wikipedia GPU tables
  memory: quotes of the RTX PRO 6000 Server Edition datasheet; ai-dynamo/aiconfigurator; capacity is nvidia-smi's
    less 550 MiB, the usual gap to torch's
  comm_grid: 'ai-dynamo/aiconfigurator; stas00/ml-engineering; node: PCIe 5.0 x16, group size depends
    on the server; 8 as in aiconfigurator; cluster: assumption of the source'
  power: ai-dynamo/aiconfigurator; stas00/ml-engineering
  derived: matrix_fp16 (as bf16)
  notes: 'sources differ on bandwidth: Server Edition datasheet 1597, aiconfigurator uses the Workstation
    1792; matrix rates are the whitepaper rates scaled by aiconfigurator to 2430 MHz'
  calibration: fitted to kernel timings from ai-dynamo/aiconfigurator (Apache-2.0)
