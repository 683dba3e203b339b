"""What an engine's `monitoring.yaml` says of its Prometheus metrics, and of the routes that describe it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tensor_cast.files import load_shipped
from tensor_cast.spec.engine_folders import engine_folders


class Monitoring(NamedTuple):
    """Metrics are listed under tcast's name for what they count. Of several, the first found is read."""

    counters: Mapping[str, Sequence[str]] = {}
    counter_digits: int = 17
    """The significant digits to which it rounds a counter."""
    gauges: Mapping[str, Sequence[str]] = {}
    histograms: Mapping[str, Sequence[str]] = {}
    buckets_s: Mapping[str, Sequence[float]] = {}
    """The bounds of the histograms of ttft, tpot and e2e, between which dashboards interpolate."""
    cache_info: str = ""
    """The metric whose labels are the settings and the size of the KV cache."""
    has_stale_gauges: bool = False
    """Its gauges may go on showing the last batch while it is idle."""
    settings: Mapping[str, Mapping[str, str]] = {}
    """By route, the dotted path in its reply to a scenario field, a flag, `kv_tokens` or `arguments`.

    A path of /v1/models begins at the model's entry, and one of /metrics is a label of `cache_info`.
    """
    version: str = "(.+)"
    """The pattern of the release, in the `engine_version` that it states."""
    assumed: Mapping[str, object] = {}
    """Fields that no route gives, as they leave a probe least room. A given `max_num_seqs` settles them."""
    slots: Sequence[str] = ()
    """A route that lists the slots of requests, and the key that says whether one is in use."""
    request: Mapping[str, object] = {}
    """What a probe adds to each request, such as what makes each chunk count the tokens so far."""


@cache
def monitoring_tables() -> dict[str, Monitoring]:
    paths = {name: folder.path / "monitoring.yaml" for name, folder in engine_folders().items()}
    return {name: Monitoring(**load_shipped(path)) for name, path in paths.items() if path.exists()}
