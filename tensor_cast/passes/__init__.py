"""Pure steps from `Graph` to `Graph`: quantise, shard, fuse and cut into stages."""
