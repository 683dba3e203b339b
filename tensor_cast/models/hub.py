"""Small text files from Hugging Face or ModelScope. Weights are never downloaded."""

import errno
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files.text import MIB, check_size, decode, read_stream

MAX_CONFIG_BYTES = 16 * MIB
TIMEOUT_S = 10
"""For a first answer."""
DOWNLOAD_TIMEOUT_S = 30

_REFUSALS = {
    "huggingface": {
        401: "does not exist there, or is private or gated and needs a token (HF_TOKEN)",
        403: "is gated or not served: accept its licence and set HF_TOKEN, or give a local config.json",
    },
    "modelscope": dict.fromkeys(
        [401, 403], "needs a token, which tcast does not send; give a local config.json"
    ),
}
_STATUSES = {404: "does not exist there", 429: "cannot be read now: the hub is rate-limiting; try later"}
_DISK_FAULTS = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_T = TypeVar("_T")


def fetch_text(model_id: str, filename: str, remote_source: str) -> str | None:
    """None where there is no such file, or no such model."""
    fetch = _from_modelscope if remote_source == "modelscope" else _from_huggingface
    with hub_errors(model_id, remote_source):
        return fetch(model_id, filename)


def explain_absence(model_id: str, remote_source: str) -> str:
    if not Catalog.current.allows_hub:
        return f"{model_id} is not built in; upload its config.json, or start the server with --allow-hub"
    if _is_offline():
        return f"{model_id} is not in the local cache, and HF_HUB_OFFLINE is set"
    return f"{model_id} does not exist on {remote_source}, or has no config.json"


def is_on_huggingface(model_id: str, filename: str, max_bytes: int | None = None) -> bool:
    """Fails at once, where the hub's own client would retry for half a minute or wait for ever."""
    import huggingface_hub as hf
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    address, headers = hf.hf_hub_url(model_id, filename), build_hf_headers()
    reply = _within(TIMEOUT_S, partial(hf.get_session().head, address, headers=headers, timeout=TIMEOUT_S))
    # Mirrors refuse a file that they lack, where the hub says that it is not found.
    if reply.status_code == 404 or (reply.status_code == 403 and filename != "config.json"):
        return False
    reply.raise_for_status()
    if max_bytes:
        check_size(int(reply.headers.get("Content-Length", 0)), max_bytes, f"{model_id}/{filename}")
    return True


@contextmanager
def hub_errors(model_id: str, hub: str = "huggingface") -> Iterator[None]:
    """Tell any failure of a hub's client in one line, and not in its words, which may quote the token."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{model_id} on {hub} {_explain(error, _REFUSALS[hub] | _STATUSES)}") from None


def _explain(error: BaseException, statuses: dict[int, str]) -> str:
    cause: BaseException | None = error
    while cause is not None:
        kind = type(cause).__name__
        status = getattr(getattr(cause, "response", None), "status_code", getattr(cause, "code", None))
        if isinstance(status, int):
            return statuses.get(status, f"cannot be read now: the hub gave HTTP status {status}")
        if "Timeout" in kind:
            return "cannot be read now: the hub timed out"
        if "Offline" in kind:
            return "cannot be read while HF_HUB_OFFLINE is set"
        if kind in ("LocalProtocolError", "UnicodeEncodeError"):
            return "cannot be asked for: the token (HF_TOKEN) has characters that no token has"
        if kind == "HFValidationError":
            return "is not a valid id"
        if isinstance(cause, OSError) and (cause.filename or cause.errno in _DISK_FAULTS):
            return f"cannot be kept in the hub's cache (HF_HOME): {cause.strerror}"
        cause = cause.__cause__ or cause.__context__
    return f"cannot be read now: the hub is unreachable ({type(error).__name__})"


def _from_huggingface(model_id: str, filename: str) -> str | None:
    import huggingface_hub as hf
    from huggingface_hub.utils.tqdm import tqdm

    class Silent(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

    download = partial(hf.hf_hub_download, model_id, filename, tqdm_class=Silent)
    try:
        if not is_on_huggingface(model_id, filename, MAX_CONFIG_BYTES):
            with suppress(Exception):  # asking makes the cache remember that there is none
                _within(TIMEOUT_S, download)
            return None
        path: object = _within(DOWNLOAD_TIMEOUT_S, download)
    except InputError:
        raise
    except Exception:
        # Only the cache may say that a file is absent: without its hf_quant_config.json a model is another.
        path = hf.try_to_load_from_cache(model_id, filename)
        if path is None and not _is_offline():
            raise
    if not isinstance(path, str):
        return None
    with Path(path).open("rb") as file:  # the cache is out of the reach of a confined process's `read_text`
        return decode(read_stream(file, MAX_CONFIG_BYTES, path), path)


def _from_modelscope(model_id: str, filename: str) -> str | None:
    """With a client of its own, which knows nothing of a Hugging Face token."""
    from urllib.error import HTTPError
    from urllib.request import urlopen

    def download() -> bytes:
        endpoint = os.environ.get("MODELSCOPE_ENDPOINT", "https://www.modelscope.cn").rstrip("/")
        with urlopen(f"{endpoint}/models/{model_id}/resolve/master/{filename}", timeout=TIMEOUT_S) as reply:
            return read_stream(reply, MAX_CONFIG_BYTES, f"{model_id}/{filename}")

    try:
        return None if _is_offline() else decode(_within(DOWNLOAD_TIMEOUT_S, download), model_id)
    except HTTPError as error:
        if error.code == 404:
            return None
        raise


def _is_offline() -> bool:
    from huggingface_hub import is_offline_mode

    return is_offline_mode()


def _within(timeout_s: float, call: Callable[[], _T]) -> _T:
    """A socket's timeout starts again with every byte, and does not cover looking up the host."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(timeout_s)
