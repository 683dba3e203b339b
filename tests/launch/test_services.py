"""Dockerfiles, systemd units, and the settings that two pools cannot each have."""

import pytest

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
FILES = {
    "a shell's command": f"""FROM nvidia/cuda:12.4.0
ENV TP=4 \\
    # no peer to peer on this host
    NCCL_P2P_DISABLE=1
RUN pip install vllm
CMD vllm serve {MODEL} -tp ${{TP:-1}}""",
    "an entry point and its arguments": f"""ARG TAG=1
FROM python:3.12 AS build
ENV NCCL_P2P_DISABLE=0
CMD vllm serve {MODEL}
FROM nvidia/cuda:12.4.0
ENV NCCL_P2P_DISABLE 1
ENTRYPOINT ["vllm", "serve", "{MODEL}"]
CMD ["-tp", "4"]""",
    "the image's own entry point": f"""FROM vllm/vllm-openai:v0.11.0
ENV NCCL_P2P_DISABLE=1
CMD ["--model", "{MODEL}", "-tp", "4"]""",
    "a unit": f"""[Unit]
Description=The team's server
[Service]
Environment="NCCL_P2P_DISABLE=1" TP=2
EnvironmentFile=-/etc/llm/site.env
ExecStart=/opt/venv/bin/vllm serve {MODEL} \\
# --enforce-eager \\
    --tensor-parallel-size ${{TP}}""",
    "a script with a Mac's old line ends": f"export NCCL_P2P_DISABLE=1\rvllm serve {MODEL} \\\r -tp 4",
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_gives_its_flags_and_its_variables(kind, tmp_path):
    (tmp_path / "site.env").write_text("TP=4\n")
    (path := tmp_path / "given").write_text(FILES[kind])
    scenario = tc.Scenario.from_command(path)
    assert (scenario.model, scenario.tp, scenario.disable_p2p) == (MODEL, 4, True)


def test_a_builds_argument_is_not_settled(tmp_path):
    (path := tmp_path / "Dockerfile").write_text(FILES["a shell's command"].replace("TP=4", "TP=$GPUS"))
    with pytest.raises(tc.InputError, match=r"\$GPUS.*does not settle"):
        tc.Scenario.from_command(path)


@pytest.mark.parametrize(("prefill", "decode"), [(True, False), (False, True), (True, True)])
def test_an_eager_prefill_pool_does_not_slow_the_decode_pool(prefill, decode):
    script = "\n".join(
        f"python -m dynamo.vllm --model {MODEL} --is-{role}-worker {'--enforce-eager' if is_eager else ''} &"
        for role, is_eager in (("prefill", prefill), ("decode", decode))
    )
    scenario = tc.Scenario.from_command(script)
    assert scenario.enforce_eager == decode
    assert scenario.unmodelled == (None if prefill == decode else "the prefill pool's own enforce_eager")
