"""`cache`: the traced graphs that are kept on disk."""

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.graph.cache import cache_folder, stored_files
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import printable
from tensor_cast.report.view import counted
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Topic, declare


class CacheRequest(CommandRequest):
    clear: bool = declare(False, Topic.COMMAND, "Delete the graphs, and no other file.")


def run(request: CacheRequest, caller: Caller) -> Answer:
    files = stored_files()
    size_bytes = sum(file.stat().st_size for file in files)
    if request.clear:
        for file in files:
            file.unlink(missing_ok=True)
    record = {
        "folder": str(cache_folder()),
        "graphs": len(files),
        "bytes": size_bytes,
        "cleared": request.clear,
    }
    amount = f"{counted(len(files), 'graph')} ({size_bytes / 2**20:,.1f} MiB)"
    text = f"Deleted {amount} from {cache_folder()}" if request.clear else f"{amount} in {cache_folder()}"
    return Answer([record], lambda: Report.of(Section(code=printable(text))))


COMMAND = Command(
    CacheRequest,
    run,
    examples=["tcast cache", "tcast cache --clear"],
    epilog=(
        "TCAST_CACHE_DIR names another folder. A model whose graph is gone is traced again on its next run."
    ),
)
