cimport cython

from tensor_cast.serving.core.arrivals cimport Arrivals, Session
from tensor_cast.serving.core.heap cimport Heap
from tensor_cast.serving.core.replicas cimport EngineInstance, ReplicaGroup
from tensor_cast.serving.core.request_state cimport RequestState, count_t
from tensor_cast.serving.core.run_log cimport RunLog
from tensor_cast.serving.core.scheduler cimport Batch, RankScheduler

cdef count_t ARRIVES, STEPS, IS_SENT, IS_LOADED, CLIENT_JOINS, AFTER_ALL_EVENTS, MOST_STEPS_IN_A_ROW
cdef double NEVER

@cython.final
cdef class Simulator:
    cdef readonly list pools, samples
    cdef readonly RunLog log
    cdef readonly double now_us, output_tokens, sample_every_us
    cdef readonly count_t num_settled, num_steps
    cdef ReplicaGroup entry, last
    cdef double cached_share, tokens_per_step, next_arrival_us, next_sample_us, until_us
    cdef bint is_closed, stops_when_sent
    cdef count_t idle_clients, max_model_len, max_input_len, num_events
    cdef object on_progress
    cdef list requests, unsent
    cdef Heap events

    @cython.locals(handled=count_t, is_arrival=bint, time_us=double)
    cpdef double advance_to(self, double time_s)
    @cython.locals(arrivals=Arrivals, request=RequestState)
    cpdef RequestState send_now(self, object workload, Py_ssize_t index, double time_s)
    cpdef count_t tokens_of(self, RequestState request)
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, instance=EngineInstance)
    cpdef void abort(self, RequestState request)
    cpdef double next_event_us(self) noexcept
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, count=count_t)
    cpdef count_t num_waiting(self)
    @cython.locals(arrivals=Arrivals, request=RequestState)
    cdef void _send_what_is_due(self)
    @cython.locals(request=RequestState)
    cdef RequestState _request(self, Arrivals arrivals, Py_ssize_t row)
    @cython.locals(first=RankScheduler, last=RankScheduler, is_too_long=bint)
    cdef bint _send(self, Arrivals arrivals, RequestState request)
    @cython.locals(child=Py_ssize_t)
    cdef void _refuse(self, Arrivals arrivals, Py_ssize_t row)
    cdef void _route(self, ReplicaGroup pool, RequestState request, double time_us)
    cdef void _at(self, double time_us, count_t event)
    @cython.locals(pool=ReplicaGroup, request=RequestState, instance=EngineInstance, kind=count_t, number=count_t)
    cdef void _handle(self, count_t event)
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, instance=EngineInstance)
    cdef void _arrive(self, RequestState request)
    cdef void _wake_at(self, double time_us, ReplicaGroup pool, EngineInstance instance, count_t kind)
    @cython.locals(loaded_us=double)
    cdef void _run_steps(self, ReplicaGroup pool, EngineInstance instance)
    cdef bint _is_next(self, double time_us)
    @cython.locals(batch=Batch)
    cdef void _step(self, ReplicaGroup pool, EngineInstance instance)
    @cython.locals(request=RequestState)
    cdef void _deliver(self, ReplicaGroup pool, RankScheduler rank, Batch batch, Py_ssize_t replica)
    cdef void _start(self, ReplicaGroup pool, RequestState request, Batch batch)
    cdef void _finish(self, RequestState request, Py_ssize_t replica)
    @cython.locals(request=RequestState, row=Py_ssize_t)
    cdef void _follow(self, RequestState parent, Session session)
    cdef void _close_turn(self, Session session)
    cdef void _free_client(self)
    @cython.locals(transfer_us=double)
    cdef void _hand_over(self, RequestState request)
    @cython.locals(pool=ReplicaGroup, rank=RankScheduler, running=count_t)
    cdef void _sample(self)
