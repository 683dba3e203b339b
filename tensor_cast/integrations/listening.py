"""Runs an application on a socket, within limits on what a request may send."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive

from tensor_cast.errors import InputError

BACKLOG = 4096


def listen(
    app: ASGIApp, host: str, port: int, on_ready: Callable[[str], None], duration_s: float | None = None
) -> None:
    """Until a signal comes, or for so long. Port 0 takes any that is free."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=BACKLOG
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}; give another `port`") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit that
    config = uvicorn.Config(app, log_level="warning", backlog=BACKLOG, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)

    async def serve() -> None:
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        if duration_s is not None:
            asyncio.get_running_loop().call_later(duration_s, setattr, server, "should_exit", True)
        await server.serve([listener])

    with listener, suppress(KeyboardInterrupt):  # which is how a server is meant to end
        asyncio.run(serve())


async def read_body(request: Request, most_bytes: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"a request's body has at most {most_bytes:,} bytes")
    except ClientDisconnect:
        raise HTTPException(499, "the client hung up") from None
    return bytes(body)


async def hang_up(receive: Receive) -> None:
    """Returns when the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
