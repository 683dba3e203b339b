schema_version: 1
extends: RTX_4060_TI
description: 16GB
memory: {capacity_gib: 15.55}
