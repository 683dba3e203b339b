schema_version: 1
extends: M4_PRO_20
description: 20-core GPU, 24GB unified
memory: {capacity_gib: 16}
