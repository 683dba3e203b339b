"""The only connection to a probed server. Its key goes to that origin alone, and into no message."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, NamedTuple

import httpx2

from tensor_cast.errors import InputError

KEY_VARIABLE = "TCAST_API_KEY"
"""It is not OPENAI_API_KEY, which often holds a key that is meant for another host."""
COMPLETIONS = "/v1/completions"
MOST_REPLY_BYTES, MOST_QUOTED = 32 * 2**20, 200
ANSWER_S = 10
"""A route that only describes the server has this long."""


class Stream(NamedTuple):
    """A reply as it arrived. It is parsed later, so that the client keeps up."""

    sent_s: float
    reads: list[tuple[float, bytes]]


def base_url(url: str) -> str:
    """Return the address without the /v1 that clients are often given."""
    try:
        parsed = httpx2.URL(url if "://" in url else f"http://{url}")
    except httpx2.InvalidURL:
        raise InputError("the `url` is not an address such as http://localhost:8000") from None
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise InputError("the `url` is not an address such as http://localhost:8000")
    if parsed.userinfo or parsed.query or parsed.fragment:
        raise InputError(f"the `url` may not have a user, a query or a fragment; put a key in {KEY_VARIABLE}")
    return re.sub(r"(/v1(/(chat/)?completions)?)?/*$", "", str(parsed))


def api_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{KEY_VARIABLE} has a space, or a character that a header cannot hold")
    return key


def now_s() -> float:
    return asyncio.get_running_loop().time()


class Endpoint:
    def __init__(self, url: str, client: httpx2.AsyncClient) -> None:
        self.url, self._client = url, client

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator["Endpoint"]:
        """The environment's proxies are not used, since they would get the key and add their own delay."""
        headers = {"accept-encoding": "identity"} | (
            {"authorization": f"Bearer {key}"} if (key := api_key()) else {}
        )
        async with httpx2.AsyncClient(
            headers=headers,
            follow_redirects=False,
            trust_env=False,
            timeout=httpx2.Timeout(None, connect=ANSWER_S),
            # A server may close a connection just as it is used again, and opening one is not timed.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=0),
        ) as client:
            yield cls(url, client)

    async def text(self, path: str, is_needed: bool = False) -> str | None:
        """Return what a route says, or None if the server does not offer it."""
        stream = await self._answer(path, is_needed)
        return stream and without_key(b"".join(data for _, data in stream.reads).decode(errors="replace"))

    async def json(self, path: str, is_needed: bool = False) -> Any:
        with suppress(json.JSONDecodeError, RecursionError):
            return json.loads(await self.text(path, is_needed) or "null")
        return None

    async def round_trip_s(self, path: str) -> float:
        stream = await self._answer(path, is_needed=True)
        return stream.reads[0][0] - stream.sent_s if stream and stream.reads else 0

    async def complete(self, body: bytes) -> Stream:
        stream = await self._send("POST", COMPLETIONS, body, is_needed=True)
        assert stream is not None
        return stream

    async def _answer(self, path: str, is_needed: bool) -> Stream | None:
        try:
            async with asyncio.timeout(ANSWER_S):
                return await self._send("GET", path, None, is_needed)
        except TimeoutError:
            raise InputError(f"{self.url}{path} did not answer within {ANSWER_S} s") from None

    async def _send(self, method: str, path: str, body: bytes | None, is_needed: bool) -> Stream | None:
        sent_s, reads, size = now_s(), list[tuple[float, bytes]](), 0

        async def trace(event: str, _: object) -> None:
            nonlocal sent_s
            if event.endswith("send_request_body.started"):
                sent_s = now_s()

        options: Any = {"headers": {"content-type": "application/json"}, "extensions": {"trace": trace}}
        with self._explaining(path):
            async with self._client.stream(method, self.url + path, content=body, **options) as response:
                async for data in response.aiter_bytes():
                    reads.append((now_s(), data))
                    if (size := size + len(data)) > MOST_REPLY_BYTES:
                        raise InputError(
                            f"{self.url}{path} sent over {MOST_REPLY_BYTES >> 20} MiB in one reply"
                        )
        if response.status_code == 200:
            return Stream(sent_s, reads)
        if is_needed:
            raise InputError(f"{self.url}{path} {_refusal(response.status_code, reads)}")
        return None

    @contextmanager
    def _explaining(self, path: str) -> Iterator[None]:
        try:
            yield
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise InputError(f"cannot connect to {self.url}: {quoted(error) or 'it timed out'}") from None
        except httpx2.HTTPError as error:
            raise InputError(f"{self.url}{path} dropped a reply: {quoted(error) or 'it hung up'}") from None


def without_key(text: str) -> str:
    """A server may repeat the key that it was sent."""
    for spelling in (key := api_key(), json.dumps(key)[1:-1]):
        text = text.replace(spelling, "***") if key else text
    return text


def quoted(words: object) -> str:
    """Return a server's own words, as they may be put in a message."""
    return " ".join(without_key(str(words)).split()).replace("`", "'")[:MOST_QUOTED]


def _refusal(status: int, reads: Sequence[tuple[float, bytes]]) -> str:
    if 300 <= status < 400:
        return f"redirects ({status}), which is not followed; give the address that it leads to"
    if status in (401, 403):
        return f"answered {status}; put the server's key in {KEY_VARIABLE}"
    said = quoted(b"".join(data for _, data in reads).decode(errors="replace"))
    return f"answered {status}{', as it is at its limit' * (status == 429)}{f': {said}' * bool(said)}"
