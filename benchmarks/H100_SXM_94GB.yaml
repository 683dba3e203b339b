# The H100 with six stacks of HBM2e, on which one source measured speculation.
schema_version: 1
extends: H100
memory: {capacity_gib: 93.05, bandwidth_gb_s: 2400}
