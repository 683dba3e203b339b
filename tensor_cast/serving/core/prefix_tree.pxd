cimport cython

@cython.final
cdef class SpanTable:
    cdef const int[::1] parent, end
    cdef const long long[::1] key

    cdef list path_to(self, Py_ssize_t span)

@cython.final
@cython.trashcan(True)
cdef class Segment:
    cdef readonly Segment parent, child
    cdef Segment earlier, later
    cdef readonly dict other_children
    cdef readonly long long key, tokens, offloaded_tokens, written_tokens, users
    cdef double bytes_ahead

    cdef Segment find(self, long long key)
    cdef void adopt(self, Segment child)
    cdef void leave_if_empty(self)

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Blocks:
    cdef SpanTable spans
    cdef list path
    cdef long long adapter, assumed_hit_tokens, shared_tokens, depth
    cdef Segment deepest, left
    cdef double own_bytes

    @cython.locals(span=Py_ssize_t)
    cdef long long key(self, Py_ssize_t depth)
    @cython.locals(span=Py_ssize_t)
    cdef long long end(self, Py_ssize_t depth)
