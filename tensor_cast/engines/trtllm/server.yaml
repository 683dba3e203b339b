# TensorRT-LLM's program, image and flags. ../server_table.py describes the keys.
title: TensorRT-LLM
release: 1.2.1
is_checked: false
default_port: 8000
programs: [trtllm-serve, trtllm-serve serve]
modules: [dynamo.trtllm]
is_model_positional: true
separator: _
file_overrides_flags: true
image: {pattern: tensorrt-llm/release}

flags:
  model: {aliases: [model-path]}
  host: {}
  port: {}
  server-role: {sets: role, aliases: [disaggregation-mode], values: {prefill: context, decode: generation}}
  tp-size: {sets: tp, aliases: [tensor-parallel-size], follows: [tp, attention_dp]}
  pp-size: {field: pp, aliases: [pipeline-parallel-size]}
  ep-size: {field: ep, aliases: [expert-parallel-size, moe-expert-parallel-size]}
  kv-cache-free-gpu-memory-fraction: {field: memory_fraction,
    aliases: [free-gpu-memory-fraction, kv-cache-config.free-gpu-memory-fraction],
    tcast_accepts: [kv-cache-free-gpu-memory-fraction]}
  max-seq-len: {field: max_model_len, tcast_accepts: [max-seq-len]}
  max-num-tokens: {field: max_num_batched_tokens, tcast_accepts: [max-num-tokens]}
  max-batch-size: {field: max_num_seqs, tcast_accepts: [max-batch-size]}
  config: {aliases: [extra-llm-api-options, extra-engine-args], printed_as: extra-llm-api-options}
  trust-remote-code: {}

  enable-attention-dp: {sets: attention_dp, is_in_file: true, follows: [tp, attention_dp]}
  enable-chunked-prefill: {sets: max_input_len, is_in_file: true}
  cuda-graph-config: {sets: enforce_eager, is_in_file: true, follows: [enforce_eager, max_cudagraph_capture_size]}
  cuda-graph-config.max-batch-size: {sets: max_cudagraph_capture_size, is_in_file: true}
  kv-cache-dtype: {aliases: [kv-cache-config.dtype], printed_as: kv-cache-config.dtype, is_in_file: true}
  kv-cache-config.host-cache-size: {sets: kv_offload_gib, is_in_file: true, follows: [offloaded_gib]}
  moe-config.load-balancer: {sets: enable_eplb, is_in_file: true, follows: [enable_eplb, num_redundant_experts]}
  speculative-config.decoding-type: {sets: speculative_method, is_in_file: true,
    values: {mtp: MTP, draft_model: Draft_Target, eagle3: Eagle3, ngram: NGram}}
  speculative-config.max-draft-len: {field: speculative_tokens, is_in_file: true}
  speculative-config.num-nextn-predict-layers: {field: speculative_tokens, is_in_file: true}
  speculative-config.speculative-model: {field: draft_model, is_in_file: true}
  speculative-config.speculative-model-dir: {field: draft_model, is_in_file: true}
  lora-config.max-lora-rank: {field: lora_rank, is_in_file: true}
  lora-config.max-loras: {field: max_loras, is_in_file: true}
  cache-transceiver-config: {follows: [role]}

  backend: {assumed: [pytorch]}
  disable-overlap-scheduler: {assumed: [false]}
  kv-cache-config.enable-block-reuse: {assumed: [true]}

switches: enable-.*|disable-.*|trust-remote-code
harmless: gpus-per-node|num-postprocess-workers|.*layer-updates-per-iter
variables: {may_matter: (TRTLLM|TLLM)_.*}
