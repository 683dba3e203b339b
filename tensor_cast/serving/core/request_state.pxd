cimport cython

from tensor_cast.serving.core.arrivals cimport Session
from tensor_cast.serving.core.heap cimport Heap
from tensor_cast.serving.core.prefix_tree cimport Blocks

ctypedef long long count_t

@cython.final
cdef class Cohort:
    cdef count_t step, ended_step, count, joined
    cdef double computed_at_step_zero, last_token_us, joined_us
    cdef Heap calendar

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class RequestState:
    cdef readonly count_t index
    cdef count_t prompt_len, output_len, num_computed_tokens, num_output_tokens, num_cached_tokens
    cdef count_t num_preemptions, rank, order, last_step, num_host_tokens, num_disk_tokens, home
    cdef double arrived_us, queued_us, loaded_us
    cdef Session session
    cdef bint has_remote_kv, is_deferred, is_aborted
    cdef double promised_bytes, computed_at_step_zero, first_token_us, last_token_us
    cdef Blocks blocks
    cdef Cohort cohort, last_cohort

    cpdef count_t adapter(self)

@cython.final
cdef class RequestQueue:
    cdef readonly list items
    cdef Py_ssize_t count, head, first_position

    cdef Py_ssize_t append(self, RequestState request) except? -1
    cdef void prepend(self, RequestState request)
    cdef RequestState at(self, Py_ssize_t position)
    @cython.locals(request=RequestState)
    cdef RequestState first(self)
    @cython.locals(request=RequestState, index=Py_ssize_t)
    cdef RequestState last(self)
    cdef RequestState pop_first(self)
    cdef void remove(self, Py_ssize_t position) noexcept
