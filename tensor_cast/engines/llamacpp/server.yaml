# llama.cpp's server: its program, image, flags and log. ../server_table.py describes the keys.
title: llama.cpp
release: b9222
default_port: 8080
programs: [llama-server]
image: {pattern: '(?:ggml-org|ggerganov)/llama\.cpp', starts_server: true, program: /app/llama-server,
  version_tag: '[\w.-]*-b(\d+)'}

flags:
  model: {short: m, variable: LLAMA_ARG_MODEL, follows: [model, weights]}
  hf-repo: {short: hf, aliases: [hfr], variable: LLAMA_ARG_HF_REPO, follows: [model, weights], in_place_of: model}
  hf-file: {short: hff, variable: LLAMA_ARG_HF_FILE, follows: [model, weights]}
  served-model-name: {short: a, aliases: [alias], printed_as: alias}
  host: {}
  port: {}
  api-key: {variable: LLAMA_API_KEY}
  ctx-size: {sets: max_model_len, short: c, variable: LLAMA_ARG_CTX_SIZE,
    follows: [max_model_len, max_num_seqs, kv_unified]}
  parallel: {sets: max_num_seqs, short: np, variable: LLAMA_ARG_N_PARALLEL, follows: [max_num_seqs, kv_unified]}
  kv-unified: {sets: kv_unified, short: kvu, variable: LLAMA_ARG_KV_UNIFIED, follows: [max_num_seqs, kv_unified]}
  no-kv-unified: {short: no-kvu}
  batch-size: {field: max_num_batched_tokens, short: b, variable: LLAMA_ARG_BATCH}
  ubatch-size: {field: n_ubatch, short: ub, variable: LLAMA_ARG_UBATCH, tcast_accepts: [ubatch-size]}
  flash-attn: {sets: flash_attention, short: fa, variable: LLAMA_ARG_FLASH_ATTN, tcast_accepts: [flash-attn]}
  cache-type-k: {sets: kv_dtype, short: ctk, variable: LLAMA_ARG_CACHE_TYPE_K}
  cache-type-v: {sets: v_dtype, short: ctv, variable: LLAMA_ARG_CACHE_TYPE_V, follows: [kv_dtype, v_dtype]}
  n-gpu-layers: {sets: n_gpu_layers, short: ngl, aliases: [gpu-layers], variable: LLAMA_ARG_N_GPU_LAYERS,
    tcast_accepts: [ngl, gpu-layers], follows: [n_gpu_layers, n_cpu_moe]}
  n-cpu-moe: {sets: n_cpu_moe, short: ncmoe, variable: LLAMA_ARG_N_CPU_MOE}
  cpu-moe: {short: cmoe, variable: LLAMA_ARG_CPU_MOE, follows: [n_cpu_moe]}
  override-tensor: {short: ot, variable: LLAMA_ARG_OVERRIDE_TENSOR, follows: [n_cpu_moe]}
  split-mode: {sets: pp, short: sm, variable: LLAMA_ARG_SPLIT_MODE}
  tensor-split: {sets: tensor_split, short: ts, variable: LLAMA_ARG_TENSOR_SPLIT, follows: [pp, tensor_split]}
  device: {short: dev, variable: LLAMA_ARG_DEVICE, assumed: [], follows: [pp]}
  fit: {variable: LLAMA_ARG_FIT}
  model-draft: {field: draft_model, short: md, aliases: [spec-draft-model], variable: LLAMA_ARG_SPEC_DRAFT_MODEL}
  spec-draft-n-max: {field: speculative_tokens, aliases: [draft, draft-n, draft-max],
    variable: LLAMA_ARG_SPEC_DRAFT_N_MAX}
  spec-type: {sets: speculative_method, variable: LLAMA_ARG_SPEC_TYPE,
    values: {draft_model: draft-simple, mtp: draft-mtp, eagle3: draft-eagle3, ngram: ngram-simple}}
  embedding: {aliases: [embeddings, rerank, reranking], variable: LLAMA_ARG_EMBEDDINGS}

  kv-offload: {short: kvo, variable: LLAMA_ARG_KV_OFFLOAD, assumed: [true]}
  no-kv-offload: {short: nkvo}
  cont-batching: {short: cb, variable: LLAMA_ARG_CONT_BATCHING, assumed: [true]}
  no-cont-batching: {short: nocb}
  cache-prompt: {variable: LLAMA_ARG_CACHE_PROMPT, assumed: [true]}
  op-offload: {assumed: [true]}
  swa-full: {variable: LLAMA_ARG_SWA_FULL, assumed: [false]}
  fit-target: {short: fitt, variable: LLAMA_ARG_FIT_TARGET, assumed: ['1024']}
  mmproj: {short: mm, variable: LLAMA_ARG_MMPROJ}
  threads: {short: t}
  threads-batch: {short: tb}
  n-predict: {short: "n", aliases: [predict]}
  main-gpu: {short: mg}
  verbosity: {short: lv}
  verbose: {short: v}
  seed: {short: s}
  timeout: {short: to}
  cache-ram: {short: cram}
  n-gpu-layers-draft: {short: ngld, aliases: [gpu-layers-draft, spec-draft-ngl]}

switches: >-
  kv-unified|cpu-moe|embedding|kv-offload|cont-batching|cache-prompt|op-offload|swa-full|mlock|mmap|jinja|metrics|props
  |slots|(web)?ui|warmup|verbose|context-shift|mmproj-(auto|offload)|offline|perf|ignore-eos
harmless: >-
  threads(-.*)?|cpu-(mask|range|strict)(-batch)?|prio(-batch)?|poll(-batch)?|numa|mlock|mmap|direct-io|main-gpu|n-predict|keep
  |verbos(e|ity)|perf|offline|jinja|props|slots|slot-save-path|(web)?ui(-.*)?|path|api-prefix|warmup|context-shift|tags
  |cache-(ram|reuse)|reasoning(-.*)?|temp(erature)?|(top|min)-[kp]|samplers|.*-penalty|repeat-last-n|dry-.*|ignore-eos
  |rope-.*|yarn-.*|fit-ctx|n-gpu-layers-draft|(spec-)?draft-([np]-)?min|defrag-thold|sleep-idle-seconds
variables: {may_matter: GGML_.*|LLAMA_ARG_(NO_(KV_OFFLOAD|CONT_BATCHING)|RPC|MODEL_DRAFT|SPEC_DRAFT_HF_REPO|RERANKING)}

log:
  header: '\d+\.\d\d\.\d{3}\.\d{3} [IWED] '
  version: '(?:\w+:)?build(?:_info)?[:=]?b?(\d{3,9})[(-]'
  flags_line: n_batch (at -lv 4)
  own_lines: >-
    (llama_context|llama_kv_cache\w*|llama_memory_recurrent|load_tensors|sched_reserve|print_info:(filetype|n_expert=)|-[A-Za-z]+\d+:
    |(srv|slot)\w*:(loadingmodel'|initializingslots|n_parallel|id\d+\|task-1\|newslot))
