cimport cython

from tensor_cast.serving.core.heap cimport Heap
from tensor_cast.serving.core.kv_cache cimport Blocks
from tensor_cast.serving.core.replicas cimport EngineInstance, ReplicaGroup
from tensor_cast.serving.core.run_log cimport RunLog
from tensor_cast.serving.core.scheduler cimport Batch, RankScheduler, RequestState, count_t

@cython.final
cdef class Arrivals:
    cdef const Py_ssize_t[::1] order
    cdef const double[::1] arrival_s
    cdef const int[::1] input_len, prompt_len, output_len
    cdef const unsigned long long[::1] hash_ids
    cdef const count_t[::1] hash_starts
    cdef count_t hash_block_tokens, first_index, num_sent

@cython.final
cdef class Simulator:
    cdef readonly list pools, samples
    cdef readonly RunLog log
    cdef readonly double now_us, output_tokens, sample_every_us
    cdef readonly count_t num_settled, num_steps
    cdef ReplicaGroup entry, last
    cdef double cached_share, tokens_per_step, next_arrival_us, next_sample_us
    cdef bint is_closed
    cdef count_t idle_clients, max_model_len, num_events
    cdef object on_progress, unsent
    cdef list requests, no_hash_ids
    cdef Heap events

    @cython.locals(handled=count_t, is_arrival=bint, time_us=double)
    cpdef double advance_to(self, double time_s)
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, count=count_t)
    cpdef count_t num_waiting(self)
    @cython.locals(arrivals=Arrivals)
    cdef void _send_what_is_due(self)
    @cython.locals(first=RankScheduler, last=RankScheduler, resident_tokens=count_t, place=Py_ssize_t)
    cdef void _send(self, Arrivals arrivals, Py_ssize_t row)
    cdef void _route(self, ReplicaGroup pool, RequestState request, double time_us)
    @cython.locals(pool=ReplicaGroup, request=RequestState, rank=RankScheduler, instance=EngineInstance)
    cdef void _handle(self, count_t event)
    cdef void _wake_at(self, double time_us, ReplicaGroup pool, EngineInstance instance)
    cdef void _step(self, ReplicaGroup pool, EngineInstance instance)
    @cython.locals(request=RequestState)
    cdef void _deliver(self, ReplicaGroup pool, RankScheduler rank, Batch batch, Py_ssize_t replica)
    cdef void _start(self, ReplicaGroup pool, RequestState request, Batch batch)
    cdef void _finish(self, RequestState request, Py_ssize_t replica)
    @cython.locals(transfer_us=double)
    cdef void _hand_over(self, RequestState request)
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, running=count_t)
    cdef void _sample(self)
