"""The commands that start a planned deployment, and the benchmark that checks its figures."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tensor_cast.engines.server_table import server_tables
from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.benchmark import benchmark, benchmark_notes
from tensor_cast.integrations.printing.changes import as_change, original_of
from tensor_cast.integrations.printing.launch_notes import release_note, routing_notes, server_notes
from tensor_cast.integrations.printing.planned_server import PlannedServer
from tensor_cast.integrations.printing.quoting import ShellCommand, as_comment
from tensor_cast.integrations.printing.server_commands import planned_command
from tensor_cast.launch.reading import ReadCommand, comment_for, fields_of_command, is_on_the_server
from tensor_cast.launch.servers import UNNAMED_DRAFT
from tensor_cast.launch.unsettled import is_settled, variable
from tensor_cast.models import built_in_models
from tensor_cast.models.gguf_files import gguf_files
from tensor_cast.models.source import is_local
from tensor_cast.results.traffic_figures import ReplaySettings
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.serving.deployment.slot_plan import SlotMemoryPlan
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import FIELDS, Scenario

PORT = 8000
_POOL_PORTS = {"": PORT + 1, "prefill": 8100, "decode": 8200}
_CUDA = ("NVIDIA", "AMD")
"""Vendors whose runtimes read CUDA_VISIBLE_DEVICES."""
_UNQUANTISED = ("fp32", "bf16", "fp16")
POOL_SHARE_OF_LONGEST = 0.8
"""An engine does not start if its pool cannot hold the longest request, and ours may be a little off."""


class Launch(NamedTuple):
    commands: list[ShellCommand]
    notes: list[str]
    """What the figures assume that the commands cannot say."""
    heading: str = ""
    """Comments that name the release that the flags are for, and let the commands read back."""

    def script(self) -> str:
        if not self.commands:
            return ""
        lines = (f"{as_comment(each.comment)}\n{each.text()}" for each in self.commands)
        return "\n".join([self.heading, *lines])


def launch(record: Record, read: ReadCommand | None = None) -> Launch:
    """Return the servers of a record and their benchmark, or nothing for an engine that is no server."""
    scenario = Scenario.from_record(record, trust_remote_code=record["trust_remote_code"])
    started = changed_command(read, scenario)
    if not started.commands:
        return started
    commands, notes = list(started.commands), [*started.notes, *benchmark_notes(scenario, record)]
    if record.get(ReplaySettings.trace) is None and not scenario.has_sessions:
        placed, tokenizer = PlacedScenario.of(scenario), None
        port = _front_port(servers_of(placed, read), started.commands)
        if placed.deployment.model.source.gguf:
            tokenizer = variable("TOKENIZER")
            notes.append("Set TOKENIZER to the hub id of the model that the GGUF file was made from.")
        elif placed.deployment.ggml:
            tokenizer = _checkpoint(scenario.model)
        commands.append(benchmark(scenario, record, started.commands[-1], port, tokenizer))
    return Launch(commands, notes, started.heading)


def changed_command(read: ReadCommand | None, scenario: Scenario) -> Launch:
    """Return what starts a scenario's servers, as a change to the command that was read, if there is one.

    The user's other flags and variables stay, and a reference to a variable takes the place of each secret.
    """
    placed = PlacedScenario.of(scenario)
    engine = placed.deployment.engine.name
    if engine not in server_tables() or placed.deployment.model.task != "generation":
        return Launch([], [])
    servers = servers_of(placed, read)
    commands, first_device = [], 0
    for server in servers:
        environment = {}
        shares_a_host = server.devices < scenario.num_devices <= server.pool.device.host_size
        if shares_a_host and server.pool.device.vendor in _CUDA:
            devices = range(first_device, first_device + server.devices)
            environment["CUDA_VISIBLE_DEVICES"] = ",".join(map(str, devices))
        first_device += server.pool.num_devices * (server.pool.device.name == placed.deployment.device.name)
        commands += _of_each_host(server, read, environment)
    port = _front_port(servers, commands)
    notes = [*routing_notes(placed.scenario, servers, commands, port), *server_notes(servers, commands, read)]
    release = release_note(engine, scenario.engine_version)
    heading = [
        as_comment(release),
        unsaid_fields(scenario, servers, commands),
    ]
    return Launch(commands, notes, "\n".join(filter(None, heading)))


def server_command(
    server: PlannedServer, read: ReadCommand | None, environment: Mapping[str, str] = {}
) -> ShellCommand:
    ours = planned_command(server)
    ours = ours._replace(environment={**environment, **ours.environment, **server.switches})
    original = original_of(read, server.pool.engine.name, server.role)
    return as_change(read, original, server, ours) if read and original else ours


def _of_each_host(
    server: PlannedServer, read: ReadCommand | None, environment: Mapping[str, str]
) -> list[ShellCommand]:
    """Return the command of a server's first host, and that of its others if they run their own."""
    what = f"{server.copies} {server.role} server".replace("  ", " ") + (
        "s, each" if server.copies > 1 else ""
    )
    where = f"{what} on {server.devices} × {server.pool.device.name}"
    comments = [where]
    if server.hosts > 1 and (rank_flags := server.table.setters("node_rank")):
        flag = server.table.printed(rank_flags[0])
        others = f", and the others with {flag} 2 to {server.hosts - 1}" if server.hosts > 2 else ""
        comments = [f"{where}: the first of its {server.hosts} hosts", f"its second host{others}"]
    commands = []
    for node_rank, comment in enumerate(comments):
        command = server_command(server._replace(node_rank=node_rank), read, environment)
        commands.append(command._replace(comment="; ".join(filter(None, [comment, command.comment]))))
    return commands


def unsaid_fields(scenario: Scenario, servers: list[PlannedServer], commands: list[ShellCommand]) -> str:
    """Return a comment with which the commands read back as the scenario."""
    plain = [server_command(server, None).text() for server in servers]
    said = fields_of_command("\n".join(plain), {"model": scenario.model})
    unsaid = {
        name: value
        for name, value in scenario.to_record().items()
        if value not in (None, FIELDS[name].default if name in FIELDS else None)
        and name not in ("trust_remote_code", "reserved_memory_gb")
        if name not in said or name.endswith("devices") or name in ("kv_offload_gib", "lora_adapters")
    }
    if scenario.disaggregated:
        unsaid = {
            name: value
            for name, value in unsaid.items()
            if name not in (*Pools.server_settings(), "num_devices")
        }
    model = commands[0].value_of("model")
    is_named = is_settled(model) and not is_on_the_server(model)
    return comment_for(unsaid if is_named else {"model": scenario.model} | unsaid)


def servers_of(placed: PlacedScenario, read: ReadCommand | None) -> list[PlannedServer]:
    scenario, pools = placed.scenario, placed.pools
    model = _checkpoint(scenario.model) if _loads_as_simulated(placed) else None
    draft = scenario.draft_model and (_checkpoint(scenario.draft_model) or UNNAMED_DRAFT)
    if draft and placed.deployment.ggml and not gguf_files(Path(draft)):
        draft = UNNAMED_DRAFT
    draft = draft or (UNNAMED_DRAFT if scenario.speculative_method == "eagle3" else None)
    longest = max(
        min(served_max_model_len(scenario, pool) for pool in pools.values()), placed.deployment.max_model_len
    )
    inner = {role: _inner_replicas(pool, role, read) for role, pool in pools.items()}
    is_alone = len(pools) == 1 and placed.deployment.layout.replicas == inner[""]
    return [
        PlannedServer(
            scenario=scenario.pool(role),
            pool=pool,
            role=role,
            model=model or variable("CHECKPOINT"),
            draft_model=draft,
            max_model_len=scenario.max_model_len or longest,
            port=PORT if is_alone else _POOL_PORTS[role],
            hosts=_hosts(pool.layout.devices_per_replica, pool.device.host_size),
            inner_replicas=inner[role],
        )
        for role, pool in pools.items()
    ]


def _inner_replicas(pool: Deployment, role: str, read: ReadCommand | None) -> int:
    """A command that started several replicas behind one port goes on doing so, if a host holds them."""
    original, layout = original_of(read, pool.engine.name, role), pool.layout
    if not read or not original or original.inner_replicas == 1 or layout.attention_dp > 1:
        return 1
    if read.fields["model"] != pool.model.id and pool.model.has_experts:  # the same flag would join them
        return 1
    counts = (
        [layout.replicas, original.inner_replicas] if original.replicas == 1 else [original.inner_replicas]
    )
    most = pool.device.host_size // layout.devices_per_replica
    return next((count for count in counts if count <= most and layout.replicas % count == 0), 1)


def _hosts(devices: int, host_size: int) -> int:
    """Engines give every host the same number of ranks."""
    return next(count for count in range(math.ceil(devices / host_size), devices + 1) if devices % count == 0)


def _checkpoint(model: str) -> str | None:
    """What an engine can load. A config file that stands alone has no weights beside it."""
    if not is_local(model):
        return built_in_models.full_name(model) or model
    path = Path(model).expanduser()
    if parts := gguf_files(path):
        return str(parts[0].absolute())
    folder = path if path.is_dir() else path.parent if path.name == "config.json" else None
    return str(folder.absolute()) if folder else None


def _loads_as_simulated(placed: PlacedScenario) -> bool:
    """Engines convert between 16 and 32 bits as they load, and some of them to fp8."""
    if placed.deployment.ggml:
        return placed.deployment.model.source.gguf is not None
    asked, stored = placed.scenario.weights, placed.deployment.model.weights
    table = server_tables()[placed.deployment.engine.name]
    converts = asked in _UNQUANTISED or asked in table.row("quantization").values
    return not placed.scenario.activations and (
        asked in (None, stored) or (converts and stored in _UNQUANTISED)
    )


def served_max_model_len(scenario: Scenario, pool: Deployment) -> int:
    """Unless it is given: the model's whole context, or as much of it as the KV pool safely holds."""
    if scenario.max_model_len:
        return scenario.max_model_len
    if isinstance(pool.memory, SlotMemoryPlan):
        return pool.memory.context_len
    room_bytes = POOL_SHARE_OF_LONGEST * pool.memory.kv_pool_bytes
    context = pool.model.max_context or 2**17
    lengths = (context, *range(context // 1024 * 1024, 0, -1024))
    return next((length for length in lengths if pool.memory.held_bytes(length) <= room_bytes), 0)


def _front_port(servers: list[PlannedServer], commands: list[ShellCommand]) -> str:
    """Return the port that clients use, which is the only server's or else a free one for a router."""
    if len(servers) == 1 and servers[0].copies == 1:
        return commands[0].port
    taken = [command.port for command in commands if not command.values_for("is_follower")]
    return next(str(port) for port in range(PORT, _POOL_PORTS["prefill"]) if str(port) not in taken)
