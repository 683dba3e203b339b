"""An OpenAI-compatible server that streams filler tokens when the scheduler says that they would come."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import Callable
from itertools import islice
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.files.json import parse_request
from tensor_cast.files.records import Record
from tensor_cast.integrations.listening import hang_up, read_body
from tensor_cast.integrations.mock.live import Generation, LiveEngine
from tensor_cast.integrations.mock.mock_metrics import Metrics
from tensor_cast.integrations.mock.tokenizing import is_far_longer
from tensor_cast.integrations.printing.planned_server import adapter_name
from tensor_cast.launch.servers import ReadServer
from tensor_cast.results.traffic_figures import MockFigures, Requests
from tensor_cast.serving.deployment.placed import PlacedScenario

MOST_BODY_BYTES, MOST_REQUESTS = 16 * 2**20, 4096
MOST_LISTED_ADAPTERS = 1000
FILLER = " the"
"""One token in every tokenizer."""
_IMITATED = "vllm"
"""Whichever engine is simulated, the mock has this one's routes and metrics."""
_THREADED_CHARACTERS = 20_000
_CACHE_SALT = re.compile(r"[^@/\\\0]{1,128}")
_COMPLETIONS = ("/v1/completions", "/v1/chat/completions")
_ERRORS = {404: "NotFoundError", 413: "RequestTooLargeError", 429: "RateLimitError"}


class Mock:
    def __init__(
        self,
        result: PlacedScenario,
        name: str,
        encode: Callable[[str], list[int]],
        time_scale: float = 1,
        reports_cached_tokens: bool = False,
    ) -> None:
        self.reports_cached_tokens, self.checkpoint = reports_cached_tokens, result.scenario.model
        given_version = result.scenario.engine_version if result.deployment.engine.name == _IMITATED else None
        self.version = given_version or server_tables()[_IMITATED].release
        self.engine, self.encode = LiveEngine(result, time_scale, MOST_REQUESTS), encode
        self.name, self.usual_output_len, self.created = name, result.scenario.output_len, int(time.time())
        read = result.scenario.command
        server = read.servers[0] if read else ReadServer()
        self.names = list(dict.fromkeys([name, *server.served_names]))
        adapter_names = _adapter_names(server.adapter_names, result.scenario.lora_adapters or 0)
        self.adapters = {adapter: number for number, adapter in enumerate(adapter_names)}
        self.metrics, self.in_flight = Metrics(self.engine, name, adapter_names), 0
        self.engine.on_tokens = self.metrics.observe
        routes = [
            *(Route(path, self._generate, methods=["POST"]) for path in _COMPLETIONS),
            *(Route(f"{path}/render", self._render, methods=["POST"]) for path in _COMPLETIONS),
            Route("/tokenize", self._tokenize, methods=["POST"]),
            Route("/v1/models", self._models),
            Route("/health", self._health),
            Route("/version", self._version),
            Route("/metrics", self._metrics),
        ]
        self.app = Starlette(routes=routes, exception_handlers={HTTPException: _error})

    def to_record(self) -> Record:
        return {
            Requests.finished: self.metrics.total("request_success", finished_reason="length"),
            Requests.aborted: self.metrics.total("request_success", finished_reason="abort"),
            Requests.preemptions: self.metrics.total("num_preemptions"),
            MockFigures.late_chunks: self.engine.late_tokens,
            MockFigures.max_lag_ms: 1e3 * self.engine.most_lag_s,
        }

    def name_in_reply(self, body: dict[str, Any]) -> str:
        """Whichever of its names a request gives the base model, the reply gives the first."""
        model = body.get("model") or self.name
        return model if model in self.adapters else self.name

    async def _health(self, _: Request) -> Response:
        return Response()

    async def _version(self, _: Request) -> Response:
        return JSONResponse({"version": self.version})

    async def _metrics(self, _: Request) -> Response:
        return Response(self.metrics.text(), media_type="text/plain; version=0.0.4")

    async def _models(self, _: Request) -> Response:
        card: Record = {"object": "model", "created": self.created, "owned_by": "tcast"}
        base: Record = {"root": self.checkpoint, "parent": None, "max_model_len": self.engine.max_model_len}
        bases = [{"id": name} | base for name in self.names]
        adapters = [
            {"id": name, "root": name, "parent": self.name, "max_model_len": None}
            for name in islice(self.adapters, MOST_LISTED_ADAPTERS)
        ]
        return JSONResponse({"object": "list", "data": [each | card for each in (*bases, *adapters)]})

    async def _render(self, request: Request) -> Response:
        """Return a request's tokens without running it, as a router asks for them to find its prefix."""
        body, is_chat = await _json_body(request), "chat" in request.url.path
        ids, output_len = await self._checked(body, is_chat)
        rendered = {
            "request_id": _request_id(is_chat),
            "token_ids": ids,
            "sampling_params": {"max_tokens": output_len},
            "model": self.name_in_reply(body),
            "stream": bool(body.get("stream")),
            "cache_salt": _cache_salt(body),
        }
        return JSONResponse(rendered if is_chat else [rendered])

    async def _tokenize(self, request: Request) -> Response:
        body = await _json_body(request)
        ids = await self._token_ids(_prompt(body, is_chat="messages" in body))
        return JSONResponse({"count": len(ids), "max_model_len": self.engine.max_model_len, "tokens": ids})

    async def _generate(self, request: Request) -> Response:
        sent_s, is_chat = self.engine.now_s, "chat" in request.url.path
        if self.in_flight >= MOST_REQUESTS:
            raise HTTPException(429, f"the mock takes at most {MOST_REQUESTS:,} requests at once")
        self.in_flight += 1
        try:
            body = await _json_body(request)
            generation = await self._start(body, is_chat, sent_s)
        except BaseException:
            self.in_flight -= 1
            raise
        return _Reply(self, generation, body, is_chat)

    async def _start(self, body: dict[str, Any], is_chat: bool, sent_s: float) -> Generation:
        ids, output_len = await self._checked(body, is_chat)
        adapter = self.adapters.get(body.get("model") or self.name)
        generation = self.engine.submit(ids, output_len, adapter, sent_s, _cache_salt(body))
        if generation is None:
            raise self._too_long(len(ids), output_len)
        return generation

    async def _checked(self, body: dict[str, Any], is_chat: bool) -> tuple[list[int], int]:
        """Return a request's prompt tokens and its output length, if the server would accept it."""
        model, longest = body.get("model") or self.name, self.engine.max_model_len
        if not isinstance(model, str) or (model not in self.names and model not in self.adapters):
            raise HTTPException(404, f"The model `{model!s:.200}` does not exist.")
        if body.get("n") not in (None, 1) or not isinstance(body.get("stream_options") or {}, dict):
            raise HTTPException(400, "the mock gives one choice, so n is 1, and stream_options is an object")
        prompt = _prompt(body, is_chat)
        is_long_text = isinstance(prompt, str) and len(prompt) > _THREADED_CHARACTERS
        if is_long_text and await asyncio.to_thread(is_far_longer, prompt, longest, self.encode):
            raise HTTPException(
                400,
                f"This model's maximum context length is {longest} tokens. However, your prompt has "
                f"{len(prompt)} characters, which are more tokens than that.",
            )
        ids = await self._token_ids(prompt)
        asked = next(
            (body[key] for key in ("max_completion_tokens", "max_tokens") if body.get(key) is not None), None
        )
        if asked is not None and (type(asked) is not int or asked < 1):
            raise HTTPException(400, f"max_tokens must be at least 1, got {asked!r:.40}.")
        output_len = asked or max(1, min(self.usual_output_len if is_chat else 16, longest - len(ids)))
        if len(ids) + output_len > longest:
            raise self._too_long(len(ids), output_len)
        return ids, output_len

    def _too_long(self, prompt_len: int, output_len: int) -> HTTPException:
        return HTTPException(
            400,
            f"This model's maximum context length is {self.engine.max_model_len} tokens. However, you "
            f"requested {prompt_len + output_len} tokens ({prompt_len} in the prompt, {output_len} in the "
            "completion).",
        )

    async def _token_ids(self, prompt: Any) -> list[int]:
        if isinstance(prompt, str):
            is_long = len(prompt) > _THREADED_CHARACTERS
            prompt = await asyncio.to_thread(self.encode, prompt) if is_long else self.encode(prompt)
        if not isinstance(prompt, list) or not prompt or set(map(type, prompt)) != {int}:
            raise HTTPException(400, "prompt should be one text, or one list of token ids, and not empty")
        return prompt


class _Reply(Response):
    """Written straight to the connection, since a stream's every chunk counts against keeping time."""

    def __init__(self, mock: Mock, generation: Generation, body: dict[str, Any], is_chat: bool) -> None:
        self.mock, self.generation, self.is_chat, self.is_streamed = (
            mock,
            generation,
            is_chat,
            bool(body.get("stream")),
        )
        self.options = body.get("stream_options") or {}
        kind = f"chat.completion{'.chunk' * self.is_streamed}" if is_chat else "text_completion"
        self.envelope: Record = {
            "id": _request_id(is_chat),
            "object": kind,
        }
        self.envelope |= {"created": int(time.time()), "model": mock.name_in_reply(body)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tasks = [
            asyncio.ensure_future(each) for each in (self._write(scope, receive, send), hang_up(receive))
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self.mock.in_flight -= 1
            if self.mock.engine.abort(self.generation):
                self.mock.metrics.ended["abort"].inc()

    async def _write(self, scope: Scope, receive: Receive, send: Send) -> None:
        generation, sent, one_token = self.generation, 0, self._event(1, False, False)
        if self.is_streamed:
            await send(
                {
                    "type": "http.response.start",
                    "status": 200,
                    "headers": [(b"content-type", b"text/event-stream")],
                }
            )
        while sent < generation.output_len:
            await generation.changed.wait()
            generation.changed.clear()
            self.mock.engine.note_sent(generation)
            new, is_first, is_last, sent = (
                generation.tokens - sent,
                not sent,
                generation.is_finished,
                generation.tokens,
            )
            if self.is_streamed:
                is_usual = new == 1 and not (
                    is_first or is_last or self.options.get("continuous_usage_stats")
                )
                chunk = one_token if is_usual else self._event(new, is_first, is_last)
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        if not self.is_streamed:
            content = self.envelope | {"choices": [self._choice(sent, True, True)], "usage": self._usage()}
            await JSONResponse(content)(scope, receive, send)
            return
        usage = _data(self.envelope | {"choices": [], "usage": self._usage()}) * bool(
            self.options.get("include_usage")
        )
        await send({"type": "http.response.body", "body": usage + b"data: [DONE]\n\n"})

    def _event(self, tokens: int, is_first: bool, is_last: bool) -> bytes:
        usage = {"usage": self._usage()} if self.options.get("continuous_usage_stats") else {}
        return _data(self.envelope | {"choices": [self._choice(tokens, is_first, is_last)]} | usage)

    def _choice(self, tokens: int, is_first: bool, is_last: bool) -> dict[str, Any]:
        message = ({"role": "assistant"} if is_first else {}) | {"content": FILLER * tokens}
        text = (
            {"delta" if self.is_streamed else "message": message}
            if self.is_chat
            else {"text": FILLER * tokens}
        )
        return {"index": 0, **text, "logprobs": None, "finish_reason": "length" if is_last else None}

    def _usage(self) -> dict[str, Any]:
        each = self.generation
        usage = {
            "prompt_tokens": each.prompt_len,
            "completion_tokens": each.tokens,
            "total_tokens": each.prompt_len + each.tokens,
        }
        if each.is_finished and self.mock.reports_cached_tokens:
            return usage | {"prompt_tokens_details": {"cached_tokens": each.cached_tokens}}
        return usage


def _adapter_names(given: list[str], count: int) -> list[str]:
    """Return the names that the command gives its adapters, and numbered ones for any further adapters."""
    return [*given[:count], *map(adapter_name, range(len(given), count))]


async def _json_body(request: Request) -> dict[str, Any]:
    try:
        return parse_request(await read_body(request, MOST_BODY_BYTES))
    except InputError as error:
        raise HTTPException(400, str(error)) from None


def _request_id(is_chat: bool) -> str:
    return f"{'chatcmpl' if is_chat else 'cmpl'}-{uuid.uuid4().hex}"


def _cache_salt(body: dict[str, Any]) -> str | None:
    salt = body.get("cache_salt")
    if salt is not None and not (isinstance(salt, str) and _CACHE_SALT.fullmatch(salt)):
        raise HTTPException(400, "cache_salt should be 1 to 128 characters, without @, /, \\ or NUL")
    return salt


def _prompt(body: dict[str, Any], is_chat: bool) -> Any:
    prompt = _transcript(body) if is_chat else body.get("prompt")
    if isinstance(prompt, list) and len(prompt) == 1 and not isinstance(prompt[0], int):
        return prompt[0]
    return prompt


def _transcript(body: dict[str, Any]) -> str:
    """The tools and the messages as one text, so that a later turn begins with the one before."""
    messages = body.get("messages")
    if not isinstance(messages, list) or not messages or not all(isinstance(each, dict) for each in messages):
        raise HTTPException(400, "messages should be a list of objects, each with a role and a content")
    lines = [json.dumps(body["tools"])] if body.get("tools") else []
    for message in messages:
        parts = content if isinstance(content := message.get("content") or "", list) else [{"text": content}]
        if not all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts):
            raise HTTPException(400, "the mock takes only text in a message's content")
        calls = json.dumps(message["tool_calls"]) if message.get("tool_calls") else ""
        lines.append(f"{message.get('role')}\n{''.join(part['text'] for part in parts)}{calls}")
    return "\n".join([*lines, "assistant\n"])


def _data(content: dict[str, Any]) -> bytes:
    return f"data: {json.dumps(content, separators=(',', ':'))}\n\n".encode()


async def _error(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    kind = _ERRORS.get(error.status_code, "BadRequestError")
    body = {"error": {"message": error.detail, "type": kind, "param": None, "code": error.status_code}}
    return Response(json.dumps(body), error.status_code, media_type="application/json")
