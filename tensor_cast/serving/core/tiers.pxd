cimport cython

from tensor_cast.serving.core.prefix_tree cimport Segment

@cython.final
cdef class Link:
    cdef readonly double us_per_token, free_us, busy_us

    cdef double carry(self, double now_us, long long tokens) noexcept

@cython.final
cdef class Tier:
    cdef readonly long long capacity_tokens, used_tokens, unwritten_tokens
    cdef readonly Link link
    cdef readonly Tier below
    cdef readonly object held

    @cython.locals(oldest=Segment, held=cython.longlong, moved=cython.longlong)
    cdef void put(self, Segment segment, long long tokens)
    @cython.locals(tokens=cython.longlong)
    cdef long long take(self, Segment segment)
