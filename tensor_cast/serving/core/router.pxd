cimport cython

from tensor_cast.serving.core.request_state cimport RequestState, count_t
from tensor_cast.serving.core.scheduler cimport Batch, RankScheduler

@cython.final
cdef class Router:
    cdef list ranks
    cdef bint is_round_robin, is_random, is_sticky, is_prefix_aware, is_polling
    cdef count_t[::1] loads
    cdef double[::1] polled_waiting, polled_used
    cdef count_t waiting_weight, turn, draw

    @cython.locals(chosen=Py_ssize_t, index=Py_ssize_t)
    cdef void route(self, RequestState request)
    @cython.locals(rank=RankScheduler)
    cdef void poll(self, Py_ssize_t index, Batch batch)
    @cython.locals(index=Py_ssize_t)
    cdef Py_ssize_t _least_polled(self, Py_ssize_t chosen)
    @cython.locals(rank=RankScheduler, longest=count_t)
    cdef Py_ssize_t _longest_match(self, RequestState request, Py_ssize_t least_loaded)
