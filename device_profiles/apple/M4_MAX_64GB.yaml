schema_version: 1
extends: M4_MAX
description: 40-core GPU, 64GB unified
memory: {capacity_gib: 48}
