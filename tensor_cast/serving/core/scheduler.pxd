cimport cython

from tensor_cast.serving.core.kv_cache cimport KVCache
from tensor_cast.serving.core.request_state cimport Cohort, RequestQueue, RequestState, count_t
from tensor_cast.serving.core.tiers cimport Tier

cdef double LEAST_RESERVE, RESERVE_DECAY_STEPS

@cython.final
cdef class Batch:
    cdef readonly count_t num_decodes, num_prompt_tokens, num_admitted, num_received, num_waiting, step
    cdef readonly double decode_context
    cdef readonly RequestQueue starting, finishing
    cdef bint is_skipped
    cdef Cohort cohort

@cython.final
cdef class RankScheduler:
    cdef count_t max_num_batched_tokens, max_num_seqs, max_admitted, query_len, reserved_output_tokens
    cdef readonly count_t num_waiting, num_chunks
    cdef count_t num_decoding, num_deferred, num_preempted, calm_steps
    cdef bint enable_mixed_batch, enable_chunked_prefill, prefill_only, preempts_shortest_output
    cdef bint is_full, is_idle, has_prefixes, has_preempted
    cdef readonly bint was_at_max_num_seqs, was_out_of_blocks, was_at_max_loras
    cdef count_t max_loras
    cdef list loading
    cdef readonly dict adapter_users, skipped
    cdef double tokens_per_step, reserve_ratio, promised_bytes, now_us
    cdef readonly KVCache cache
    cdef list cohorts
    cdef readonly RequestQueue waiting, running
    cdef RequestState chunked
    cdef readonly count_t[::1] chunks

    cdef bint can_ever_hold(self, RequestState request)
    cpdef void add_request(self, RequestState request)
    @cython.locals(disk=Tier)
    cpdef void schedule(self, Batch batch, Py_ssize_t slot, double now_us)
    cpdef void finish(self, RequestState request)
    cdef void abort(self, RequestState request)
    @cython.locals(request=RequestState)
    cpdef void catch_up(self)
    @cython.locals(request=RequestState)
    cdef void _schedule_decodes(self, Batch batch)
    @cython.locals(request=RequestState, hit=count_t, room=count_t)
    cdef void _schedule_prompts(self, Batch batch, count_t budget)
    cdef count_t _room(self, count_t tokens, count_t budget) noexcept
    cdef bint _start_loading(self, RequestState request)
    cdef void _stop_loading(self, RequestState request)
    @cython.locals(request=RequestState)
    cdef bint _schedule_loaded(self, Batch batch, count_t budget)
    cdef void _schedule_chunk(self, Batch batch, RequestState request, count_t budget)
    @cython.locals(request=RequestState)
    cdef bint _receive(self, Batch batch)
    cdef bint _may_admit(self)
    @cython.locals(request=RequestState)
    cdef bint _skip_unseated(self)
    @cython.locals(request=RequestState)
    cdef void _unskip(self, count_t adapter)
    cdef void _count_adapter(self, count_t adapter, count_t change)
    cdef bint _admit(self, RequestState request, count_t found_tokens, count_t total_tokens)
    @cython.locals(request=RequestState, reserved=count_t, ratio=double, size=double)
    cdef double _reserved_bytes(self)
    cdef bint _allocate(self, RequestState request, count_t tokens)
    @cython.locals(request=RequestState, victim=RequestState)
    cdef RequestState _victim(self)
    @cython.locals(is_done=bint)
    cdef void _preempt(self, RequestState request)
    cdef void _free(self, RequestState request, bint may_return)
    cdef void _join_cohort(self, RequestState request, Cohort cohort, double computed, count_t steps)
    cdef void _leave_cohort(self, RequestState request, Cohort cohort) noexcept
    @cython.locals(may_evict=bint)
    cdef void _plan_next_visit(self, RequestState request, Cohort cohort, count_t held_tokens)
    @cython.locals(step=count_t)
    cdef void _plan_next_block(self, RequestState request, Cohort cohort, count_t held_tokens)
    cdef void _add_chunk(self, count_t tokens, count_t context)
    cdef count_t _computed_tokens(self, RequestState request) noexcept
    cdef count_t _output_tokens(self, RequestState request) noexcept
    cdef count_t _decode_steps(self, count_t tokens)
    cdef count_t _final_len(self, RequestState request) noexcept
