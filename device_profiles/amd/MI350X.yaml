schema_version: 1
vendor: AMD
description: 288GB
architecture: cdna4
power_w: 1000
compute:
  matrix_tflops: {fp32: 144.2, bf16: 2300, fp16: 2300, fp8: 4600, int8: 4600, mxfp4: 9200}
  vector_tflops: {fp32: 144.2, fp16: 144.2}
  units: 256
memory: {capacity_gib: 288, bandwidth_gb_s: 8000, cache_mib: 32}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 535.5}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 50}
sources:
  compute: stas00/ml-engineering; quotes of AMD's product page
  memory: stas00/ml-engineering; quotes of AMD's product page; capacity is the marketed one
  comm_grid: stas00/ml-engineering; the network is that of MI355X
  power: stas00/ml-engineering
