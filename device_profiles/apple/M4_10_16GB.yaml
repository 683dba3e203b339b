schema_version: 1
extends: M4_10
description: 10-core GPU, 16GB unified
memory: {capacity_gib: 10.67}
