"""Traces the built-in models, and writes the graphs that ship with the package. `make graphs` runs it."""

import gzip
from collections.abc import Iterator

from tensor_cast.capture.model import model_trace, part_trace
from tensor_cast.capture.stored import SHIPPED_FOLDER, STAMP, WantedTrace, tracer_digest
from tensor_cast.graph.cache import to_json
from tensor_cast.models import built_in_models, eagle
from tensor_cast.models.pipeline_families import family_of
from tensor_cast.models.source import find_model


def traces_of(name: str) -> Iterator[WantedTrace]:
    """Yield what questions about a model need, with its images at their default size."""
    source = find_model(name)
    if source.components:
        yield from (part_trace(source, part) for part in family_of(source).parts(source))
        return
    yield (wanted := model_trace(source, trust_remote_code=False))
    trace = wanted.get()
    yield model_trace(eagle.usual_draft(source, trace.hidden_size, trace.vocab_size), trust_remote_code=False)
    if trace.has_vision:
        yield model_trace(source, trust_remote_code=False, image=(None, None))


def main() -> None:
    kept = {STAMP}
    for name in built_in_models.names():
        print(name, flush=True)
        for wanted in traces_of(name):
            wanted.shipped_file.write_bytes(gzip.compress(to_json(wanted.traced_here()), mtime=0))
            kept.add(wanted.shipped_file)
    for file in set(SHIPPED_FOLDER.iterdir()) - kept:
        file.unlink()
    STAMP.write_text(f"{tracer_digest()}\n")


if __name__ == "__main__":
    main()
