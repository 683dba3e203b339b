cimport cython

@cython.final
@cython.trashcan(True)
cdef class Segment:
    cdef Segment parent, child, earlier, later
    cdef object hash_id
    cdef dict other_children
    cdef long long tokens, users
    cdef double bytes_ahead

    cdef Segment find(self, object hash_id)
    cdef void adopt(self, Segment child)
    cdef void disown(self, Segment child)

cdef class Blocks:
    cdef list hash_ids
    cdef long long hash_block_tokens, resident_tokens, shared_tokens, depth
    cdef Segment deepest, left
    cdef double own_bytes

@cython.final
cdef class KVCache:
    cdef readonly double capacity_bytes, free_bytes
    cdef double bytes_per_token, state_bytes
    cdef long long block_size, in_use_tokens
    cdef double[::1] windows
    cdef Segment root, queue

    cdef long long whole_blocks(self, long long tokens) noexcept
    @cython.locals(index=Py_ssize_t)
    cdef double request_bytes(self, long long tokens) noexcept
    cdef double missing_bytes(self, Blocks blocks, long long tokens) noexcept
    @cython.locals(segment=Segment, tokens=cython.longlong)
    cdef long long match(self, Blocks blocks)
    cdef void hold(self, Blocks blocks, long long tokens)
    @cython.locals(short_tokens=cython.longlong)
    cdef void allocate(self, Blocks blocks, double size)
    @cython.locals(segment=Segment)
    cdef void publish(self, Blocks blocks, long long computed_tokens)
    @cython.locals(segment=Segment, left=Segment, full_bytes=double)
    cdef void free(self, Blocks blocks, long long computed_tokens, bint may_return)
    @cython.locals(parent=Segment, segment=Segment)
    cdef Segment _descend(self, Blocks blocks)
    cdef void _revive(self, Segment segment) noexcept
    cdef void _unlink(self, Segment segment) noexcept
    cdef void _append(self, Segment segment) noexcept
