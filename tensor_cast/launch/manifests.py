"""Finds the servers in a Compose file, in Kubernetes manifests, and in the values of a Helm chart."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tensor_cast.engines.server_table import ServerTable, server_tables
from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.launch.expansion import MAX_VALUE_CHARACTERS, Variables
from tensor_cast.launch.invocations import EnvSources, mentions_program, with_entry_point
from tensor_cast.launch.manifest_values import as_text, count_of, inner, mappings, split_command
from tensor_cast.launch.shell import Alternatives, FileReader, Shell, add_env_file
from tensor_cast.launch.unsettled import USE_THE_LOG, is_settled, unsettled

_COMPOSE_VARIABLE = r"\$(?:\$|(\w++)|\{(\w++)(?:(:?[-+?])((?:[^{}]++|\{(?4)\})*+))?\})"
_REFERENCE = re.compile(r"\$\$|\$\(([A-Za-z_]\w*)\)")
_DEVICE_RESOURCE = re.compile(r"(.*/)?(gpu|tpu|gaudi)")
_PART_OF_A_DEVICE = re.compile(r".*/(mig-.*|gpu\.shared|gpumem.*|gpucores)")


class _Workload(NamedTuple):
    """What the objects around a container say of it."""

    replicas: int = 1
    hosts: int = 1
    role: str = ""
    env: tuple[Any, ...] = ()


class Manifests:
    """The YAML documents of one file."""

    def __init__(self, text: str, name: str, read_file: FileReader) -> None:
        self.name, self._read_file = name, read_file
        self._documents = list(_documents(text, name))
        self._config_maps = {
            str(inner(each, "metadata", "name")): {str(key): str(text) for key, text in each["data"].items()}
            for each in self._documents
            if each.get("kind") == "ConfigMap" and isinstance(each.get("data"), dict)
        }
        self._shell = Shell(name, self.file)

    def file(self, path: str) -> str | None:
        """Return a file that a ConfigMap holds, or else one that lies beside the manifests."""
        name = path.rpartition("/")[2]
        mapped = (data[name] for data in self._config_maps.values() if name in data)
        return next(mapped, None) or self._read_file(path)

    def containers(self) -> list[Alternatives]:
        """Return the alternatives of each container that starts a server."""
        found: list[Alternatives] = []
        for document in self._documents:
            if key := next((key for key in _charts() if key in document), None):
                chart = _charts()[key].module("chart")
                assert chart, "an engine with a chart_key has a chart module"
                found += ([(server,)] for server in chart.servers(document[key], self))
            elif isinstance(document.get("services"), dict) and "kind" not in document:
                found += (self._of_service(name, document) for name in document["services"])
            else:
                found += self._within(document, _Workload())
        return list(filter(None, found))

    def _within(self, node: Any, workload: _Workload) -> Iterator[Alternatives]:
        if isinstance(node, list):
            for item in node:
                yield from self._within(item, workload)
        if not isinstance(node, dict):
            return
        if isinstance(node.get("image"), str) or "command" in node:
            yield self._of_container(node, workload)
            return
        workload = workload._replace(env=(*workload.env, *mappings(node.get("envs"))))
        if (count := node.get("replicas", node.get("minReplicas"))) is not None:
            workload = workload._replace(replicas=count_of("replicas", count, self.name))
        if (role := node.get("subComponentType", node.get("componentType"))) in ("prefill", "decode"):
            workload = workload._replace(role=role)
        if "workerTemplate" in node:
            yield from self._of_leader_and_workers(node, workload)
        else:
            yield from self._within(list(node.values()), workload)

    def _of_leader_and_workers(self, group: Mapping[str, Any], workload: _Workload) -> list[Alternatives]:
        """The pods of a LeaderWorkerSet's group are one server, which its leader describes."""
        size = count_of("size", group.get("size", 1), self.name)
        env = ({"name": "LWS_GROUP_SIZE", "value": size}, {"name": "LWS_WORKER_INDEX", "value": 0})
        workload = workload._replace(hosts=size, env=(*workload.env, *env))
        return list(self._within(group.get("leaderTemplate") or group["workerTemplate"], workload))

    def _of_container(self, container: Mapping[str, Any], workload: _Workload) -> Alternatives:
        if "modelCommand" in container:
            raise InputError(
                f"{self.name} holds the values of a chart that adds flags of its own; give the output of "
                "helm template, or the server's start-up log"
            )
        variables = Variables()
        provided = self._add_env_from(variables, container)
        env = [*workload.env, *mappings(container.get("env"))]
        sources = self.add_env(variables, env)._replace(
            env_from=tuple(mappings(container.get("envFrom"))),
            provided=frozenset(provided - {str(entry.get("name")) for entry in env}),
        )
        command, args = (
            [_with_references(word, variables) for word in split_command(container.get(key), self.name)]
            for key in ("command", "args")
        )
        image = str(container.get("image", ""))
        words = [*command, *args] if command else with_entry_point(image, args)
        resources = inner(container, "resources", "limits") or inner(container, "resources", "requests")
        requests = resources.items() if isinstance(resources, dict) else ()
        devices = sum(
            int(n) for key, n in requests if _DEVICE_RESOURCE.fullmatch(str(key)) and str(n).isdecimal()
        )
        return _described(
            self._shell.servers_of_command(words, variables),
            image=image,
            replicas=workload.replicas,
            role=workload.role,
            requested_devices=devices * workload.hosts,
            unmodelled=parts_of_a_device(key for key, _ in requests),
            env_sources=sources,
        )

    def _add_env_from(self, variables: Variables, container: Mapping[str, Any]) -> set[str]:
        """Add the variables of the ConfigMaps that are at hand, and return all that `envFrom` provides."""
        has_unseen = False
        for source in mappings(container.get("envFrom")):
            data = self._config_maps.get(str(inner(source, "configMapRef", "name")))
            for name, value in (data or {}).items():
                variables.export(f"{source.get('prefix') or ''}{name}", value)
            variables.are_complete &= data is not None or "secretRef" in source
            has_unseen |= data is None
        if not has_unseen:
            return set(variables.exported)
        text = as_text([container.get(key) for key in ("command", "args", "env")])
        for name in set(_REFERENCE.findall(text)) - {"", *variables.values}:
            variables.assign(name, unsettled(f"${name}"))
        return {*variables.exported, *re.findall(r"\$[({]?([A-Za-z_]\w*)", text)}

    def add_env(self, variables: Variables, entries: list[Mapping[str, Any]]) -> EnvSources:
        """Add the variables of a container's `env`, and return where those without a value come from."""
        for entry in entries:
            name, place = str(entry.get("name")), inner(entry, "valueFrom", "configMapKeyRef")
            mapped = self._config_maps.get(str(inner(place, "name")), {}).get(str(inner(place, "key")))
            value = entry.get("value", mapped or unsettled(f"${name}"))
            variables.export(name, _with_references(as_text(value), variables))
        final = {str(entry.get("name")): entry.get("valueFrom") for entry in entries}
        return EnvSources(value_from={name: place for name, place in final.items() if place})

    def _of_service(self, name: str, document: Mapping[str, Any]) -> Alternatives:
        host = Variables()
        add_env_file(host, self._read_file(".env") or "")
        service = _interpolated(self._extended(name, document), host)
        variables = Variables()
        env_files = service.get("env_file") or []
        for entry in env_files if isinstance(env_files, list) else [env_files]:
            add_env_file(variables, self._read_file(str(inner(entry, "path") or entry)))
        for key, value in _environment(service).items():
            passed = host.environment.get(key) if value is None else as_text(value)
            if passed is not None:
                variables.export(key, passed)
        image, command = str(service.get("image", "")), split_command(service.get("command"), self.name)
        if service.get("entrypoint") is None:
            words = with_entry_point(image, command)
        else:
            words = split_command(service["entrypoint"], self.name) + command
        alternatives = self._shell.servers_of_command(words, variables)
        count = service.get("scale", inner(service, "deploy", "replicas"))
        replicas = count_of("replicas", count, self.name) if alternatives and count is not None else 1
        return _described(alternatives, image=image, replicas=replicas)

    def _extended(self, name: Any, document: Any, depth: int = 0) -> dict[str, Any]:
        """Return a Compose service over the one that it extends."""
        service = inner(document, "services", str(name))
        if not isinstance(service, dict) or depth > 8:
            raise InputError(f"{self.name}: the service {name!r:.60} is not described; {USE_THE_LOG}")
        if not (base := service.get("extends")):
            return service
        if path := inner(base, "file"):
            document = parse_yaml(self._read_file(str(path)) or "", str(path))
        inherited = self._extended(inner(base, "service") or base, document, depth + 1)
        return inherited | service | {"environment": _environment(inherited) | _environment(service)}


def is_manifest(text: str) -> bool:
    keys = ["apiVersion", "services", *_charts()]
    return bool(re.search(f"^({'|'.join(keys)}):", text, re.MULTILINE))


def _charts() -> dict[str, ServerTable]:
    """Return the engines that have a Helm chart, by the top key of its values."""
    return {table.chart_key: table for table in server_tables().values() if table.chart_key}


def _may_start_server(text: str) -> bool:
    images = [table.image.pattern for table in server_tables().values() if table.image.starts_server]
    return mentions_program(text) or any(re.search(pattern, text) for pattern in [*images, *_charts()])


def _documents(text: str, name: str) -> Iterator[dict[str, Any]]:
    """A document that starts no server may be a template that is not valid YAML."""
    lines_before = 0
    for part in re.split(r"^---.*$", text, flags=re.MULTILINE):
        try:
            document = parse_yaml(part, name)
        except InputError:
            if part == text or _may_start_server(part):
                parse_yaml("\n" * lines_before + part, name)  # to name the line of the whole file
            document = None
        lines_before += part.count("\n")
        yield from mappings(document if isinstance(document, list) else [document])


def _described(alternatives: Alternatives, **facts: Any) -> Alternatives:
    return [tuple(server._replace(**facts) for server in servers) for servers in alternatives]


def parts_of_a_device(resources: Iterable[Any]) -> tuple[str, ...]:
    """A MIG slice, or a share of a device, has less memory and speed than the device's profile."""
    parts = filter(_PART_OF_A_DEVICE.fullmatch, map(str, resources))
    return tuple(f"its use of only a part of each device ({part})" for part in parts)


def _environment(service: Mapping[str, Any]) -> dict[str, Any]:
    """Compose takes a mapping or a list. A name without a value is passed on from the host."""
    given = service.get("environment") or {}
    if not isinstance(given, list):
        return {str(name): value for name, value in given.items()} if isinstance(given, dict) else {}
    entries = (str(entry).partition("=") for entry in given)
    return {name: value if equals else None for name, equals, value in entries}


def _interpolated(node: Any, host: Variables, depth: int = 0) -> Any:
    """Fill in the host's variables as Compose does. $$ leaves a dollar sign for the container's shell."""
    import regex

    if isinstance(node, dict):
        return {key: _interpolated(value, host) for key, value in node.items()}
    if isinstance(node, list):
        return [_interpolated(item, host) for item in node]
    if not isinstance(node, str):
        return node
    if len(node) > MAX_VALUE_CHARACTERS or node.count("{") > 1000 or depth > 16:
        raise InputError(f"{node!r:.40} is too long or too deeply nested for a command")

    def value(found: "regex.Match[str]") -> str:
        name, sign = found[1] or found[2], found[3] or ""
        if name is None:
            return "$"
        given = host.environment.get(name)
        is_set = bool(given) if sign.startswith(":") else given is not None
        if sign.endswith("+"):
            return str(_interpolated(found[4], host, depth + 1)) if is_set else ""
        if is_set:
            return str(given)
        return str(_interpolated(found[4], host, depth + 1)) if sign.endswith("-") else unsettled(found[0])

    return regex.sub(_COMPOSE_VARIABLE, value, node)


def _with_references(word: str, variables: Variables) -> str:
    """Kubernetes replaces $(NAME) where the container has that variable, and $$ by one dollar sign."""

    def value(found: re.Match[str]) -> str:
        return "$" if found[1] is None else " ".join(variables.get(found[1]) or [unsettled(found[0])])

    word = _REFERENCE.sub(value, word)
    if len(word) > MAX_VALUE_CHARACTERS:
        raise InputError(f"a word of a command has at most {MAX_VALUE_CHARACTERS:,} characters")
    is_placeholder = is_settled(word) and re.fullmatch(r"(--[\w-]+=)?(\$\{?\w+\}?)", word)
    return f"{is_placeholder[1] or ''}{unsettled(is_placeholder[2])}" if is_placeholder else word
