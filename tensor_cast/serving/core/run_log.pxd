cimport cython
from libc cimport math

@cython.final
cdef class RunLog:
    cdef readonly double[::1] sent_us, first_token_us, finished_us, gap_counts, gap_sums_us
    cdef readonly int[::1] cached_tokens, preemptions, replica, host_tokens, disk_tokens
    cdef readonly float[::1] queued_us
    cdef double[::1] gap_edges_us
    cdef Py_ssize_t bin

    cdef void extend(self, Py_ssize_t count)
    @cython.locals(power=Py_ssize_t)
    cdef void add_gaps(self, double gap_us, long long count) noexcept
