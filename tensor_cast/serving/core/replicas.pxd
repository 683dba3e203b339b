cimport cython

from tensor_cast.serving.core.router cimport Router
from tensor_cast.serving.core.request_state cimport RequestState, count_t
from tensor_cast.serving.core.scheduler cimport Batch, RankScheduler
from tensor_cast.serving.core.step_cost cimport StepCost

@cython.final
cdef class StepTotals:
    cdef readonly double prompt_steps, chunks, prompt_tokens, chunk_context, mixed_decodes, mixed_context
    cdef readonly double mixed_rank_tokens, decodes, decodes_squared, decode_context, busy_us, prompt_steps_us
    cdef readonly count_t peak_tokens

@cython.final
cdef class EngineInstance:
    cdef Py_ssize_t index, depth, oldest, newest, in_flight, slot
    cdef bint is_awake
    cdef double prompt_stall_share, stalling_us
    cdef StepTotals totals
    cdef StepCost cost
    cdef readonly list ranks
    cdef list batches
    cdef double[::1] end_us, stage_free_us, cohort_ready_us

    @cython.locals(rank=RankScheduler, busiest=RankScheduler, batch=Batch, heaviest=Batch, tokens=count_t,
                   is_active=bint, time_us=double)
    cdef bint launch(self, double now_us)
    @cython.locals(rank=RankScheduler, request=RequestState, time_us=double)
    cdef double next_loaded_us(self)
    @cython.locals(row=Py_ssize_t, context=double)
    cdef void _price(self, RankScheduler rank, Batch batch, double mean_rank_tokens)
    @cython.locals(stage_us=double)
    cdef double _run_stages(self, double time_us, bint has_prompts) noexcept

@cython.final
cdef class ReplicaGroup:
    cdef readonly StepTotals totals
    cdef readonly list instances, ranks
    cdef Router router
    cdef double[::1] link_free_us, last_arrival_us
    cdef readonly double link_busy_us
    cdef double request_us, images_us, prompt_token_us
    cdef object transfer_us
    cdef bint receives_kv
    cdef readonly count_t running, peak_running
    cdef count_t last_sent_len
    cdef double last_transfer_us

    cdef double transfer_time_us(self, count_t prompt_len)
