"""Prints a server's command by its engine's table. `make conformance` holds the result to the engines."""

from typing import Any

from tensor_cast.integrations.printing.planned_server import HOST_ADDRESS, PlannedServer
from tensor_cast.integrations.printing.quoting import FlagValues, ShellCommand
from tensor_cast.launch.unsettled import variable


def planned_command(server: PlannedServer) -> ShellCommand:
    """Return the command that starts a server, by its engine's writer or else by its table alone."""
    writer = server.table.module("writer")
    command: ShellCommand = writer.write(server) if writer else command_by_table(server, {})
    return command


def command_by_table(server: PlannedServer, worked_out: FlagValues) -> ShellCommand:
    """Print each flag of the table that stands for a setting, and those that the writer has `worked_out`."""
    table, settings = server.table, _settings(server)
    assert worked_out.keys() <= table.flags.keys(), "every flag that is printed has its row"
    program = table.programs[0].split()
    flags: FlagValues = {}
    for name, row in table.flags.items():
        setting = row.field or row.sets
        is_key = row.is_in_file or "." in name
        if name == "model" and table.is_model_positional:
            program.append(server.model)
            continue
        if name in worked_out:
            value = worked_out[name]
        elif setting in settings and table.setters(setting)[0] == name and not is_key:
            value = settings[setting]
        else:
            continue
        flags[table.printed(name)] = row.values.get(value) if row.values else value
    return ShellCommand(program, flags)


def _settings(server: PlannedServer) -> dict[str, Any]:
    """Return what a table can print, by the names that rows give as `field` or `sets`. None is left out."""
    scenario, pool, layout = server.scenario, server.pool, server.pool.layout
    degrees = {
        "pp": layout.pp,
        "attention_dp": layout.attention_dp,
        "ep": layout.ep,
        "cp": layout.cp,
        "dcp": layout.splits.dcp,
    }
    settings: dict[str, Any] = {
        "model": server.model,
        "trust_remote_code": scenario.trust_remote_code,
        "host": variable(HOST_ADDRESS) if server.role else None,
        "port": server.port,
        "role": server.role or None,
        "tp": layout.tp * server.ranks_per_device,
        **{name: degree if degree > 1 else None for name, degree in degrees.items()},
        "sequence_parallel": layout.splits.sequence_parallel,
        "enable_eplb": layout.splits.enable_eplb,
        "num_redundant_experts": server.redundant_experts or None,
        "dtype": server.dtype,
        "weights": "fp8" if server.quantizes_to_fp8 else None,
        "kv_dtype": scenario.kv_dtype,
        "memory_fraction": server.memory_fraction,
        "cpu_offload_gb": scenario.cpu_offload_gb or None,
        "enforce_eager": scenario.enforce_eager,
        "max_cudagraph_capture_size": scenario.max_cudagraph_capture_size or None,
        "max_model_len": server.max_model_len,
        "max_num_batched_tokens": pool.max_num_batched_tokens,
        "max_num_seqs": pool.max_num_seqs,
        "speculative_method": server.speculative_method,
        "speculative_tokens": scenario.speculative_tokens or None,
        "draft_model": server.draft_model,
    }
    if pool.adapters:
        settings["has_adapters"] = True
        settings["max_loras"] = pool.adapters.slots
        settings["lora_rank"] = pool.adapters.rank
        settings["adapter_paths"] = server.adapter_paths
    if server.hosts > 1:
        settings["hosts"] = server.hosts
        settings["node_rank"] = str(server.node_rank)
        settings["is_follower"] = server.node_rank > 0
    return settings
