"""Changes how many replicas each pool of a deployment has."""

from collections.abc import Mapping

from tensor_cast.device.registry import load_device
from tensor_cast.spec.scenario import Scenario


def devices_field(role: str | None) -> str:
    """Return the field that holds a pool's devices. Without a role, the pool is the only one."""
    return f"{role or 'num'}_devices"


def replica_sizes(scenario: Scenario) -> dict[str, int]:
    """Return the devices of one replica of each pool, by the field that holds the pool's devices."""
    return {devices_field(role): scenario.pool(role).world_size for role in scenario.roles}


def with_devices(scenario: Scenario, devices: Mapping[str, int]) -> Scenario:
    """Return the deployment with so many devices in each pool, and their sum as its total."""
    return scenario.replace(**{**devices, "num_devices": sum(devices.values())})


def with_replica_counts(scenario: Scenario, replicas: Mapping[str, int]) -> Scenario:
    sizes = replica_sizes(scenario)
    return with_devices(scenario, {field: replicas[field] * size for field, size in sizes.items()})


def grid_size(scenario: Scenario) -> int:
    """Return the most devices that the profiles of all its pools describe."""
    devices = {scenario.device, scenario.of_pool("prefill", "device")}
    return min(load_device(device, scenario.set).comm_grid.size for device in devices)
