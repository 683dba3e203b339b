schema_version: 1
extends: ARC_B60
description: Arc Pro B70 32GB
provisional: its rates are estimated from those of ARC_B60
power_w: null
host: {link_gb_s: 64}
compute:
  matrix_tflops: {fp32: 19.65, bf16: 157.2, fp16: 157.2, int8: 314.4}
  vector_tflops: {fp32: 19.65, fp16: 39.3}
  units: 32
memory: {capacity_gib: 30.4, bandwidth_gb_s: 608}
comm_grid:
  node: {bandwidth_gb_s: 64}
  cluster: null
sources:
  compute: estimated as those of ARC_B60, scaled from 20 cores to 32
  memory: whichllm; the driver is assumed to take 5%
  power: null
  notes: null
  calibration: null
  comm_grid: PCIe 5.0 x16; 8 cards a server is assumed
