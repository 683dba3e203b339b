"""Small text files from Hugging Face or ModelScope. Weights are never downloaded."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from tensor_cast.errors import InputError
from tensor_cast.files import read_text

TIMEOUT_S = 15
_OPTIONAL = ("hf_quant_config.json",)
_STATUS = {
    401: "does not exist there, or is private or gated and needs a token (HF_TOKEN)",
    403: "is gated or not served: accept its licence and set HF_TOKEN, or give a local config.json",
    404: "does not exist there",
    429: "cannot be read now because the hub is rate-limiting; try later",
}


def fetch_text(model_id: str, filename: str, remote_source: str) -> str | None:
    """None where there is no such file, or no such model."""
    if remote_source == "modelscope":
        return _from_modelscope(model_id, filename)
    return _from_huggingface(model_id, filename)


@contextmanager
def hub_errors(model_id: str, hub: str = "huggingface") -> Iterator[None]:
    """Tell any failure of a hub's client in one line."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{model_id} on {hub} {_explain(error)}") from None


def _explain(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause is not None:
        status = getattr(getattr(cause, "response", None), "status_code", None) or getattr(
            cause, "code", None
        )
        if isinstance(status, int):
            return _STATUS.get(status, f"gave HTTP status {status}")
        if "Timeout" in type(cause).__name__:
            return "cannot be read: the hub did not answer in time"
        if "Offline" in type(cause).__name__:
            return "is not in the local cache, and HF_HUB_OFFLINE is set"
        cause = cause.__cause__ or cause.__context__
    reason = (
        "the hub is unreachable"
        if isinstance(error, OSError) or "Connect" in type(error).__name__
        else str(error).partition("\n")[0]
    )
    return f"cannot be read: {reason}"


def _from_huggingface(model_id: str, filename: str) -> str | None:
    import huggingface_hub as hf
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    with hub_errors(model_id):
        try:
            # Asked directly first: the download retries for half a minute before it gives up.
            address, headers = hf.hf_hub_url(model_id, filename), build_hf_headers()
            reply = hf.get_session().head(address, headers=headers, timeout=TIMEOUT_S)
            # Mirrors refuse a file that they lack, where the hub says that it is not found.
            if reply.status_code == 404 or (reply.status_code == 403 and filename != "config.json"):
                return None
            if reply.status_code >= 400:
                reply.raise_for_status()
            return read_text(hf.hf_hub_download(model_id, filename))
        except Exception:
            cached = hf.try_to_load_from_cache(model_id, filename)
            if isinstance(cached, str):
                return read_text(cached)
            if filename in _OPTIONAL and isinstance(hf.try_to_load_from_cache(model_id, "config.json"), str):
                return None
            raise


def _from_modelscope(model_id: str, filename: str) -> str | None:
    from urllib.error import HTTPError
    from urllib.request import urlopen

    endpoint = os.environ.get("MODELSCOPE_ENDPOINT", "https://www.modelscope.cn").rstrip("/")
    with hub_errors(model_id, "modelscope"):
        try:
            with urlopen(
                f"{endpoint}/models/{model_id}/resolve/master/{filename}", timeout=TIMEOUT_S
            ) as reply:
                text: str = reply.read(2**24).decode("utf-8-sig")
        except HTTPError as error:
            if error.code == 404:
                return None
            raise
    return text
