schema_version: 1
extends: ARC_B580
description: Arc A770 16GB
architecture: xe_hpg
power_w: 225
host: {link_gb_s: 32}
compute:
  matrix_tflops: {fp32: 19.66, bf16: 157.3, fp16: 157.3, int8: 314.6}
  vector_tflops: {fp32: 19.66, fp16: 39.32}
  units: 32
memory: {capacity_gib: 15.2, bandwidth_gb_s: 512, cache_mib: 16}
comm_grid:
  node: {bandwidth_gb_s: 32}
sources:
  comm_grid: PCIe 4.0 x16; 8 cards a server is assumed
