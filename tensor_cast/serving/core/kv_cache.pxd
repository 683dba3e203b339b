cimport cython

from tensor_cast.serving.core.prefix_tree cimport Blocks, Segment
from tensor_cast.serving.core.tiers cimport Tier

@cython.final
cdef class KVCache:
    cdef readonly double capacity_bytes, free_bytes
    cdef double bytes_per_token, state_bytes
    cdef long long block_size, in_use_tokens, host_tokens, disk_tokens
    cdef readonly Tier host, disk
    cdef double[::1] windows
    cdef readonly Segment root
    cdef Segment queue

    cdef long long whole_blocks(self, long long tokens) noexcept
    @cython.locals(index=Py_ssize_t)
    cdef double request_bytes(self, long long tokens) noexcept
    cdef double missing_bytes(self, Blocks blocks, long long tokens) noexcept
    @cython.locals(segment=Segment, tokens=cython.longlong, depth=Py_ssize_t)
    cdef long long match(self, Blocks blocks)
    cdef long long usable(self, long long matched_tokens, long long total_tokens)
    @cython.locals(segment=Segment)
    cdef void hold(self, Blocks blocks, long long tokens)
    cdef void allocate(self, Blocks blocks, double size)
    @cython.locals(segment=Segment, start=cython.longlong)
    cdef void publish(self, Blocks blocks, long long computed_tokens)
    @cython.locals(segment=Segment, left=Segment, full_bytes=double)
    cdef void free(self, Blocks blocks, long long computed_tokens, bint may_return)
    @cython.locals(short_tokens=cython.longlong, segment=Segment)
    cdef void _take_free(self, double size)
    @cython.locals(parent=Segment, segment=Segment)
    cdef Segment _descend(self, Blocks blocks)
    cdef void _revive(self, Segment segment) noexcept
    cdef void _unlink(self, Segment segment) noexcept
    cdef void _append(self, Segment segment) noexcept
