# The flags of each engine's server, without their dashes and with - for _. `fields` are read as they are, and
# `harmless` ones, matched whole by these expressions, do not bear on speed or memory, or only restate a default.
# A flag that is not here, and that flags.py does not read, is named in the result.
harmless: >-
  host|port|.*api-key.*|served-model-name|.*log.*|.*parser.*|.*chat-template.*|.*tokenizer.*|download-dir|load-format|.*seed
  |.*revision|trust-remote-code|hf-token|ssl-.*|allowed-.*|.*metrics.*|.*timeout.*|generation-config|otlp-.*|enable-auto-tool-choice
  |nnodes|node-rank|master-(addr|port)|dist-init-addr|lora-(modules|paths)|root-path
vllm:
  short: {tp: tensor-parallel-size, pp: pipeline-parallel-size, dp: data-parallel-size, ep: enable-expert-parallel,
    dcp: decode-context-parallel-size, pcp: prefill-context-parallel-size,
    q: quantization, sc: speculative-config, model-tag: model, max-seq-len: max-model-len}
  fields: {tensor-parallel-size: tp, pipeline-parallel-size: pp, gpu-memory-utilization: memory_fraction,
    max-model-len: max_model_len, max-num-batched-tokens: max_num_batched_tokens, max-num-seqs: max_num_seqs,
    enforce-eager: enforce_eager, max-loras: max_loras, max-lora-rank: lora_rank, prefill-context-parallel-size: cp,
    decode-context-parallel-size: dcp, enable-eplb: enable_eplb, eplb-config.num-redundant-experts: num_redundant_experts}
  harmless: >-
    enable-prefix-caching|enable-chunked-prefill|async-scheduling|no-enforce-eager|distributed-executor-backend|swap-space
    |data-parallel-(address|rpc-port|size-local|backend)|all2all-backend|limit-mm-per-prompt|api-server-count
    |enable-prompt-tokens-details|disable-uvicorn-.*|disable-fastapi-docs
  switches: enable-.*|disable-.*|no-.*|enforce-eager|trust-remote-code|headless|async-scheduling
sglang:
  short: {model-path: model, tp: tp-size, tensor-parallel-size: tp-size, dp: dp-size, data-parallel-size: dp-size,
    ep: ep-size, expert-parallel-size: ep-size, pipeline-parallel-size: pp-size, speculative-draft-model: speculative-draft-model-path,
    speculative-algo: speculative-algorithm, disable-cuda-graph: disable-decode-cuda-graph,
    decode-context-parallel-size: dcp-size, attention-context-parallel-size: attn-cp-size}
  fields: {pp-size: pp, ep-size: ep, mem-fraction-static: memory_fraction, context-length: max_model_len,
    chunked-prefill-size: max_num_batched_tokens, disable-decode-cuda-graph: enforce_eager, max-loras-per-batch: max_loras,
    max-device-loras: max_loras,
    max-lora-rank: lora_rank, speculative-draft-model-path: draft_model, attn-cp-size: cp, dcp-size: dcp,
    enable-layernorm-sp: sequence_parallel, enable-eplb: enable_eplb, ep-num-redundant-experts: num_redundant_experts}
  harmless: >-
    disaggregation-(bootstrap-port|ib-device|transfer-backend)|disable-prefill-cuda-graph|lora-target-modules
    |hicache-storage-prefetch-policy|skip-server-warmup|enable-cache-report|base-gpu-id|cp-strategy
  switches: mm-enable-.*|enable-.*|disable-.*|skip-.*|trust-remote-code
trtllm:
  short: {tensor-parallel-size: tp-size, pipeline-parallel-size: pp-size, moe-expert-parallel-size: ep-size,
    extra-llm-api-options: config, free-gpu-memory-fraction: kv-cache-free-gpu-memory-fraction,
    kv-cache-config.free-gpu-memory-fraction: kv-cache-free-gpu-memory-fraction, kv-cache-config.dtype: kv-cache-dtype}
  fields: {pp-size: pp, ep-size: ep, kv-cache-free-gpu-memory-fraction: memory_fraction, max-seq-len: max_model_len,
    max-num-tokens: max_num_batched_tokens, max-batch-size: max_num_seqs, lora-config.max-lora-rank: lora_rank,
    lora-config.max-loras: max_loras, speculative-config.max-draft-len: speculative_tokens,
    speculative-config.num-nextn-predict-layers: speculative_tokens, speculative-config.speculative-model: draft_model,
    speculative-config.speculative-model-dir: draft_model}
  harmless: >-
    enable-chunked-prefill|cuda-graph-config\.(enable-padding|max-batch-size)|gpus-per-node|num-postprocess-workers
    |.*layer-updates-per-iter
  switches: enable-.*|trust-remote-code
