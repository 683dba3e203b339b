"""A probe of the mock, whose timing it is not told. The clock is virtual, so no test depends on real time."""

import asyncio
import io
import json
import selectors
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import httpx2
import pytest
import yaml

import tensor_cast as tc
from tensor_cast.engines.monitoring import monitoring_tables
from tensor_cast.integrations.mock import live
from tensor_cast.integrations.mock.mock_server import Mock
from tensor_cast.integrations.mock.tokenizing import estimate
from tensor_cast.serving.deployment.placed import PlacedScenario

MODEL, URL, KEY = "Qwen/Qwen3-8B", "http://127.0.0.1:8000/v1", "sk-very-secret"
SERVER = {"device": "A100", "max_num_seqs": 8, "max_model_len": 4096}
HIDDEN = {"step_us": 3, "sequence_us": 6, "request_ms": 1.6, "slowdowns": {"linear": 1.25, "attention": 1.4}}
OTHER_LOADS = [
    {"concurrency": 5, "input_len": 700, "output_len": 200},
    {"request_rate": 1, "input_len": 2000, "input_len_std": 500, "output_len": 100, "num_requests": 200},
]


class VirtualServer(httpx2.AsyncBaseTransport):
    """The mock on a clock that jumps, so that a minute of a probe takes a second.

    `tamper(body, chunks)` stands between its reply to a completion and the client.
    """

    def __init__(self, monkeypatch, scenario, delay_s=0.0):
        self.now_s, self.delay_s, self.requests, self.most_held = 0.0, delay_s, [], 0
        self.tamper, self.rewrite, self.refusal = None, dict, lambda request: None
        server, client = self, httpx2.AsyncClient

        class Jumping(selectors.DefaultSelector):
            def select(self, timeout=None):
                server.now_s += (timeout or 0) + 1e-7
                return super().select(0)

        class Loop(asyncio.SelectorEventLoop):
            def time(self):
                return server.now_s

        monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: Loop(Jumping()))
        monkeypatch.setattr(live, "time", SimpleNamespace(monotonic=lambda: self.now_s))
        monkeypatch.setattr(httpx2, "AsyncClient", lambda **options: client(**options, transport=self))
        self.mock = Mock(PlacedScenario.of(scenario), "chat", estimate, reports_cached_tokens=True)

    async def handle_async_request(self, request):
        await asyncio.sleep(self.delay_s)
        body = json.loads(request.content or "{}")
        self.requests += [body] * bool(body)
        if refusal := self.refusal(request):
            return refusal
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": json.dumps(self.rewrite(body)).encode()})
        scope = {"type": "http", "method": request.method, "path": request.url.path, "headers": []}
        task = asyncio.create_task(self.mock.app(scope | {"query_string": b""}, inbox.get, outbox.put))
        status = (await outbox.get())["status"]

        async def chunks():
            try:
                while (message := await outbox.get()).get("more_body"):
                    self.most_held = max(self.most_held, self.mock.metrics._kv_cache_usage())
                    yield message["body"]
                yield message["body"]
            finally:
                inbox.put_nowait({"type": "http.disconnect"})
                await task

        return httpx2.Response(
            status, content=self.tamper(body, chunks()) if self.tamper and body else chunks()
        )


@pytest.fixture
def truth(tmp_path):
    profile = {"schema_version": 2, "factors": [{"when": ["engine=vllm"], "timing": HIDDEN}]}
    (tmp_path / "hidden.yaml").write_text(yaml.safe_dump(profile))
    return tc.Scenario(model=MODEL, **SERVER, engine_profile=str(tmp_path / "hidden.yaml"))


@pytest.fixture
def server(monkeypatch, truth):
    return VirtualServer(monkeypatch, truth, delay_s=0.05)


@pytest.fixture
def probe(tcast, tmp_path):
    def run(*more, url=URL, status=0, seconds=40):
        flags = ["--device", "A100", "--max-num-seqs", 8, "--max-seconds", seconds, *more]
        streams = tcast("probe", url, *flags, "--output", tmp_path / "mine.yaml", status=status)
        assert (tmp_path / "mine.yaml").exists() == (status == 0)
        return " ".join((streams.out + streams.err).split())

    return run


def assert_predicts(truth, profile):
    for load in OTHER_LOADS:
        real, before, after = (
            tc.simulate(truth.replace(**load, engine_profile=each)).to_record()
            for each in (truth.engine_profile, None, str(profile))
        )
        assert before["latency/tpot_ms"] < 0.85 * real["latency/tpot_ms"]
        assert after["latency/tpot_ms"] == pytest.approx(real["latency/tpot_ms"], rel=0.03)
    assert after["latency/ttft_ms"] == pytest.approx(real["latency/ttft_ms"], rel=0.1)


def test_it_finds_the_timing_within_its_time_and_half_the_pool(server, probe, truth, tmp_path):
    printed = probe("--yes")
    assert_predicts(truth, tmp_path / "mine.yaml")
    assert "round trip of 50.0 ms" in printed and "not fitted to" in printed and "Warning" not in printed
    assert server.now_s < 40 and 0 < server.most_held < 0.5
    assert server.mock.metrics.total("prefix_cache_hits") == 0


async def merged(body, chunks):
    """As a proxy that flushes after every fourth chunk."""
    held = []
    async for chunk in chunks:
        held.append(chunk)
        if len(held) == 4 or b"[DONE]" in chunk:
            yield b"".join(held)
            held = []


def test_merged_chunks_and_early_ends_give_the_same_answer(server, probe, truth, tmp_path):
    server.tamper = merged
    server.rewrite = lambda body: body and body | {"max_tokens": -(-body["max_tokens"] * 9 // 10)}
    probe("--yes")
    assert_predicts(truth, tmp_path / "mine.yaml")


def test_a_slow_spell_of_the_host_is_named_and_not_fitted(server, probe, truth, tmp_path):
    async def slowed(body, chunks):
        """For a quarter of the time, from before the first check, every token takes 40 ms."""
        async for chunk in chunks:
            await asyncio.sleep(0.04 * (14 < server.now_s < 34))
            yield chunk

    server.tamper = slowed
    printed = probe("--yes", seconds=100)
    assert "speed is not steady" in printed and "The fit misses" not in printed
    assert_predicts(truth, tmp_path / "mine.yaml")


def after(count, server, fault):
    return lambda *given: fault(*given) if len(server.requests) > count else given[-1] if given[1:] else None


async def hanging(body, chunks):
    await asyncio.sleep(1e6)
    yield b""


async def dropping(body, chunks):
    yield await anext(chunks)
    raise httpx2.RemoteProtocolError("incomplete chunked read")


async def cut_short(body, chunks):
    yield await anext(chunks)


async def buffering(body, chunks):
    yield b"".join([chunk async for chunk in chunks])


async def uncounted(body, chunks):
    """One chunk stands for all tokens, and only the usage after it says how many there were."""
    for number, chunk in enumerate([chunk async for chunk in chunks][-2:]):
        event = json.loads(chunk.split(b"\n")[0][5:])
        yield f"data: {json.dumps(event | ({} if number else {'usage': None}))}\n\n".encode()


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        (hanging, "the server hangs"),
        (dropping, "dropped a reply"),
        (cut_short, "dropped a stream"),
        (buffering, "too few pieces"),
        (uncounted, "into 1 chunks"),
    ],
)
def test_a_faulty_stream_stops_it(server, probe, fault, problem):
    server.tamper = after(3, server, fault)
    assert problem in probe("--yes", status=2)
    assert len(server.requests) < 6


@pytest.mark.parametrize("status", [429, 500])
def test_a_refusal_stops_it_and_does_not_show_the_key(server, probe, status, monkeypatch):
    monkeypatch.setenv("TCAST_API_KEY", KEY)
    server.refusal = after(
        3, server, lambda sent: httpx2.Response(status, text=sent.headers["authorization"])
    )
    printed = probe("--yes", status=2)
    assert f"answered {status}" in printed and "Bearer ***" in printed and KEY not in printed


def test_replies_that_end_at_once_are_not_fitted(server, probe):
    server.rewrite = lambda body: body and body | {"max_tokens": min(3, body["max_tokens"])}
    assert "ignores ignore_eos" in probe("--yes", status=2)


def test_fewer_slots_than_it_was_told_are_named(monkeypatch, probe, truth):
    VirtualServer(monkeypatch, truth.replace(max_num_seqs=2))
    assert "ran only 2 of 3 requests at once" in probe("--yes", status=2)


def test_a_kv_pool_shows_another_layout_before_anything_is_sent(monkeypatch, probe, truth):
    server = VirtualServer(monkeypatch, truth.replace(num_devices=2, tp=2))
    assert "another --tp" in probe("--yes", status=2) and not server.requests


@pytest.mark.parametrize("sent_before", [0, 5])
def test_other_traffic_stops_it(server, probe, sent_before):
    sent_by_then = []

    def intrude(request):
        if len(server.requests) >= sent_before and request.url.path == "/metrics":
            sent_by_then.append(len(server.requests))
            server.mock.engine.submit(range(500), 2, None, server.mock.engine.now_s, None)

    server.refusal = intrude
    assert "has other traffic" in probe("--yes", status=2)
    assert len(server.requests) <= sent_by_then[0] + 8 * bool(sent_before)  # one more load at most


def test_a_rounded_counter_is_not_other_traffic(server, probe, monkeypatch):
    """llama.cpp prints six digits, so its count of a hundred million tokens moves by thousands."""
    monkeypatch.setitem(tables := monitoring_tables(), "vllm", tables["vllm"]._replace(counter_digits=6))

    def rounded(request):
        count = 123_456_789 + sum(len(each["prompt"]) for each in server.requests)
        if request.url.path == "/metrics":
            return httpx2.Response(200, text=f"\nvllm:prompt_tokens_total {count:g}")
        return None

    server.refusal = rounded
    assert "Warning" not in probe("--yes", seconds=30)


def test_ctrl_c_keeps_what_was_measured(server, probe):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it

    def interrupt(request):
        if len(server.requests) == 12 and request.method == "POST":
            signal.raise_signal(signal.SIGINT)

    server.refusal = interrupt
    printed = probe("--yes")
    assert "It was interrupted" in printed and "could not be checked" in printed and "1 decoding" in printed
    assert not server.mock.engine.active


@pytest.mark.parametrize("is_terminal", [False, True])
def test_nothing_is_sent_without_leave(server, probe, monkeypatch, is_terminal):
    monkeypatch.setattr("sys.stdin", type("Keys", (io.StringIO,), {"isatty": lambda _: is_terminal})("n\n"))
    printed = probe(status=2)
    assert "up to 8 requests at once" in printed and "nothing was sent" in printed and not server.requests


def test_sglang_gives_its_own_flags(server, probe):
    replies = {
        "/v1/models": {"data": [{"id": "chat", "owned_by": "sglang"}]},
        "/server_info": {"launch_command": f"--model-path {MODEL} --tp 2 --max-running-requests 4"},
    }
    server.refusal = lambda sent: httpx2.Response(200, json=replies.get(sent.url.path))
    printed = probe(status=2)
    assert f"{MODEL} with sglang on 2 × A100 (tp=2)" in printed and "its max_num_seqs is 4" in printed


def test_the_key_follows_no_redirect_and_no_proxy(probe, monkeypatch):
    seen = []

    class Redirecting(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append((self.path, self.headers["authorization"]))
            self.send_response(307)
            self.send_header("location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirecting) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{listener.server_port}"
        for name, value in {"TCAST_API_KEY": KEY, "http_proxy": url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)  # a proxy would be asked for the whole address, and not a path
        printed = probe("--yes", url=url, status=2)
        assert "hunter2" not in probe(url=url.replace("//", "//me:hunter2@"), status=2)
        listener.shutdown()
    assert seen == [("/v1/models", f"Bearer {KEY}")] and "redirects" in printed and KEY not in printed
