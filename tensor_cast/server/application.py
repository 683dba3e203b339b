"""The HTTP API and the page. This process only guards and relays; workers do the work."""

import asyncio
import hmac
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tensor_cast.integrations.listening import hang_up, is_loopback, read_body
from tensor_cast.server.page.answers import JOBS
from tensor_cast.server.page.declarations import declarations
from tensor_cast.server.pool import FOR_THE_PAGE, ApiJob, Pool, Reply, error_reply, errors_reply
from tensor_cast.server.routes import ROUTES, formats_of
from tensor_cast.server.schema import openapi

MOST_BODY_BYTES = 32 * 2**20
_STATIC, _REPORT = Path(__file__).parent / "page/static", Path(__file__).parents[1] / "report"
_ASSETS = {
    "/": _STATIC / "index.html",
    **{f"/{path.name}": path for path in _STATIC.iterdir() if path.suffix in (".css", ".js")},
    **{f"/{name}": _REPORT / name for name in ("page.css", "page.js")},
    "/plotly.js": Path(str(files("plotly").joinpath("package_data/plotly.min.js"))),
}
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'"
)
_HEADERS = [(b"content-security-policy", _POLICY.encode()), (b"x-content-type-options", b"nosniff")]
_LINES = "application/x-ndjson"


def application(pool: Pool, list_pool: Pool, token: str | None) -> Starlette:
    """The lists have a pool of their own, so that the page opens while questions keep every worker busy."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        list_pool.warm_up()
        pool.warm_up()
        try:
            yield
        finally:
            await asyncio.gather(pool.close(), list_pool.close())

    documents = {"/openapi.json": openapi(), "/page/declarations": declarations()}
    pools = {"POST": pool, "GET": list_pool}
    routes = [
        *(Route(path, partial(_file, file)) for path, file in _ASSETS.items()),
        *(Route(path, JSONResponse(content), methods=["GET"]) for path, content in documents.items()),
        *(Route(f"/page/{name}", partial(_for_the_page, pool, name), methods=["POST"]) for name in JOBS),
        *(
            Route(f"/v1/{name}", partial(_ask, pools[method], name), methods=[method])
            for name, listing in ROUTES.items()
            if (method := listing.http_method)
        ),
    ]
    guard = Middleware(_Guard, token=token)
    return Starlette(
        routes=routes, middleware=[guard], exception_handlers={HTTPException: _refuse}, lifespan=lifespan
    )


class _Guard:
    """Another site's page can send requests here, and with DNS rebinding read the answers."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            is_start = message["type"] == "http.response.start"
            await send({**message, "headers": [*message["headers"], *_HEADERS]} if is_start else message)

        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, name = request.headers.get("host", ""), ""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
        if not self.token and not is_loopback(name):
            return _response(error_reply(403, "the Host is not this machine; other names need a token"))
        if request.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return _response(error_reply(403, "the Origin is another site"))
        if not self.token:
            return None
        if self._is_token(request.query_params.get("token")):  # a browser trades it for a cookie
            redirect = RedirectResponse("/", 303)
            redirect.set_cookie("tcast_token", self.token, httponly=True, samesite="strict")
            return redirect
        given = (
            request.headers.get("authorization", "").removeprefix("Bearer "),
            request.cookies.get("tcast_token"),
        )
        if any(map(self._is_token, given)):
            return None
        return _response(error_reply(401, "send the token as Authorization: Bearer, or open /?token=TOKEN"))

    def _is_token(self, given: str | None) -> bool:
        return hmac.compare_digest((given or "").encode(), (self.token or "").encode())


async def _file(path: Path, _: Request) -> Response:
    return FileResponse(path, headers={"cache-control": "no-cache"})


async def _for_the_page(pool: Pool, question: str, request: Request) -> Response:
    job = ApiJob(question, await read_body(request, MOST_BODY_BYTES), FOR_THE_PAGE)
    return StreamingResponse(_with_progress(pool, job), media_type=_LINES)


async def _ask(pool: Pool, question: str, request: Request) -> Response:
    formats = formats_of(question)
    if unknown := [name for name in request.query_params if name != "format"]:
        advice = "is not a query parameter; the only one is format, and fields go in the body"
        return _response(errors_reply(422, [(f"{name!r:.60} {advice}", name) for name in unknown]))
    if (kind := request.query_params.get("format", formats[0])) not in formats:
        return _response(error_reply(422, f"`format` must be one of {', '.join(formats)}", "format"))
    job = ApiJob(
        question, await read_body(request, MOST_BODY_BYTES) if request.method == "POST" else b"{}", kind
    )
    if _LINES in request.headers.get("accept", "") and kind == "json":
        return StreamingResponse(_with_progress(pool, job), media_type=_LINES)
    work, gone = (
        asyncio.create_task(pool.run(job, lambda _: None)),
        asyncio.create_task(hang_up(request.receive)),
    )
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        return _response(work.result() if work.done() else error_reply(499, "the client hung up"))
    finally:
        work.cancel()
        gone.cancel()


async def _with_progress(pool: Pool, job: ApiJob) -> AsyncIterator[bytes]:
    news: asyncio.Queue[dict[str, Any] | None] = asyncio.Queue()
    work = asyncio.create_task(pool.run(job, news.put_nowait))
    work.add_done_callback(lambda _: news.put_nowait(None))
    try:
        while (progress := await news.get()) is not None:
            yield json.dumps({"progress": progress}).encode() + b"\n"
        status, _, content, message = work.result()
        head = json.dumps({"status": status, "message": message})[:-1].encode()
        yield head + b', "result": ' + content.replace(b"\n", b"") + b"}\n"
    finally:
        work.cancel()


def _response(reply: Reply) -> Response:
    headers = {"tcast-message": quote(reply.message, " ,:()")} if reply.message else {}
    return Response(reply.content, reply.status, headers, reply.media_type)


async def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return _response(error_reply(error.status_code, error.detail))
