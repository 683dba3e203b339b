# SGLang's program, image, flags and log. ../server_table.py describes the keys.
title: SGLang
release: 1.0.1
default_port: 30000
programs: [sglang serve]
modules: [sglang.launch_server, dynamo.sglang]
image: {pattern: lmsysorg/sglang, repository: lmsysorg/sglang}

flags:
  cpu-offload-gb: {assumed: [0]}
  model: {sets: model, aliases: [model-path], shortest: [model-p], printed_as: model-path, tcast_accepts: [model-path]}
  host: {}
  port: {}

  tp-size: {sets: tp, aliases: [tp, tensor-parallel-size], shortest: [tp, te], follows: [tp, attention_dp, cp],
    tcast_accepts: [tp-size]}
  pp-size: {field: pp, aliases: [pp, pipeline-parallel-size], shortest: [pp-s, pi], tcast_accepts: [pp-size]}
  dp-size: {aliases: [dp, data-parallel-size], shortest: [dp, da], follows: [attention_dp, inner_replicas]}
  attn-dp-size: {sets: attention_dp, aliases: [attention-data-parallel-size], shortest: [attn-d, attention-d],
    follows: [attention_dp, inner_replicas]}
  enable-dp-attention: {follows: [attention_dp, inner_replicas]}
  ep-size: {field: ep, aliases: [ep, expert-parallel-size], shortest: [ep-s, expert-p], follows: [tp, attention_dp, cp],
    tcast_accepts: [ep-size, expert-parallel-size]}
  enable-ep-moe|deepep-.*: {follows: [ep]}
  attn-cp-size: {field: cp, aliases: [attention-context-parallel-size], shortest: [attn-c, attention-c]}
  enable-prefill-cp: {follows: [cp]}
  cp-strategy: {follows: [cp]}
  dcp-size: {field: dcp, aliases: [decode-context-parallel-size], shortest: [dcp-s, decode-c], tcast_accepts: [dcp-size]}
  enable-layernorm-sp: {field: sequence_parallel, shortest: [enable-layern]}
  moe-dense-tp-size: {sets: mlp_tp, follows: [mlp_tp, attention_dp]}
  enable-dense-mlp-attn-tp: {sets: mlp_tp, follows: [mlp_tp, attention_dp]}
  enable-dp-lm-head: {sets: head_tp, follows: [head_tp, attention_dp]}
  mm-enable-dp-encoder: {sets: vision_tp}
  enable-eplb: {field: enable_eplb, shortest: [enable-ep]}
  ep-num-redundant-experts: {field: num_redundant_experts, shortest: [ep-n]}
  enable-two-batch-overlap: {sets: micro_batches}
  moe-a2a-backend: {follows: [ep, micro_batches]}

  dtype: {}
  quantization: {values: {fp8: fp8}}
  kv-cache-dtype: {values: {fp8: fp8_e4m3, bf16: bf16, int8: int8}, shortest: [kv-cac]}
  mem-fraction-static: {field: memory_fraction, shortest: [mem], tcast_accepts: [mem-fraction-static]}

  disable-cuda-graph: {sets: enforce_eager, follows: [enforce_eager, graph_mode]}
  disable-decode-cuda-graph: {follows: [enforce_eager, graph_mode]}
  disable-prefill-cuda-graph: {sets: max_prefill_graph_tokens, aliases: [disable-piecewise-cuda-graph],
    shortest: [disable-pre], follows: [enforce_eager, graph_mode]}
  cuda-graph-max-bs-decode: {field: max_cudagraph_capture_size, aliases: [cuda-graph-max-bs],
    shortest: [cuda-graph-max-bs-d], follows: [max_num_seqs]}
  cuda-graph-bs-decode: {sets: max_cudagraph_capture_size, aliases: [cuda-graph-bs], shortest: [cuda-graph-bs-d]}

  context-length: {field: max_model_len, shortest: [context-l]}
  chunked-prefill-size: {field: max_num_batched_tokens, shortest: [chu], tcast_accepts: [chunked-prefill-size]}

  speculative-algorithm: {sets: speculative_method, shortest: [speculative-al],
    values: {mtp: NEXTN, draft_model: STANDALONE, eagle3: EAGLE3, ngram: NGRAM}}
  speculative-draft-model-path: {field: draft_model, aliases: [speculative-draft-model],
    shortest: [speculative-draft-model-p]}
  speculative-num-steps: {sets: speculative_tokens}
  speculative-eagle-topk: {follows: [speculative_tokens]}
  speculative-num-draft-tokens: {sets: speculative_tokens}

  is-embedding: {sets: runner, aliases: [embedding-worker], shortest: [is], follows: []}
  enable-hierarchical-cache: {follows: [offloads], assumed: [false]}
  hicache-size: {sets: kv_offload_gib, follows: [offloaded_gib]}
  hicache-ratio: {follows: [offloaded_gib]}
  hicache-storage-backend: {assumed: []}
  hicache-storage-prefetch-policy: {assumed: [wait_complete, timeout, best_effort]}
  hicache-.*: {follows: [offloads]}

  enable-lora: {}
  max-device-loras: {field: max_loras, aliases: [max-loras-per-batch], shortest: [max-d, max-loras],
    tcast_accepts: [max-device-loras, max-loras-per-batch]}
  max-lora-rank: {field: lora_rank, shortest: [max-lora-r]}
  max-host-loras: {sets: lora_adapters, follows: []}
  lora-target-modules: {assumed: [all]}
  lora-paths: {sets: adapter_paths, follows: []}

  disaggregation-mode: {sets: role}
  disaggregation-.*: {follows: [role]}
  trust-remote-code: {}
  max-running-requests: {sets: max_num_seqs}
  nnodes: {}
  node-rank: {}
  dist-init-addr: {}

  enable-cache-report: {sets: reports_cached_tokens, follows: []}

  max-total-tokens: {assumed: []}
  max-mamba-cache-size: {assumed: []}
  disable-radix-cache: {assumed: [false]}
  disable-overlap-schedule: {assumed: [false]}
  disable-cuda-graph-padding: {assumed: [false]}
  disable-custom-all-reduce: {assumed: [false]}
  enable-mixed-chunk: {assumed: [false]}
  enable-torch-compile: {assumed: [false]}
  enable-deterministic-inference: {assumed: [false]}
  enable-lmcache: {assumed: [false]}
  torchao-config: {assumed: [""]}
  schedule-policy: {assumed: [fcfs]}
  schedule-conservativeness: {assumed: [1]}
  json-model-override-args: {assumed: ["{}"]}

switches: mm-enable-.*|enable-.*|disable-.*|skip-.*|is-.*|trust-remote-code|sleep-on-idle
lists: lora-paths|lora-target-modules|cuda-graph-bs-decode
harmless: >-
  disaggregation-(bootstrap-port|ib-device|transfer-backend)|skip-server-warmup|enable-cache-report|base-gpu-id
  |cp-strategy|sleep-on-idle|skip-tokenizer-init|show-time-cost|enable-p2p-check
aiter: {variable: SGLANG_USE_AITER}  # its images for ROCm set it
variables: {may_matter: (SGLANG|SGL)_.*}

log:
  header: '\[\d{4}-\d\d-\d\d[^\]]{0,60}\] (?:(?:INFO|WARNING) [\w./]{1,99}:\d+: )?'
  memory:
    weights_gib: 'Loadweightend\..*?memusage=(.*?)GB'
    kv_tokens: 'max_total_num_tokens=(\d*)'
  settings:
    - {pattern: 'server_args=(?:ServerArgs)?([{(].*)', lists_defaults: true}
