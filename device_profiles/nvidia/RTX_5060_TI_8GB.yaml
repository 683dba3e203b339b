schema_version: 1
extends: RTX_5060_TI
description: 8GB
memory: {capacity_gib: 7.55}
