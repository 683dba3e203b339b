"""What the figures assume, and a launch command cannot say."""

from collections.abc import Iterator

from tensor_cast.engines.releases import NEWEST, release_of
from tensor_cast.engines.server_table import server_tables
from tensor_cast.integrations.printing.changes import original_of
from tensor_cast.integrations.printing.planned_server import (
    HEAD_ADDRESS,
    HOST_ADDRESS,
    HOSTFILE,
    KV_FOLDER,
    PlannedServer,
)
from tensor_cast.integrations.printing.quoting import ShellCommand, as_word
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.launch.servers import UNNAMED_DRAFT
from tensor_cast.spec.scenario import Scenario

_EXPLAINED_VARIABLES = ("CHECKPOINT", HOST_ADDRESS, HOSTFILE, HEAD_ADDRESS)
ROUTERS = {
    "least_loaded": "sends each request to the server with the fewest in flight",
    "round_robin": "sends requests to the servers in turn",
    "random": "sends each request to any server",
    "polled_load": "sends each request to the server whose metrics show the least queue and KV use",
    "session": "sends all the turns of a session to the server that had the fewest in flight at its first",
    "prefix_aware": "sends each request to the server with most of its prompt cached, unless that is busy",
}


def release_note(engine: str, version: str | None) -> str:
    """Return a sentence on which release the flags are for, and whether they are known to suit `version`."""
    table = server_tables()[engine]
    title, release = table.title, table.release
    version = version and " ".join(version.split())
    if not table.is_checked:
        return (
            f"These settings are meant for {title} {version or release}. They follow its documentation, and "
            "were NOT checked against any release."
        )
    if version and (version.lower() in NEWEST or release_of(version)[:2] != release_of(release)[:2]):
        return (
            f"These settings were checked against {title} {release}, and NOT against {version}, which may "
            "refuse some of them or take them otherwise."
        )
    return f"These settings are for {title} {release}."


def routing_notes(
    scenario: Scenario, servers: list[PlannedServer], commands: list[ShellCommand], port: str
) -> Iterator[str]:
    """Yield what a deployment needs around its servers, where no cluster provides that."""
    routes = ROUTERS[scenario.routing]
    variables = list(dict.fromkeys(name for command in commands for name in command.variables()))
    if len(servers) > 1:
        yield f"Put the engine's prefill-decode router on port {port}. The figures assume that it {routes}."
    elif servers[0].copies > 1:
        yield f"Put a router on port {port}. The figures assume that it {routes}."
    if any(server.inner_replicas > 1 for server in servers):
        yield f"The engine spreads requests over its own replicas. The figures assume that it {routes}."
    if HOST_ADDRESS in variables:
        yield "Set HOST_ADDRESS to each host's address on a private network; the engine listens there."
    if any(server.copies > 1 for server in servers):
        yield "Give each further server on a host its own devices and ports."
    if own := [name for name in variables if name not in _EXPLAINED_VARIABLES]:
        yield f"Set {', '.join(own)}. Secrets, and values that your command did not settle, are not printed."
    if HOSTFILE in variables:
        yield "Set HOSTFILE to a list of a server's hosts."
    if HEAD_ADDRESS in variables:
        yield f"Set {HEAD_ADDRESS} to the address of a server's first host."
    if len({server.pool.device.vendor for server in servers}) > 1:
        yield "Check that your engine can move a KV cache between these vendors' devices."
    if len({server.pool.replica.kv_dtype for server in servers}) > 1:
        yield "Check that your engine can convert the KV cache between the pools' formats."
    sizes = [(server.pool.layout.devices_per_replica, server.pool.device.host_size) for server in servers]
    if any(size < host < scenario.num_devices and host % size for size, host in sizes):
        yield "The figures take each server to lie within one host, which may leave some devices idle."
    if scenario.kv_disk_gib:
        yield f"Put the folder {KV_FOLDER} on a volume of {scenario.kv_disk_gib:,g} GiB for each host."
    if scenario.lora_adapters and not lists_adapters(commands[0]):
        yield "Add your adapters to the command, and name them in the benchmark's requests."


def lists_adapters(server: ShellCommand) -> bool:
    return bool(server.values_for("adapter_paths"))


def server_notes(
    servers: list[PlannedServer], commands: list[ShellCommand], read: ReadCommand | None
) -> Iterator[str]:
    """Yield what the figures assume of the servers themselves, wherever they are started."""
    last = servers[-1]
    scenario, pool = last.scenario, last.pool
    if "CHECKPOINT" in commands[-1].variables():
        inputs = f" and {scenario.activations} activations" if scenario.activations else ""
        kind = "GGUF file" if pool.ggml else "checkpoint"
        yield f"Set CHECKPOINT to a {kind} of this model with {pool.replica.weights} weights{inputs}."
    if lacks_draft(commands[-1]):
        yield f"Replace {UNNAMED_DRAFT} with the draft model's folder or hub id."
    if not scenario.max_model_len and last.max_model_len < (pool.model.max_context or 0):
        yield f"Requests over {last.max_model_len:,} tokens will be refused: the KV pool holds little more."
    if last.ranks_per_device > 1:
        yield (
            f"The engine counts {last.ranks_per_device} devices to each {pool.device.name} chip, so its "
            f"tensor-parallel size is {last.ranks_per_device} times tp. The figures take a chip as one "
            "device."
        )
    if scenario.set:
        yield "The figures are for a changed device profile."
    if read:
        yield from _notes_on_original(read, last)


def lacks_draft(server: ShellCommand) -> bool:
    return any(UNNAMED_DRAFT in as_word(each) for each in (*server.words(), *server.files.values()))


def _notes_on_original(read: ReadCommand, server: PlannedServer) -> Iterator[str]:
    original = original_of(read, server.pool.engine.name, server.role)
    if not original or not original.written:
        why = "is for another engine" if read.servers[0].written else "cannot be recovered from a log"
        yield f"Your own command {why}, so add its other flags and variables, such as a tool-call parser."
        return
    invocation = original.written.invocation
    if invocation.image:
        yield "Of your container, only the server's flags and variables are carried over; add its volumes."
    if original.is_one_of_several:
        yield "Your script chooses among several commands by a condition, and this is a change to the first."
    if invocation.is_dynamo_worker:
        yield "Dynamo's workers have flags of their own, against which the changes were not checked."
