schema_version: 1
extends: M3_ULTRA
description: 80-core GPU, 256GB unified
memory: {capacity_gib: 192}
