cimport cython
from libc cimport math

cdef Py_ssize_t PROMPT_ROWS

@cython.final
cdef class StepCost:
    cdef readonly Py_ssize_t stages
    cdef Py_ssize_t rows
    cdef int[::1] code, sections, kept, outputs
    cdef long long[::1] groups, earlier_groups
    cdef double[::1] registers, constants, remembered, decodes, prompts, octave_counts, octave_contexts
    cdef readonly double[::1] stage_us

    cpdef void begin(self) noexcept
    cpdef void add(self, Py_ssize_t phase, double count, double query_len, double context_len)
    @cython.locals(section=Py_ssize_t)
    cpdef double finish(self, double admitted, double mean_rank_tokens)
    @cython.locals(interval=cython.longlong, end=Py_ssize_t)
    cdef void price_decodes(self, long long count, long long query_len, double context_len)
    @cython.locals(row=Py_ssize_t, counts=double, lengths=double, is_known=bint)
    cdef void price_prompts(self, long long count, long long query_len, long long context_len, long long admitted,
                            double mean_rank_tokens)
    cpdef double one_group_us(self, Py_ssize_t phase, double count, double query_len, double context_len)
    @cython.locals(parts=double)
    cpdef double iteration_us(self, double count, double query_len, double context_len)
    @cython.locals(octave=Py_ssize_t, query_len=double, context_len=double)
    cpdef double batch_us(self, list query_lens, list context_lens, double most)
    @cython.locals(slot=cython.longlong)
    cdef void _run_remembered(self, Py_ssize_t section)
    @cython.locals(at=Py_ssize_t, a=double, b=double)
    cdef void _run(self, Py_ssize_t start, Py_ssize_t end)
