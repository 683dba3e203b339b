# What the flags and variables of each engine's server mean. Flags are without their dashes, and with - for _.
# A launch line, a start-up log and a benchmark's `server_info` are all read by this table, and commands are printed by it.
#
#   title, release  The engine's name, and the release whose flags are printed. `make conformance` installs that release.
#   is_checked      False where `make conformance` cannot.
#   image           The repository of the engine's own container image.
#   default_port    Where its server listens without --port.
#   aliases         Other spellings of a flag.
#   short           Spellings that take one dash. With two they are other flags, or none.
#   abbreviations   Flags whose end, in brackets, the engine's parser lets one leave off.
#   fields          Flags that are scenario fields as they stand.
#   follows         What other flags depend on: scenario fields, or the facts that integrations/printing/changes.py names. A flag of
#                   a command that was read stays until one of them changes. A flag stands for the keys of its JSON too.
#   switches        Flags that take no value.
#   negatable       Switches that are on unless --no- goes before them.
#   lists           Flags that take several values.
#   harmless        Flags that bear on neither speed nor memory at any value.
#   assumed         Flags that matter, with the values that the figures assume.
#   variables       Environment variables that stand for a flag.
#   ranks_per_device  Devices that the engine counts as several.
#
# Flags in `follows` and from `switches` to `harmless` are expressions, matched whole. Any other flag that the engine's
# module does not read is named in the result.
harmless: >-
  host|port|uds|grpc-port|.*api-key.*|served-model-name|(.*-)?(log|logs|logging)(-.*)?|.*-parser(-plugin)?|.*chat-template.*
  |tokenizer|tokenizer-(path|mode|revision)|download-dir|(random-)?seed|(code-)?revision|trust-remote-code|hf-token|ssl-.*
  |allowed-.*|allow-credentials|.*metrics.*|.*timeout.*|(override-)?generation-config|otlp-.*|enable-auto-tool-choice
  |master-(addr|port)|dist-init-addr|nccl-port|root-path|model-loader-extra-config|config-format|middleware|response-role
  |dyn-.*|custom-jinja-template|namespace|endpoint(-types)?|(request|event|response)-plane|discovery-backend|kv-events-config
  |publish-(kv-)?events.*
assumed:
  load-format: [auto, safetensors, pt, dummy, fastsafetensors, runai_streamer, runai_streamer_sharded, sharded_state,
    tensorizer, mistral, hf]
  cpu-offload-gb: [0]
  device: [auto, cuda]
follows:
  model|(code-)?revision|tokenizer(-path|-revision)?: [model]
  dtype|quantization: [weights]
  kv-cache-dtype: [kv_dtype]
  port: [role]
  nnodes|node-rank|headless: [hosts]
  .*lora.*: [has_adapters]
  spec(ulative)?-.*: [speculates, speculative_method]
variables:
  may_matter: (VLLM|SGLANG|SGL|TRTLLM|TLLM|NCCL|RCCL|CUDA|CUBLAS|UCX|NIXL|NVSHMEM|LMCACHE|HSA|HIP|AITER|TORCH|PYTORCH|FLASHINFER)_.*
  harmless: >-
    .*_(LOG|LOGS|LOGGING|DEBUG|HOST|PORT|KEY|DIR|ROOT|HOME|PATH|MODELSCOPE|USAGE|TRACK|TIMEOUT|MULTIPROC|IMAGE|VERSION|TAG
    |IFNAME|HCA|GID)(_.*)?|VLLM_ALLOW_.*|.*_VISIBLE_DEVICES|CUDA_DEVICE_ORDER|TORCH_CUDA_ARCH_LIST|VLLM_MODEL.*
  assumed: {VLLM_USE_V1: "1", NCCL_P2P_DISABLE: "0", NCCL_IB_DISABLE: "0", NCCL_SHM_DISABLE: "0", CUDA_LAUNCH_BLOCKING: "0"}
engines:
  vllm:
    title: vLLM
    release: 0.36.0
    image: vllm/vllm-openai
    default_port: 8000
    short: {tp: tensor-parallel-size, pp: pipeline-parallel-size, dp: data-parallel-size, ep: enable-expert-parallel,
      dcp: decode-context-parallel-size, pcp: prefill-context-parallel-size, q: quantization, sc: speculative-config,
      cc: compilation-config, n: nnodes, r: node-rank, dpl: data-parallel-size-local, dpa: data-parallel-address,
      dpp: data-parallel-rpc-port, dpr: data-parallel-start-rank}
    abbreviations: >-
      com[pilation-config] cudagraph-c[apture-sizes] data-parallel-a[ddress] data-parallel-rp[c-port]
      data-parallel-size-[local] data-parallel-st[art-rank] dec[ode-context-parallel-size] device-m[emory-utilization]
      enable-epl[b] enable-exp[ert-parallel] enf[orce-eager] gp[u-memory-utilization] max-cu[dagraph-capture-size]
      max-lora-r[ank] max-m[odel-len] max-num-b[atched-tokens] max-num-se[qs] nn[odes] nod[e-rank]
      pi[peline-parallel-size] prefill-c[ontext-parallel-size] spec-me[thod] spec-mo[del] spec-t[okens]
      specu[lative-config] te[nsor-parallel-size]
    aliases: {model-tag: model, max-seq-len: max-model-len,
      device-memory-utilization: gpu-memory-utilization, spec-method: speculative-config.method,
      spec-model: speculative-config.model, speculative-model: speculative-config.model,
      spec-tokens: speculative-config.num-speculative-tokens, num-speculative-tokens: speculative-config.num-speculative-tokens,
      speculative-config.num-spec-tokens: speculative-config.num-speculative-tokens,
      compilation-config.max-cudagraph-capture-size: max-cudagraph-capture-size,
      compilation-config.cudagraph-capture-sizes: cudagraph-capture-sizes}
    fields: {tensor-parallel-size: tp, pipeline-parallel-size: pp, gpu-memory-utilization: memory_fraction,
      max-model-len: max_model_len, max-num-batched-tokens: max_num_batched_tokens, max-num-seqs: max_num_seqs,
      enforce-eager: enforce_eager, max-loras: max_loras, max-lora-rank: lora_rank, prefill-context-parallel-size: cp,
      decode-context-parallel-size: dcp, enable-eplb: enable_eplb, eplb-config.num-redundant-experts: num_redundant_experts,
      max-cudagraph-capture-size: max_cudagraph_capture_size}
    follows:
      data-parallel-(size|size-local|start-rank|rank|hybrid-lb|external-lb): [attention_dp, inner_replicas]
      data-parallel-(address|rpc-port|backend|size-local|start-rank)|distributed-executor-backend: [hosts]
      enable-expert-parallel: [ep]
      eplb-config: [enable_eplb]
      mm-encoder-tp-mode: [vision_tp]
      enable-dbo|ubatch-size|all2all-backend: [micro_batches]
      cudagraph-capture-sizes: [max_cudagraph_capture_size]
      compilation-config.cudagraph-mode: [graph_mode]
      speculative-config.num-speculative-tokens: [speculative_tokens]
      speculative-config.model: [draft_model]
      max-cpu-loras: [lora_adapters, max_loras]
      kv-transfer-config|kv-offloading-.*: [role, offloaded_gib]
      disaggregation-mode|is-(prefill|decode)-worker: [role]
    switches: enable-.*|disable-.*|is-.*|skip-.*|enforce-eager|trust-remote-code|headless|async-scheduling|language-model-only
    negatable: enable-(prefix-caching|chunked-prefill)|async-scheduling
    lists: served-model-name|lora-modules|api-key|cudagraph-capture-sizes|allowed-media-domains|ignore-patterns|middleware
    harmless: >-
      distributed-executor-backend|swap-space|data-parallel-(address|rpc-port|size-local|backend)|api-server-count
      |enable-(prompt-tokens-details|request-id-headers|server-load-tracking|force-include-usage)|disable-uvicorn-.*
      |disable-fastapi-docs|safetensors-.*|ignore-patterns|exclude-tools-when-tool-choice-none|use-tqdm-on-load
    assumed:
      enable-prefix-caching: [true]
      enable-chunked-prefill: [true]
      async-scheduling: [true]
      all2all-backend: [allgather_reducescatter, deepep_high_throughput, deepep_low_latency]
      kv-cache-memory-bytes: []
      num-gpu-blocks-override: []
      num-scheduler-steps: [1]
      disable-custom-all-reduce: [false]
      disable-sliding-window: [false]
      disable-hybrid-kv-cache-manager: [false]
      scheduling-policy: [fcfs]
      connector: [nixl, none]
    variables: {VLLM_ALL2ALL_BACKEND: all2all-backend}
    ranks_per_device: {TPU_V7: 2}
  sglang:
    title: SGLang
    release: 1.0.1
    image: lmsysorg/sglang
    default_port: 30000
    abbreviations: >-
      attention-c[ontext-parallel-size] attention-d[ata-parallel-size] attn-c[p-size] attn-d[p-size]
      chu[nked-prefill-size] context-l[ength] cuda-graph-bs-d[ecode] cuda-graph-max-bs-d[ecode] da[ta-parallel-size]
      dcp-s[ize] decode-c[ontext-parallel-size] disable-pre[fill-cuda-graph] dp[-size] enable-ep[lb]
      enable-layern[orm-sp] ep-n[um-redundant-experts] ep-s[ize] expert-p[arallel-size] is[-embedding]
      kv-cac[he-dtype] max-d[evice-loras] max-lora-r[ank] max-loras[-per-batch] mem[-fraction-static] model-p[ath]
      pi[peline-parallel-size] pp-s[ize] speculative-al[gorithm] speculative-draft-model-p[ath] te[nsor-parallel-size]
      tp[-size]
    aliases: {model-path: model, tp: tp-size, tensor-parallel-size: tp-size, dp: dp-size, data-parallel-size: dp-size,
      ep: ep-size, expert-parallel-size: ep-size, pp: pp-size, pipeline-parallel-size: pp-size,
      speculative-draft-model: speculative-draft-model-path, cuda-graph-max-bs: cuda-graph-max-bs-decode,
      cuda-graph-bs: cuda-graph-bs-decode, decode-context-parallel-size: dcp-size, max-loras-per-batch: max-device-loras,
      attention-context-parallel-size: attn-cp-size, disable-piecewise-cuda-graph: disable-prefill-cuda-graph,
      embedding-worker: is-embedding, attention-data-parallel-size: attn-dp-size}
    fields: {pp-size: pp, ep-size: ep, mem-fraction-static: memory_fraction, context-length: max_model_len,
      chunked-prefill-size: max_num_batched_tokens, max-device-loras: max_loras, max-lora-rank: lora_rank,
      speculative-draft-model-path: draft_model, attn-cp-size: cp, dcp-size: dcp, enable-layernorm-sp: sequence_parallel,
      enable-eplb: enable_eplb, ep-num-redundant-experts: num_redundant_experts,
      cuda-graph-max-bs-decode: max_cudagraph_capture_size}
    follows:
      tp-size|ep-size: [tp, attention_dp, cp]
      dp-size|attn-dp-size|enable-dp-attention: [attention_dp, inner_replicas]
      enable-prefill-cp|cp-strategy: [cp]
      enable-ep-moe|moe-a2a-backend|deepep-.*: [ep]
      enable-two-batch-overlap|moe-a2a-backend: [micro_batches]
      moe-dense-tp-size|enable-dense-mlp-attn-tp: [mlp_tp, attention_dp]
      enable-dp-lm-head: [head_tp, attention_dp]
      mm-enable-dp-encoder: [vision_tp]
      max-running-requests|cuda-graph-max-bs-decode: [max_num_seqs]
      cuda-graph-bs-decode: [max_cudagraph_capture_size]
      disable-(prefill-|decode-)?cuda-graph: [enforce_eager, graph_mode]
      speculative-(num-steps|num-draft-tokens|eagle-topk): [speculative_tokens]
      enable-hierarchical-cache|hicache-.*: [offloads]
      hicache-(size|ratio): [offloaded_gib]
      disaggregation-.*: [role]
    switches: mm-enable-.*|enable-.*|disable-.*|skip-.*|is-.*|trust-remote-code|sleep-on-idle
    lists: lora-paths|lora-target-modules|cuda-graph-bs-decode
    harmless: >-
      disaggregation-(bootstrap-port|ib-device|transfer-backend)|skip-server-warmup|enable-cache-report|base-gpu-id
      |cp-strategy|sleep-on-idle|skip-tokenizer-init|show-time-cost|enable-p2p-check
    assumed:
      lora-target-modules: [all]
      hicache-storage-prefetch-policy: [wait_complete, timeout, best_effort]
      hicache-storage-backend: []
      enable-hierarchical-cache: [false]
      max-total-tokens: []
      max-mamba-cache-size: []
      disable-radix-cache: [false]
      disable-overlap-schedule: [false]
      disable-cuda-graph-padding: [false]
      disable-custom-all-reduce: [false]
      enable-mixed-chunk: [false]
      enable-torch-compile: [false]
      enable-deterministic-inference: [false]
      enable-lmcache: [false]
      torchao-config: [""]
      schedule-policy: [fcfs]
      schedule-conservativeness: [1]
      json-model-override-args: ["{}"]
  trtllm:
    title: TensorRT-LLM
    release: 1.2.1
    is_checked: false
    default_port: 8000
    aliases: {model-path: model, tensor-parallel-size: tp-size, pipeline-parallel-size: pp-size, expert-parallel-size: ep-size,
      moe-expert-parallel-size: ep-size, extra-llm-api-options: config, extra-engine-args: config,
      free-gpu-memory-fraction: kv-cache-free-gpu-memory-fraction, disaggregation-mode: server-role,
      kv-cache-config.free-gpu-memory-fraction: kv-cache-free-gpu-memory-fraction, kv-cache-config.dtype: kv-cache-dtype}
    fields: {pp-size: pp, ep-size: ep, kv-cache-free-gpu-memory-fraction: memory_fraction, max-seq-len: max_model_len,
      max-num-tokens: max_num_batched_tokens, max-batch-size: max_num_seqs, lora-config.max-lora-rank: lora_rank,
      lora-config.max-loras: max_loras, speculative-config.max-draft-len: speculative_tokens,
      speculative-config.num-nextn-predict-layers: speculative_tokens, speculative-config.speculative-model: draft_model,
      speculative-config.speculative-model-dir: draft_model}
    follows:
      tp-size|enable-attention-dp: [tp, attention_dp]
      enable-chunked-prefill: [max_input_len]
      cuda-graph-config: [enforce_eager, max_cudagraph_capture_size]
      moe-config.load-balancer: [enable_eplb, num_redundant_experts]
      kv-cache-config.host-cache-size: [offloaded_gib]
      server-role|cache-transceiver-config: [role]
    switches: enable-.*|disable-.*|trust-remote-code
    harmless: gpus-per-node|num-postprocess-workers|.*layer-updates-per-iter
    assumed:
      backend: [pytorch]
      disable-overlap-scheduler: [false]
      kv-cache-config.enable-block-reuse: [true]
