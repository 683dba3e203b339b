"""Writes docs/reference from the declarations in the code. Run it with `make reference`."""

import ast
import inspect
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby, pairwise
from pathlib import Path

import yaml
from pydantic import BaseModel

import tensor_cast as tc
from tensor_cast.api import COMMANDS, EXPORTED, load_command
from tensor_cast.calibration import families, serving_runs
from tensor_cast.calibration.measured_steps import BATCH_COLUMNS, STEP_TIMINGS
from tensor_cast.cli.arguments import CommandArguments, WorkerOptions
from tensor_cast.cli.help import spelling
from tensor_cast.cli.parser import LISTED
from tensor_cast.device.grid import Level
from tensor_cast.device.profile import Compute, DeviceProfile, Efficiency, Host, LaunchCosts, Memory
from tensor_cast.engines.behavior import Engine
from tensor_cast.engines.engine_profile import unfitted_profile
from tensor_cast.engines.server_table import flags_for_field, server_tables
from tensor_cast.engines.timing import Slowdowns, Timing
from tensor_cast.fleets.fleet_rows import FleetPolicy, HardwareRow, ServiceRow
from tensor_cast.models.pipeline_families import FAMILIES
from tensor_cast.report.glossary import GLOSSARY
from tensor_cast.report.model_list import models
from tensor_cast.results import figures, traffic_figures
from tensor_cast.results.all_figures import all_figures
from tensor_cast.server.routes import ROUTES, formats_of, is_offered
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.training_scenario import FRAMEWORKS, TRAINING_FIELDS
from tensor_cast.spec.workload_files import BUILT_IN
from tensor_cast.training import frameworks

FOLDER = Path(__file__).with_name("reference")
NOTICE = "<!-- `make reference` writes this page from the code. -->"

LIMITS = {
    "Bytes of a YAML file": "files.yaml.MAX_BYTES",
    "Values of a YAML file, with aliases expanded": "files.yaml.MAX_VALUES",
    "Depth of YAML and JSON": "files.text.MAX_DEPTH",
    "Steps of `extends`": "device.registry.MAX_EXTENDS",
    "Bytes of a CSV, JSON or JSONL table": "files.text.MAX_FILE_BYTES",
    "Columns of a table": "files.headings.MAX_COLUMNS",
    "Rows of a trace or of measurements": "files.tables.MAX_ROWS",
    "Bytes of a workbook": "files.workbooks.MAX_BYTES",
    "Bytes of a workbook, unpacked": "files.workbooks.MAX_UNPACKED_BYTES",
    "Rows of a workbook": "files.workbooks.MAX_ROWS",
    "Rows of a sweep, `vary` included": "sweeps.sweep_runner.MAX_ROWS",
    "Requests in a run": "serving.load_generator.MAX_REQUESTS",
    "Lengths and other counts": "spec.fields.MAX_COUNT",
    "Classes in a workload": "spec.workload_files.MOST_CLASSES",
    "Characters of a hub id": "models.source.MAX_ID_LENGTH",
    "Bytes of a model's config": "models.hub.MAX_CONFIG_BYTES",
    "Bytes of a safetensors header or shard index": "models.safetensors.MAX_HEADER_BYTES",
    "Dimensions of a tensor": "models.safetensors.MAX_DIMENSIONS",
    "Bytes of a launch script": "launch.command_source.MAX_COMMAND_BYTES",
    "LoRA adapters in a manifest": "integrations.kubernetes.MOST_ADAPTERS",
    "Services of a fleet": "fleets.fleet_reading.MOST_SERVICES",
    "Kinds of hardware of a fleet": "fleets.fleet_reading.MOST_OFFERS",
    "Processes of `--jobs`": "cli.arguments.MOST_JOBS",
    "Bytes of a request to the HTTP API": "server.application.MOST_BODY_BYTES",
    "Files in such a request": "server.running.MOST_FILES",
    "Scenarios of a sweep through the API": "server.running.MOST_ROWS",
    "Batches of `/v1/steps`": "server.steps_command.MOST_BATCHES",
    "Questions that wait for the API's workers (429 beyond)": "server.pool.MOST_WAITING",
    "Bytes of a request to the mock (413 beyond)": "integrations.mock.mock_server.MOST_BODY_BYTES",
    "Requests in the mock at once (429 beyond)": "integrations.mock.mock_server.MOST_REQUESTS",
}


def commands() -> Iterator[str]:
    yield "# Commands"
    yield "Every command takes `--format`, `--output` and `--log-level`. Those that say so also take workers."
    yield table(
        ["Flag", "Meaning"], ([code(each.flag), each.help] for each in WorkerOptions.specs().values())
    )
    for name, listing in LISTED.items():
        arguments = CommandArguments(name)
        command, request = arguments.command, arguments.command.request
        yield f"## tcast {name}"
        sentences = [listing.summary, arguments.spelled(command.epilog)]
        if request.KINDS:
            sentences.append(
                f"It takes the [fields](fields.md) of a {' or a '.join(each.NOUN for each in request.KINDS)}."
            )
        if request.SEVERAL:
            sentences.append(f"It takes several values of {codes(request.SEVERAL)}.")
        if command.is_parallel:
            sentences.append("It takes workers.")
        yield " ".join(filter(None, sentences))
        yield "\n".join(["```sh", *command.examples, "```"])
        if own := [arguments.by_name[option] for option in request.specs()]:
            yield table(["Flag", "Meaning"], ([code(spelling(each)), each.spec.help] for each in own))
    yield "## The library"
    yield (
        "A function takes the [fields](fields.md) that its command takes as keywords, as in "
        "`num_devices=8`, and the options that are listed below. It has no flags for how an answer is "
        "shown: in place of `--ops`, `--sensitivity` and `--chrome-trace`, use a result's `phases` and "
        "`timelines()`, and `tc.sensitivity`. `simulate` and `train` take one device and one price, so "
        "call them once for each."
    )
    for name in EXPORTED:
        if inspect.isfunction(function := getattr(tc, name)):
            parameters = inspect.signature(function).parameters.values()
            words = ("**fields" if each.kind == each.VAR_KEYWORD else each.name for each in parameters)
            yield f"### tc.{name}"
            yield code(f"{name}({', '.join(words)})")
            yield inspect.getdoc(function) or ""


def fields() -> Iterator[str]:
    yield "# Fields"
    yield (
        "A field is a flag (`--num-devices`), and a keyword, a column or a key of JSON (`num_devices`). "
        "One without a default is chosen for you, and the result shows the choice. Beside each field is "
        "the engine's own setting for it. One without dashes is a key of that engine's config file."
    )
    engines = list(server_tables())
    for topic, specs in groupby(FIELDS.values(), lambda spec: spec.topic):
        yield f"## {sentence_case(topic)}"
        rows = [
            [code(each.name), each.help, *(code(flags_for_field(each.name).get(name)) for name in engines)]
            for each in specs
        ]
        yield table(["Field", "Meaning", *engines], rows)
    yield "## Training"
    shared = [name for name, spec in TRAINING_FIELDS.items() if spec is FIELDS.get(name)]
    yield (
        f"A training run has {codes(shared)} as above, and these fields. Parallel sizes that you leave out "
        "are searched."
    )
    yield table(
        ["Field", "Meaning"],
        ([code(name), spec.help] for name, spec in TRAINING_FIELDS.items() if name not in shared),
    )


def records() -> Iterator[str]:
    yield "# Records"
    yield (
        "A record is one flat row: the [fields](fields.md) of its question, and then results under "
        "slash-separated keys. A figure that does not apply is null or blank, and so is a field that a "
        "workload sets. An override is a key such as `set/memory/bandwidth_gb_s`. A record holds all that "
        "is needed to run it again, with `tcast sweep` or `Scenario.from_record`, which also takes nested "
        "mappings."
    )
    yield (
        "`status` is `ok`, `does_not_fit` or `error`, and `message` has the cause or any warnings. Keys "
        "keep their meanings within a `format_version`, and new ones may be added, so read columns by name."
    )
    notes = attribute_notes(figures) | attribute_notes(traffic_figures)
    prefixes = {
        figures.PREFILL: "PREFILL",
        f"{figures.LOW}`, `{figures.HIGH}": "LOW",
        figures.SENSITIVITY: "SENSITIVITY",
        traffic_figures.CLASS: "CLASS",
    }
    yield (
        "For example, `low/latency/ttft_ms` and `high/latency/ttft_ms` are the "
        "[range](../accuracy.md#ranges) of TTFT."
    )
    yield table(["Prefix", "Meaning"], ([code(prefix), notes[name]] for prefix, name in prefixes.items()))
    by_group = sorted(all_figures().values(), key=lambda figure: figure.key.partition("/")[0])
    for group, own in groupby(by_group, lambda figure: figure.key.partition("/")[0]):
        yield f"## {group}"
        yield table(["Key", "Meaning"], ([code(each.key), each.description] for each in own))
    yield "## Other rows"
    yield "These are the columns of rows that are not the record of a question."
    replayed = tc.replay("Qwen/Qwen3-8B", device="H100")
    others = {
        "A request of a replay": next(iter(replayed.requests())),
        "A moment of a replay": replayed.over_time()[0],
        "The summary of a log": tc.describe_trace([(0, 9, 9)]).to_record(),
        "A built-in model": models("")[0],
        "What `validate` adds to a kernel's row": ["predicted_us", "basis", "fit"],
    }
    yield table(["Row", "Columns"], ([name, codes(row)] for name, row in others.items()))
    yield "## Words in reports"
    yield table(["Word", "Meaning"], map(list, GLOSSARY.items()))


def api() -> Iterator[str]:
    yield "# The HTTP API"
    yield (
        "[The page and the API](../page-and-api.md) explains uploads, errors and progress. A route's first "
        "format is its default."
    )
    for name, listing in ROUTES.items():
        request = load_command(name).request
        yield f"## {listing.http_method} /v1/{name}"
        takes = " It takes [fields](fields.md)." if request.KINDS else ""
        yield f"{listing.summary}{takes} Its formats are {codes(formats_of(name))}."
        own = [spec for spec in request.specs().values() if is_offered(spec)]
        if own and COMMANDS[name].http_method == "POST":
            yield table(["Key", "Meaning"], ([code(spec.name), spec.help] for spec in own))


def engines() -> Iterator[str]:
    yield "# Engines, frameworks and pipelines"
    yield "## Versions of engines"
    yield (
        "A version behaves as the latest entry that is not after it. Each engine's folder in "
        "`tensor_cast/engines` has its defaults and what it refuses."
    )
    keys = ["enable_chunked_prefill", "enable_mixed_batch", "lookahead_steps", "block_size", "max_loras"]
    rows = [
        [code(name), each.version, *(str(getattr(each, key)) for key in keys)]
        for name, versions in unfitted_profile().versions.items()
        if name in server_tables()
        for each in versions
    ]
    yield table(["Engine", "From", *map(code, keys)], rows)
    yield "## Keys of an engine profile"
    described = {"timing/": Timing, "timing/slowdowns/": Slowdowns, "": Engine}
    yield table(
        ["Key", "Meaning"],
        (row for prefix, model in described.items() for row in keys_of(model, prefix) if row[1]),
    )
    yield "## Training frameworks"
    yield "Of the defaults that hold, the last one to name a field counts."
    for name, framework in FRAMEWORKS["frameworks"].items():
        yield f"### {name}"
        shown = {
            key: framework[key]
            for key in ("degrees", "shardings", "recomputes", "selective", "offloads", "defaults")
        }
        yield f"```yaml\n{yaml.safe_dump(shown, sort_keys=False, default_flow_style=None, width=110)}```"
    yield "### Their keys and terms"
    yield table(["Key", "Meaning"], (row for row in keys_of(frameworks.Framework) if row[1]))
    yield (
        f"A framework profile has the terms {codes(frameworks.TERMS)}. {attribute_notes(frameworks)['Term']}"
    )
    yield "## Diffusion pipelines"
    rows = [
        [
            name,
            f"{each.height} × {each.width} × {each.frames}",
            str(each.steps),
            str(each.prompt_len),
            each.guidance if each.cfg else "none",
            str(each.pixels_per_patch),
        ]
        for name, each in FAMILIES.items()
    ]
    yield table(
        [
            "Pipeline",
            "Height × width × frames",
            "Steps",
            "Prompt tokens",
            "Guidance",
            "Sizes are multiples of",
        ],
        rows,
    )
    yield "A clip has 4n + 1 frames, unless its VAE says otherwise."


def files() -> Iterator[str]:
    yield "# Device profiles and other files"
    yield "## Device profiles"
    yield (
        "`tcast devices --schema` prints these keys as a JSON Schema. `compute/matrix_tflops` and the two "
        "figures of `memory` are required."
    )
    parts = {
        "": DeviceProfile,
        "compute/": Compute,
        "memory/": Memory,
        "comm_grid/NAME/": Level,
        "host/": Host,
        "efficiency/": Efficiency,
        "launch_us/": LaunchCosts,
    }
    yield table(
        ["Key", "Meaning"], (row for prefix, model in parts.items() for row in keys_of(model, prefix))
    )
    yield "## Workloads"
    yield (
        "A workload file has `schema_version` 1, and the fields of lengths, prefixes and sessions. These "
        "are built in."
    )
    for name, path in sorted(BUILT_IN.items()):
        yield f"### {name}"
        yield f"```yaml\n{path.read_text('utf-8')}```"
    yield "## Fleets"
    yield "A sheet takes the headings or the keys. A price that is blank is not on offer."
    for name, row in {"services": ServiceRow, "hardware": HardwareRow, "policy": FleetPolicy}.items():
        yield f"### {name}"
        rows = [
            [
                code(key),
                field.title,
                "required" if field.is_required() else code(field.default),
                field.description or "",
            ]
            for key, field in row.model_fields.items()
        ]
        yield table(["Key", "Heading", "Default", "Note"], rows)
    yield "## Tables of runs"
    yield (
        "A row has fields and any of these measured columns, with memory for one device or attention rank. "
        "`id` names it, and `source` groups rows. `acceptance_length`, `prefix_hit_rate`, "
        "`distinct_prompts` and `prefix_caching` say what the benchmark saw."
    )
    yield table(
        ["Column", "It is compared with"],
        ([code(column), code(key)] for column, key in serving_runs.MEASURES.items()),
    )
    yield "A row with `step_ms` has its batch in these columns, as totals over one attention rank."
    yield table(["Column", "Meaning"], ([code(name), meaning] for name, meaning in BATCH_COLUMNS.items()))
    yield "Its column `timing` says what that time holds."
    yield table(["Timing", "Meaning"], ([code(name), meaning] for name, meaning in STEP_TIMINGS.items()))
    yield "## Kernel tables"
    yield "Each also has `latency_us` and `device`. A fit is scored on shape groups that it has not seen."
    rows = [
        [
            code(family.name),
            codes(family.sizes),
            "; ".join(
                f"{code(name)} ({', '.join(choices)})" if choices else code(name)
                for name, choices in family.settings.items()
            ),
            family.shape_name,
        ]
        for family in families.FAMILIES
    ]
    yield table(["Family", "Sizes", "Settings", "Shape groups"], rows)


def limits() -> Iterator[str]:
    yield "# Limits"
    yield (
        "Input beyond these is refused before the work starts. A model may have 2,048 layers, 16,384 "
        "experts or heads, and widths of 2^28. A grid may have 2^20 devices, and `micro_batches` and "
        "`speculative_tokens` may be 256."
    )
    rows = []
    for what, name in LIMITS.items():
        module, _, constant = name.rpartition(".")
        rows.append([what, f"{getattr(import_module(f'tensor_cast.{module}'), constant):,}"])
    yield table(["Input", "At most"], rows)


def keys_of(model: type[BaseModel], prefix: str = "") -> Iterator[list[str]]:
    notes = attribute_notes(model)
    for name, field in model.model_fields.items():
        described = f"{sentence_case(field.description)}." if field.description else ""
        yield [code(prefix + name), f"{described} {notes.get(name, '')}".strip()]


def attribute_notes(owner) -> dict[str, str]:
    """Return the docstrings that follow the assignments of a class or a module."""
    tree = ast.parse(inspect.getsource(owner))
    notes = {}
    for statement, after in pairwise(tree.body if inspect.ismodule(owner) else tree.body[0].body):
        if isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(after, ast.Expr):
            name = next(
                node.id
                for node in ast.walk(statement)
                if isinstance(getattr(node, "ctx", None), ast.Store) and isinstance(node, ast.Name)
            )
            notes[name] = " ".join(ast.literal_eval(after.value).split())
    return notes


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column that is empty throughout is left out."""
    rows = list(rows)
    kept = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line[index] for index in kept)} |" for line in lines)


def code(text: object) -> str:
    return "" if text is None else f"`{text}`"


def codes(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))


def sentence_case(text: str) -> str:
    """A name with an underscore, and a unit such as kW, keep their case."""
    first = text.split()[0]
    return text if "_" in first or not first.islower() else text[0].upper() + text[1:]


def pages() -> dict[Path, str]:
    writers = (commands, fields, records, api, engines, files, limits)
    return {FOLDER / f"{write.__name__}.md": "\n\n".join([NOTICE, *write()]) + "\n" for write in writers}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, "utf-8")
