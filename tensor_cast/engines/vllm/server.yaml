# vLLM's program, image, flags and log. ../server_table.py describes the keys.
title: vLLM
release: 0.36.0
default_port: 8000
programs: [vllm serve]
modules: [vllm.entrypoints.openai.api_server, vllm.entrypoints.api_server, dynamo.vllm]
is_model_positional: true
image: {pattern: 'vllm-openai[\w-]*', repository: vllm/vllm-openai, starts_server: true}
chart_key: servingEngineSpec
ranks_per_device: {TPU_V7: 2}

flags:
  model: {aliases: [model-tag]}
  port: {}

  tensor-parallel-size: {field: tp, short: tp, shortest: [te], tcast_accepts: [tensor-parallel-size]}
  pipeline-parallel-size: {field: pp, short: pp, shortest: [pi], tcast_accepts: [pipeline-parallel-size]}
  data-parallel-size: {sets: attention_dp, short: dp, follows: [attention_dp, inner_replicas]}
  prefill-context-parallel-size: {field: cp, short: pcp, shortest: [prefill-c],
    tcast_accepts: [prefill-context-parallel-size]}
  decode-context-parallel-size: {field: dcp, short: dcp, shortest: [dec], tcast_accepts: [decode-context-parallel-size]}
  enable-expert-parallel: {sets: ep, short: ep, shortest: [enable-exp]}
  enable-eplb: {field: enable_eplb, shortest: [enable-epl]}
  eplb-config: {follows: [enable_eplb]}
  eplb-config.num-redundant-experts: {field: num_redundant_experts}
  mm-encoder-tp-mode: {sets: vision_tp}
  enable-dbo: {sets: micro_batches}
  ubatch-size: {sets: micro_batches}
  all2all-backend: {follows: [micro_batches], variable: VLLM_ALL2ALL_BACKEND,
    assumed: [allgather_reducescatter, deepep_high_throughput, deepep_low_latency]}

  dtype: {}
  quantization: {sets: weights, short: q, values: {fp8: fp8_per_channel}, tcast_accepts: [quantization]}
  kv-cache-dtype: {sets: kv_dtype, values: {fp32: auto, bf16: bfloat16, fp16: float16, fp8: fp8, int8: int8_per_token_head},
    tcast_accepts: [kv-cache-dtype]}
  gpu-memory-utilization: {field: memory_fraction, aliases: [device-memory-utilization], shortest: [gp, device-m],
    tcast_accepts: [gpu-memory-utilization]}

  enforce-eager: {field: enforce_eager, shortest: [enf]}
  max-cudagraph-capture-size: {field: max_cudagraph_capture_size, shortest: [max-cu],
    aliases: [compilation-config.max-cudagraph-capture-size]}
  cudagraph-capture-sizes: {sets: max_cudagraph_capture_size, shortest: [cudagraph-c],
    aliases: [compilation-config.cudagraph-capture-sizes]}
  compilation-config: {short: cc, shortest: [com]}
  compilation-config.cudagraph-mode: {sets: max_prefill_graph_tokens, follows: [graph_mode]}

  max-model-len: {field: max_model_len, aliases: [max-seq-len], shortest: [max-m]}
  max-num-batched-tokens: {field: max_num_batched_tokens, shortest: [max-num-b]}
  cpu-offload-gb: {field: cpu_offload_gb, shortest: [cpu-offload-g]}
  max-num-seqs: {field: max_num_seqs, shortest: [max-num-se]}

  speculative-config: {short: sc, shortest: [specu]}
  speculative-config.method: {sets: speculative_method, aliases: [spec-method], shortest: [spec-me]}
  speculative-config.model: {sets: draft_model, aliases: [spec-model, speculative-model], shortest: [spec-mo]}
  speculative-config.num-speculative-tokens: {sets: speculative_tokens, shortest: [spec-t],
    aliases: [spec-tokens, num-speculative-tokens, speculative-config.num-spec-tokens],
    tcast_accepts: [num-speculative-tokens]}

  runner: {sets: runner, follows: []}
  limit-mm-per-prompt: {}
  kv-offloading-size: {sets: kv_offload_gib, follows: []}
  kv-offloading-.*: {follows: [role, offloaded_gib]}
  kv-transfer-config: {follows: [role, offloaded_gib]}
  kv-transfer-config.kv-role: {sets: role, values: {prefill: kv_producer, decode: kv_consumer}}
  disaggregation-mode|is-(prefill|decode)-worker: {follows: [role]}  # of Dynamo's workers

  enable-lora: {}
  max-loras: {field: max_loras}
  max-lora-rank: {field: lora_rank, shortest: [max-lora-r], tcast_accepts: [max-lora-rank]}
  max-cpu-loras: {sets: lora_adapters, follows: [lora_adapters, max_loras]}
  lora-modules: {sets: adapter_paths, follows: []}
  trust-remote-code: {}

  nnodes: {short: n, shortest: [nn]}
  node-rank: {short: r, shortest: [nod]}
  headless: {sets: is_follower, follows: [hosts]}
  master-addr: {}
  data-parallel-start-rank: {sets: node_rank, short: dpr, shortest: [data-parallel-st],
    follows: [attention_dp, inner_replicas, hosts]}
  data-parallel-size-local: {short: dpl, shortest: [data-parallel-size-], follows: [attention_dp, inner_replicas, hosts]}
  data-parallel-address: {short: dpa, shortest: [data-parallel-a], follows: [hosts]}
  data-parallel-rpc-port: {short: dpp, shortest: [data-parallel-rp], follows: [hosts]}
  data-parallel-(rank|hybrid-lb|external-lb): {follows: [attention_dp, inner_replicas]}
  data-parallel-backend|distributed-executor-backend: {follows: [hosts]}

  api-key: {variable: VLLM_API_KEY}
  enable-prompt-tokens-details: {sets: reports_cached_tokens, follows: []}

  enable-prefix-caching: {assumed: [true]}
  enable-chunked-prefill: {assumed: [true]}
  async-scheduling: {assumed: [true]}
  kv-cache-memory-bytes: {assumed: []}
  num-gpu-blocks-override: {assumed: []}
  num-scheduler-steps: {assumed: [1]}
  disable-custom-all-reduce: {assumed: [false]}
  disable-sliding-window: {assumed: [false]}
  disable-hybrid-kv-cache-manager: {assumed: [false]}
  scheduling-policy: {assumed: [fcfs]}
  connector: {assumed: [nixl, none]}

switches: enable-.*|disable-.*|is-.*|skip-.*|enforce-eager|trust-remote-code|headless|async-scheduling|language-model-only
negatable: enable-(prefix-caching|chunked-prefill)|async-scheduling
lists: served-model-name|lora-modules|api-key|cudagraph-capture-sizes|allowed-media-domains|ignore-patterns|middleware
harmless: >-
  distributed-executor-backend|swap-space|data-parallel-(address|rpc-port|size-local|backend)|api-server-count
  |enable-(prompt-tokens-details|request-id-headers|server-load-tracking|force-include-usage)|disable-uvicorn-.*
  |disable-fastapi-docs|safetensors-.*|ignore-patterns|exclude-tools-when-tool-choice-none|use-tqdm-on-load
aiter: {variable: VLLM_ROCM_USE_AITER, is_on_by_default: false}
variables: {may_matter: VLLM_.*, harmless: VLLM_ALLOW_.*|VLLM_MODEL.*, assumed: {VLLM_USE_V1: "1"}}

log:
  header: '(?:INFO|WARNING|ERROR|DEBUG) \d\d-\d\d(?: [\d:.]{8,15})? (?:\[?[\w./]{1,99}:\d+\] )?'
  version: '(?:Initializinga\w*engine\(v|vLLM(?:API)?serverversion)(\d+\.\d+(?:\.\d+)?)'
  memory:
    weights_gib: '(?:Modelloading|Loadingmodelweights)took(.*?)Gi?B'
    kv_gib: 'AvailableKVcachememory:(.*?)GiB|(?:modelweightstake|Memoryprofiling).*?KVCacheis(.*?)GiB'
    kv_tokens: '[A-Z]PUKVcachesize:(.*?)tokens'
  settings:
    # The other keys of the resolved config are only the engine's own choices.
    - pattern: 'Initializinga(?:nLLM|V\dLLM)engine\(v[^)]*\)withconfig:(.*)'
      only: [model, max_seq_len, tensor_parallel_size, pipeline_parallel_size, data_parallel_size,
        decode_context_parallel_size, enforce_eager, kv_cache_dtype, quantization, speculative_config]
      required: [tensor_parallel_size, kv_cache_dtype]
    - pattern: 'non-defaultargs:(\{.*)'
    - {pattern: 'args:Namespace(\(.*)', lists_defaults: true}
  flags_line: non-default args
