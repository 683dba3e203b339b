"""Compose files, manifests and Helm values, as people write them."""

import pytest
import yaml

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
IMAGE = "vllm/vllm-openai:v0.24.0"


@pytest.fixture
def read(tmp_path):
    def read(*documents, names=("tp", "num_devices"), **overrides):
        texts = (each if isinstance(each, str) else yaml.safe_dump(each) for each in documents)
        (tmp_path / "given.yaml").write_text("\n---\n".join(texts))
        scenario = tc.Scenario.from_command(tmp_path / "given.yaml", **overrides)
        return tuple(getattr(scenario, name) for name in names)

    return read


def compose(**service):
    return {"services": {"llm": {"image": IMAGE, **service}}}


def workload(kind="Deployment", replicas=1, **container):
    pod = {"spec": {"containers": [{"image": IMAGE, **container}]}}
    return {"apiVersion": "apps/v1", "kind": kind, "spec": {"replicas": replicas, "template": pod}}


BOTH_ARMS = """source /etc/site/detect.sh
if [ "$${LINKED:-0}" = "1" ]; then
  exec vllm serve ${EAGER:+--enforce-eager} "$$@"
else
  exec vllm serve --disable-custom-all-reduce "$$@"
fi"""


@pytest.mark.parametrize(
    ("script", "unmodelled"),
    [('exec vllm serve "$@"', None), ("vllm serve $$@", None), (BOTH_ARMS, "--disable-custom-all-reduce")],
)
def test_an_entry_point_gets_the_containers_arguments(read, script, unmodelled):
    command = [
        "--model",
        MODEL,
        "-tp",
        "${TP:-${GPUS:-4}}",
        "--override-generation-config",
        '{"t":${A:-${B:-1}}}',
    ]
    service = compose(entrypoint=["bash", "-c", script, "--"], command=command)
    assert read(service, names=("tp", "unmodelled")) == (4, unmodelled)


def test_compose_takes_the_hosts_variables_from_env_and_the_containers_from_its_own(read, tmp_path):
    (tmp_path / ".env").write_text("TP=4\nPP=8\n")
    (tmp_path / "inner.env").write_text("PP=2\n")
    script = f"vllm serve {MODEL} -tp ${{TP:-1}} -pp $${{PP:-1}}"
    service = compose(entrypoint=["sh", "-c", script], env_file="inner.env", deploy={"replicas": 3})
    assert read(service, names=("tp", "pp", "num_devices")) == (4, 2, 24)


def test_a_service_inherits_from_the_one_that_it_extends(read, tmp_path):
    (tmp_path / "base.yml").write_text(yaml.safe_dump(compose(command=f"{MODEL} -tp 2")))
    service = {"services": {"ours": {"extends": {"file": "base.yml", "service": "llm"}}}}
    assert read(service) == (2, 2)


def test_an_unsettled_degree_is_refused_unless_it_is_given(read):
    service = compose(command=f"{MODEL} -tp ${{TP}}")
    with pytest.raises(tc.InputError, match=r"\$\{TP\}.*start-up log"):
        read(service)
    assert read(service, tp=4) == (4, 4)


def test_a_script_in_a_config_map_is_followed(read):
    script = {"kind": "ConfigMap", "data": {"start.sh": f'vllm serve {MODEL} "$@"'}}
    assert read(workload(command=["bash", "/scripts/start.sh"], args=["-tp", "2"], replicas=3), script) == (
        2,
        6,
    )


def test_a_document_that_starts_nothing_may_be_a_template(read):
    secret = "kind: Secret\nstringData:\n  value: {{TOKEN}}"
    assert read(secret, workload(args=[MODEL, "-tp", "2"])) == (2, 2)
    with pytest.raises(tc.InputError, match="line 6"):
        read(secret, f"image: {IMAGE}\nargs: {{{{ARGS}}}}")


def test_the_pods_of_a_group_or_of_a_stateful_set_are_one_server(read):
    words = ["vllm", "serve", MODEL, "-tp", "8", "-pp", "2", "--nnodes", "2", "--node-rank"]
    pod = workload(command=[*words, "$(LWS_WORKER_INDEX)"])["spec"]["template"]
    group = {"size": 2, "leaderTemplate": pod, "workerTemplate": pod}
    assert read({"kind": "LeaderWorkerSet", "spec": {"replicas": 3, "leaderWorkerTemplate": group}}) == (
        8,
        48,
    )
    assert read(workload("StatefulSet", 2, command=[*words, "$(POD_INDEX)"])) == (8, 16)


def test_devices_that_are_requested_and_not_used_are_named(read):
    manifest = workload(args=[MODEL], resources={"limits": {"nvidia.com/gpu": 4}})
    assert read(manifest, names=["unmodelled"]) == ("3 requested devices that it leaves idle",)


def test_helm_values_with_several_models_ask_which_is_meant(read):
    def spec(model, tp):
        config = {"tensorParallelSize": tp, "enablePrefixCaching": True, "extraArgs": ["--max-num-seqs", "7"]}
        image = {"repository": "vllm/vllm-openai", "tag": "v0.24.0"}
        return {"modelURL": model, "replicaCount": 3, "vllmConfig": config, **image}

    values = {"servingEngineSpec": {"modelSpec": [spec(MODEL, 2), spec("Qwen/Qwen3-32B", 4)]}}
    with pytest.raises(tc.InputError, match="Qwen/Qwen3-8B, Qwen/Qwen3-32B"):
        read(values)
    names = ("tp", "num_devices", "max_num_seqs", "engine_version", "unmodelled")
    assert read(values, names=names, model="Qwen/Qwen3-32B") == (4, 12, 7, "0.24.0", None)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("compose_passes_arguments.yml", {"tp": 4, "kv_dtype": "fp8", "max_num_seqs": 2}),
        ("compose_nested_default.yml", {"tp": 1, "engine_version": "0.24.0"}),
        ("powershell.ps1", {"tp": 2}),
        ("lws_sglang.yaml", {"engine": "sglang", "tp": 2, "num_devices": 4}),
        ("manifest_with_placeholder_secret.yaml", {"num_devices": 1, "engine_version": "0.10.0"}),
        (
            "helm_values_stack.yaml",
            {"tp": 2, "num_devices": 4, "memory_fraction": 0.85, "max_model_len": 8192},
        ),
        ("dynamo_graph.yaml", {"prefill_tp": 2, "prefill_devices": 4, "decode_tp": 4, "decode_devices": 4}),
    ],
)
def test_files_in_the_published_formats(reference_data, name, meant):
    scenario = tc.Scenario.from_command(reference_data / "cases/launch" / name, model=MODEL)
    assert {key: getattr(scenario, key) for key in meant} == meant
    assert scenario.unmodelled is None


@pytest.mark.parametrize("script", [f"vllm serve {MODEL}", f'vllm serve {MODEL} "$$@"'])
def test_flags_that_only_the_shell_gets_are_refused(read, script):
    """The first word after a script is its $0, which "$@" leaves out."""
    with pytest.raises(tc.InputError, match=r"--tensor-parallel-size=4.* goes to the shell"):
        read(compose(entrypoint=["bash", "-c", script], command=["--tensor-parallel-size=4"]))


def test_a_slice_of_a_device_is_named(read):
    manifest = workload(args=["--model", MODEL], resources={"limits": {"nvidia.com/mig-3g.40gb": 1}})
    assert "mig-3g.40gb" in read(manifest, names=["unmodelled"])[0]


def test_a_charts_shared_variables_reach_each_model(read):
    model = {"modelURL": MODEL, "vllmConfig": {"tensorParallelSize": 2}}
    chart = {"env": [{"name": "NCCL_P2P_DISABLE", "value": "1"}], "modelSpec": [model]}
    assert read({"servingEngineSpec": chart}, names=["disable_p2p"]) == (True,)
