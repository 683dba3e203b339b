"""The commands that start a planned deployment, and the benchmark that checks its figures."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.launch.reading import comment_for, fields_of_command
from tensor_cast.launch.servers import UNNAMED_DRAFT
from tensor_cast.models import catalogue
from tensor_cast.models.source import is_local
from tensor_cast.planning.commands import Command, Variable
from tensor_cast.planning.servers import HEAD_ADDRESS, KV_FOLDER, SERVERS, Server
from tensor_cast.scenario import FIELDS, POOL_SETTINGS, Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.draws import MeanRequest, has_long_tails
from tensor_cast.serving.loads import WAVES
from tensor_cast.serving.pools import pool_scenario
from tensor_cast.serving.result import ServingResult

PORT = 8000
_POOL_PORTS = {"": PORT + 1, "prefill": 8100, "decode": 8200}
_CUDA = ("NVIDIA", "AMD")
"""Vendors whose runtimes read CUDA_VISIBLE_DEVICES."""
_UNQUANTISED = ("fp32", "bf16", "fp16")
POOL_SHARE_OF_LONGEST = 0.8
"""An engine does not start if its pool cannot hold the longest request, and ours may be a little off."""
_CHECKED = {
    "vllm": "Flags are those of vLLM 0.36.",
    "sglang": "Flags are those of SGLang 1.0.",
    "trtllm": "Flags follow TensorRT-LLM's documentation, and were not checked against a release.",
}
ROUTERS = {
    "least_loaded": "sends each request to the server with the fewest in flight",
    "round_robin": "sends requests to the servers in turn",
    "random": "sends each request to any server",
    "polled_load": "sends each request to the server whose metrics show the least queue and KV use",
    "session": "sends all the turns of a session to the server that had the fewest in flight at its first",
    "prefix_aware": "sends each request to the server with most of its prompt cached, unless that is busy",
}


class Launch(NamedTuple):
    commands: list[Command]
    notes: list[str]
    """What the figures assume that the commands cannot say."""

    def script(self, record: Record) -> str:
        if not self.commands:
            return ""
        scenario = Scenario.from_record(record)
        lines = (f"# {' '.join(each.comment.split())}\n{each.text()}" for each in self.commands)
        return "\n".join([what_commands_leave_out(scenario, self.commands), *lines])


def launch(record: Record) -> Launch:
    """Nothing for the engines that are not servers."""
    scenario = Scenario.from_record(record, trust_remote_code=record["trust_remote_code"])
    result = ServingResult.of(scenario)
    engine = result.deployment.engine.name
    if engine not in SERVERS or result.deployment.model.task != "generation":
        return Launch([], [])
    servers = servers_of(result)
    commands, first_device = [], 0
    for server in servers:
        count, size = server.pool.layout.replicas, server.pool.layout.devices_per_replica
        what = f"{count} {server.role} server".replace("  ", " ") + ("s, each" if count > 1 else "")
        where = f"{what} on {size} × {server.pool.device.name}"
        head = SERVERS[engine](server, 0)._replace(comment=where)
        if size < scenario.num_devices <= server.pool.device.host_size and server.pool.device.vendor in _CUDA:
            devices = ",".join(map(str, range(first_device, first_device + size)))
            head = head._replace(environment={"CUDA_VISIBLE_DEVICES": devices} | head.environment)
        if scenario.disable_p2p:
            head = head._replace(environment=head.environment | {"NCCL_P2P_DISABLE": 1})
        first_device += server.pool.num_devices * (server.pool.device.name == result.deployment.device.name)
        commands.append(head)
        if "--node-rank" in head.flags:
            commands[-1] = head._replace(comment=f"{where}: the first of its {server.hosts} hosts")
            others = f", and the others with --node-rank 2 to {server.hosts - 1}" if server.hosts > 2 else ""
            commands.append(SERVERS[engine](server, 1)._replace(comment=f"its second host{others}"))
    if record.get("replay/trace") is None and not scenario.has_sessions:
        commands.append(_benchmark(scenario, record, servers[-1].model))
    return Launch(commands, list(_notes(result, record, servers)))


def what_commands_leave_out(scenario: Scenario, commands: list[Command]) -> str:
    """A comment with which they read back as the scenario."""
    if not (servers := [command for command in commands if command.program[:2] != ["vllm", "bench"]]):
        return ""
    said = fields_of_command("\n".join(command.text() for command in servers), {"model": scenario.model})
    unsaid = {
        name: value
        for name, value in scenario.to_record().items()
        if value not in (None, FIELDS[name].default if name in FIELDS else None)
        and name not in ("trust_remote_code", "reserved_memory_gb")
        if name not in said or name.endswith("devices") or name in ("kv_offload_gib", "lora_adapters")
    }
    if scenario.disaggregated:
        unsaid = {
            name: value for name, value in unsaid.items() if name not in (*POOL_SETTINGS[2:], "num_devices")
        }
    is_named = not any(
        isinstance(word, Variable) and word.name == "CHECKPOINT"
        for word in (*servers[0].program, *servers[0].flags.values())
    )
    return comment_for(unsaid if is_named else {"model": scenario.model} | unsaid)


def servers_of(result: ServingResult) -> list[Server]:
    scenario, pools = result.scenario, result.pools
    model = _checkpoint(scenario.model) if _loads_as_simulated(result) else None
    draft = scenario.draft_model and (_checkpoint(scenario.draft_model) or UNNAMED_DRAFT)
    draft = draft or (UNNAMED_DRAFT if scenario.speculative_method == "eagle3" else None)
    longest = max(
        min(served_max_model_len(scenario, pool) for pool in pools.values()), result.deployment.max_model_len
    )
    is_alone = len(pools) == 1 and result.deployment.layout.replicas == 1
    return [
        Server(
            scenario=pool_scenario(scenario, role),
            pool=pool,
            role=role,
            model=model or Variable("CHECKPOINT"),
            draft_model=draft,
            max_model_len=scenario.max_model_len or longest,
            port=PORT if is_alone else _POOL_PORTS[role],
            hosts=_hosts(pool.layout.devices_per_replica, pool.device.host_size),
        )
        for role, pool in pools.items()
    ]


def _hosts(devices: int, host_size: int) -> int:
    """Engines give every host the same number of ranks."""
    return next(count for count in range(math.ceil(devices / host_size), devices + 1) if devices % count == 0)


def _checkpoint(model: str) -> str | None:
    """What an engine can load. A config file that stands alone has no weights beside it."""
    if not is_local(model):
        return catalogue.full_name(model) or model
    path = Path(model).expanduser()
    folder = path if path.is_dir() else path.parent if path.name == "config.json" else None
    return str(folder.absolute()) if folder else None


def _loads_as_simulated(result: ServingResult) -> bool:
    """Engines convert between 16 and 32 bits as they load, and two of them to fp8."""
    asked, stored = result.scenario.weights, result.deployment.model.weights
    converts = asked in _UNQUANTISED or (asked == "fp8" and result.deployment.engine.name != "trtllm")
    return not result.scenario.activations and (
        asked in (None, stored) or (converts and stored in _UNQUANTISED)
    )


def served_max_model_len(scenario: Scenario, pool: Deployment) -> int:
    """Unless it is given: the model's whole context, or as much of it as the KV pool safely holds."""
    if scenario.max_model_len:
        return scenario.max_model_len
    room_bytes = POOL_SHARE_OF_LONGEST * pool.memory.kv_pool_bytes
    context = pool.model.max_context or 2**17
    lengths = (context, *range(context // 1024 * 1024, 0, -1024))
    return next((length for length in lengths if pool.memory.held_bytes(length) <= room_bytes), 0)


def _benchmark(scenario: Scenario, record: Record, model: str | Variable) -> Command:
    """One client for every engine, since it defines the figures. It draws lengths around a mean."""
    ratio, request = scenario.length_range_ratio, MeanRequest.of(scenario)
    input_len, output_len = round(request.input_len), round(request.output_len)
    prefix_len = min(round(request.cached_len), math.ceil(scenario.input_len * ratio) - 1)
    limited = scenario.load in ("closed_loop", "static_batch")
    clients = scenario.concurrency if limited else math.ceil(record["load/running"] or 1)
    waves = 1 if scenario.load == "static_batch" else WAVES
    burstiness = "inf" if scenario.arrivals == "constant" else scenario.burstiness
    sized = scenario.images and scenario.height and scenario.width
    # A result file keeps only the mean lengths, and `validate` needs these too.
    unsaved = {
        "prefix_len": prefix_len,
        "length_range_ratio": ratio < 1 and ratio,
        "num_warmups": scenario.num_warmups,
        "images": scenario.images,
        "height": scenario.height,
        "width": scenario.width,
        "arrivals": scenario.arrivals == "constant" and "constant",
    }
    flags = {
        "--model": model,
        "--port": PORT,
        "--backend": scenario.images and "openai-chat",
        "--endpoint": scenario.images and "/v1/chat/completions",
        "--dataset-name": "random-mm" if scenario.images else "random",
        "--random-input-len": input_len - prefix_len,
        "--random-prefix-len": prefix_len or None,
        "--random-output-len": output_len,
        "--random-range-ratio": math.floor((1 - ratio) / (1 + ratio) * 1e4) / 1e4 or None,
        "--random-mm-base-items-per-request": scenario.images,
        "--random-mm-limit-mm-per-prompt": scenario.images and {"image": scenario.images, "video": 0},
        "--random-mm-bucket-config": f"{{({scenario.height}, {scenario.width}, 1): 1.0}}" if sized else None,
        "--max-concurrency": limited and scenario.concurrency,
        "--request-rate": scenario.request_rate,
        "--burstiness": burstiness != 1 and burstiness,
        "--num-prompts": scenario.num_requests or waves * clients,
        "--num-warmups": scenario.num_warmups,
        "--ignore-eos": True,
        "--temperature": "0",
        "--save-result": True,
        "--metadata": [f"{name}={value}" for name, value in unsaved.items() if value] or None,
        "--trust-remote-code": scenario.trust_remote_code,
    }
    return Command(
        ["vllm", "bench", "serve"], flags, "the benchmark, whose result file `tcast validate` reads"
    )


def _notes(result: ServingResult, record: Record, servers: list[Server]) -> Iterator[str]:
    scenario, deployment, last = result.scenario, result.deployment, servers[-1]
    routes = ROUTERS[scenario.routing]
    if len(servers) > 1:
        yield f"Put the engine's prefill-decode router on port {PORT}. The figures assume that it {routes}."
        yield "Set HOST_ADDRESS to each host's address on a private network; the engine listens there."
    elif deployment.layout.replicas > 1:
        yield f"Put a router on port {PORT}. The figures assume that it {routes}."
    if any(server.pool.layout.replicas > 1 for server in servers):
        yield "Give each further server on a host its own devices and ports."
    if any(server.hosts > 1 for server in servers):
        is_mpi = deployment.engine.name == "trtllm"
        yield (
            "Set HOSTFILE to a list of a server's hosts."
            if is_mpi
            else f"Set {HEAD_ADDRESS} to the address of a server's first host."
        )
    if len({server.pool.device.vendor for server in servers}) > 1:
        yield "Check that your engine can move a KV cache between these vendors' devices."
    sizes = [(server.pool.layout.devices_per_replica, server.pool.device.host_size) for server in servers]
    if any(size < host < scenario.num_devices and host % size for size, host in sizes):
        yield "The figures take each server to lie within one host, which may leave some devices idle."
    if isinstance(last.model, Variable):
        inputs = f" and {scenario.activations} activations" * bool(scenario.activations)
        yield (
            f"Set CHECKPOINT to a checkpoint of this model with {deployment.replica.weights} weights{inputs}."
        )
    if last.draft_model == UNNAMED_DRAFT:
        yield "Replace DRAFT_CHECKPOINT with the draft model's folder or hub id."
    if not scenario.max_model_len and last.max_model_len < (deployment.model.max_context or 0):
        yield f"Requests over {last.max_model_len:,} tokens will be refused: the KV pool holds little more."
    if scenario.speculative_tokens:
        yield "Random prompts will not give the acceptance rate assumed; benchmark on your own."
    if scenario.kv_disk_gib:
        yield f"Put the folder {KV_FOLDER} on a volume of {scenario.kv_disk_gib:,g} GiB for each host."
    if scenario.lora_adapters:
        yield "Add your adapters to the command, and name them in the benchmark's requests."
    if scenario.has_sessions:
        yield "vllm bench serve has no sessions; check the figures with a client that has, such as AIPerf."
    elif has_long_tails(scenario) or scenario.num_prefixes > 1:
        yield "The benchmark has neither long tails nor several prefixes, so its figures will be better."
    if len({server.pool.replica.kv_dtype for server in servers}) > 1:
        yield "Check that your engine can convert the KV cache between the pools' formats."
    if scenario.set:
        yield "The figures are for a changed device profile."
    if trace := record.get("replay/trace"):
        yield f"Check the figures by playing {trace} against the servers."
    if scenario.engine_version:
        yield f"Release {scenario.engine_version} may lack some of these flags."
    yield _CHECKED[deployment.engine.name]
