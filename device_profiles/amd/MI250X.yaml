schema_version: 1
vendor: AMD
description: one GCD, which is half a module and what software sees as a device
architecture: cdna2
power_w: 280
compute:
  matrix_tflops: {fp32: 47.85, bf16: 191.5, fp16: 191.5, int8: 191.5}
  vector_tflops: {fp32: 23.95}
  units: 110
memory: {capacity_gib: 63.98, bandwidth_gb_s: 1640, cache_mib: 8}
comm_grid:
  module: {group_size: 2, topology: full_mesh, bandwidth_gb_s: 200}
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 175}
  cluster: {group_size: 2048, topology: switch, bandwidth_gb_s: 12.5}
sources:
  compute: stas00/ml-engineering; quotes of the AMD MI250X page; ROCm documentation; published torch device
    properties output
  memory: stas00/ml-engineering; ROCm documentation; published torch device properties output
  comm_grid: 'stas00/ml-engineering; Frontier user guide; ROCm documentation; the partial mesh is taken
    as a full one; node: Infinity Fabric, per module, sum of 7 links of 50, an upper bound; 50-100 between
    GCDs of different modules; 200 between the 2 GCDs of one module; cluster: Slingshot, derived: 4 NICs
    for 4 modules'
  power: stas00/ml-engineering; quotes of the AMD MI250X page
  derived: memory_torch_total (2 x 65520)
  notes: software sees each GCD as a device with half of every figure (65520 MiB); 560 W peak, 500 W TDP;
    AMD rounds bandwidth to 3200
