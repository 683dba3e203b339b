"""What `plan`, `capacity` and `fleet` add to the record of a deployment."""

from tensor_cast.results.figures import Figure, FigureGroup


class PlanFigures(FigureGroup, prefix="plan"):
    rank: Figure[int] = Figure("The plan's place, from 1.", label="#")
    pareto: Figure[bool] = Figure(
        "Whether no other plan is better in both speed per user and throughput per device.", label="Pareto"
    )
    idle_devices: Figure[int] = Figure("Those of the given devices that the plan does not use.")
    max_ttft_ms: Figure[float] = Figure("The limit on TTFT.")
    max_tpot_ms: Figure[float] = Figure("The limit on TPOT.")
    max_e2e_s: Figure[float] = Figure("The limit on the time of a whole request.")
    percentile: Figure[float] = Figure("The percentile of the requests at which the limits hold.")
    ttft_ms: Figure[float] = Figure("TTFT at that percentile.", label="Tail TTFT")
    tpot_ms: Figure[float] = Figure("TPOT at that percentile.", label="Tail TPOT")
    e2e_s: Figure[float] = Figure("The time of a whole request at that percentile.", label="Tail latency")
    odds: Figure[float] = Figure(
        "The chance, from 0 to 1, that the limits hold and the rate is sustained.", label="Odds"
    )
    confidence: Figure[float] = Figure("The least odds that were asked for.")
    binds: Figure[str] = Figure(
        "What keeps the load from being higher: ttft_ms, tpot_ms, e2e_s, capacity or memory."
    )


class LimitCheck(FigureGroup, prefix="limits"):
    met: Figure[bool] = Figure(
        "Whether the row keeps its limits, without being overloaded.", label="Within", unit="limits"
    )


class FleetFigures(FigureGroup, prefix="fleet"):
    service: Figure[str] = Figure("The row's service.")
    period: Figure[str] = Figure("The row's quarter.")
    on_api: Figure[bool] = Figure(
        "Whether the service is on its API. Such a row has no device, and no simulation."
    )
    share: Figure[float] = Figure("The share of the service's peak that is on this device.")
    peak_rate: Figure[float] = Figure(
        "The rate of that share, at which the row's other figures were simulated."
    )
    replicas: Figure[int] = Figure("The service's replicas on this device at its peak, with headroom.")
    devices: Figure[int] = Figure("The devices of those replicas.")
    replica_capacity: Figure[float] = Figure("The rate that is planned for one replica.")
    hosts: Figure[float] = Figure(
        "The service's part of this device's hosts. Services share hosts, so only their sum is whole."
    )
    all_hosts: Figure[float] = Figure("The hosts of this device, for all services together.")
    owned_hosts: Figure[float] = Figure("Those of them that are owned.")
    reserved_hosts: Figure[float] = Figure("Those of them that are reserved.")
    rented_hosts: Figure[float] = Figure("Those of them that are rented by the hour.")
    spare_hosts: Figure[float] = Figure("Those of them that stand by for a failure.")
    devices_per_host: Figure[int] = Figure("The devices in one host.")
    cost: Figure[float] = Figure("The service's part of the quarter's cost.")
    cost_per_million_tokens: Figure[float] = Figure("That cost for each million of its tokens, in and out.")
    api_cost: Figure[float] = Figure("What an API would charge for the same tokens.")
    host_down_replicas: Figure[int] = Figure("The replicas that are left if one host is lost.")
    host_down_ttft_ms: Figure[float] = Figure("TTFT at the peak if one host is lost.")
    host_down_tpot_ms: Figure[float] = Figure("TPOT at the peak if one host is lost.")
    host_down_e2e_s: Figure[float] = Figure("The time of a whole request at the peak if one host is lost.")
    host_down_met: Figure[bool] = Figure("Whether the limits hold at the peak if one host is lost.")
    limit_use: Figure[float] = Figure(
        "At the peak, the latency that is nearest to its limit, divided by that limit."
    )
