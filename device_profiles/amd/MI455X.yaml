schema_version: 1
vendor: AMD
description: Helios, one GPU
provisional: they are AMD's projections, and its 8-bit and 4-bit rates may be sparse ones, twice too high
devices_per_host: 4
compute:
  matrix_tflops: {fp32: 315, bf16: 5000, fp16: 5000, fp8: 20100, int8: 5000, mxfp4: 40300}
  vector_tflops: {fp32: 315, fp16: 315}
  units: 256
memory: {capacity_gib: 432, bandwidth_gb_s: 23300, cache_mib: 192}
comm_grid:
  rack: {group_size: 72, topology: switch, bandwidth_gb_s: 1800}
  cluster: {group_size: 2304, topology: switch, bandwidth_gb_s: 300}
sources:
  compute: quotes of AMD's product page; stas00/ml-engineering
  memory: quotes of AMD's product page; stas00/ml-engineering; capacity is the marketed one
  comm_grid: quotes of AMD's product page, whose two-way figures are halved
