cimport cython

from tensor_cast.serving.core.kv_cache cimport KVCache
from tensor_cast.serving.core.prefix_tree cimport Blocks, SpanTable

@cython.final
cdef class Arrivals:
    cdef const Py_ssize_t[::1] order
    cdef const double[::1] arrival_s, think_s
    cdef const int[::1] input_len, prompt_len, output_len, adapter, prefix
    cdef int[::1] first_child, next_sibling
    cdef SpanTable spans
    cdef list no_path
    cdef bint has_turns
    cdef long long first_index, num_sent

    @cython.locals(blocks=Blocks)
    cdef Blocks blocks(self, Py_ssize_t row, double cached_share)
    @cython.locals(blocks=Blocks, row=Py_ssize_t, index=Py_ssize_t, tokens=cython.longlong)
    cpdef object cached_tokens(self, KVCache cache, const Py_ssize_t[::1] rows)
    @cython.locals(row=Py_ssize_t)
    cdef void _link_children(self, const int[::1] parent)

@cython.final
cdef class Session:
    cdef Arrivals arrivals
    cdef double delay_us
    cdef long long open_turns
