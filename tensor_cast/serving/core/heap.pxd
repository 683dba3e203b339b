cimport cython

@cython.final
cdef class Heap:
    cdef Py_ssize_t size
    cdef double[::1] keys
    cdef long long[::1] ranks, items

    cdef void push(self, double key, long long rank, long long item)
    @cython.locals(hole=Py_ssize_t, child=Py_ssize_t)
    cdef long long pop(self) noexcept
    cdef bint _precedes(self, Py_ssize_t index, double key, long long rank) noexcept
    cdef void _move(self, Py_ssize_t source, Py_ssize_t target) noexcept
