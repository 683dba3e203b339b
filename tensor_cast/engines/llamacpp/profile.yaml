# How llama.cpp's server schedules and sizes its cache, by build. ../behavior.py describes the keys.
#
# Source: llama.cpp at build 9222 (tools/server, src/llama-context.cpp, common/common.h). The boundaries between
# versions are approximate.
order: 40
other_names: [llama.cpp, llama_cpp, llama_server]
default_for: [{when: [gguf]}, {when: [vendor=apple]}]
runs_ggml: true
numbers_builds: true
own_fields: [n_gpu_layers, n_cpu_moe, tensor_split, n_ubatch, flash_attention, kv_unified, v_dtype]
lacks_fields: [memory_fraction, activations, tuning, enforce_eager, max_cudagraph_capture_size,
  max_prefill_graph_tokens, disable_p2p, disable_aiter, kv_offload_gib, max_input_len]
versions:
  "0":
    enable_mixed_batch: true
    enable_chunked_prefill: true
    limits: [{max_num_batched_tokens: 2048, max_num_seqs: 1}]
    n_ubatch: 512
    flash_attention: false
    vector_rows:
      - {when: [architecture=cpu], dense: 31, experts: 1000000, per_read: 31, per_expert_read: 16, scores: 63}
      - {when: [vendor=apple], dense: 8, experts: 31, per_read: 4}
      - {dense: 8, experts: 4, per_read: 8}
    runtime_gib: 0.5
    headroom_gib: 1
    needs_max_model_len: false
    max_loras: 1
    lacks:
      - {when: [lora], what: serve LoRA adapters as tcast models them}
    refuses:
      - {when: [reads_no_tokens], what: serve a model that reads no tokens; use the eager engine}
      - {when: [one_pass], what: "serve a model that does not generate, as tcast models it; use the eager engine"}
      - {when: [encoder_decoder], what: serve this encoder-decoder; use the eager engine}
      - {when: [vendor=google], what: run on this device}
      - {when: [vendor=aws], what: run on this device}
      - {when: [tp], what: "split tensors (tp) as tcast models it; its cards share the layers, which is pp"}
      - {when: [attention_dp], what: run data-parallel attention}
      - {when: [ep], what: spread experts over devices}
      - {when: [cp], what: share prompts among devices}
      - {when: [enable_eplb], what: balance experts}
      - {when: [spans_hosts], what: split a model over several hosts as tcast models it}
      - {when: [micro_batches], what: overlap micro-batches; `n_ubatch` sets the size of its passes}
      - {when: [two_pools], what: run separate prefill and decode pools}
      - {when: [other_draft_vocabulary], is_certain: false, what: draft with a model whose vocabulary has another size}
    timing:
      slowdowns: {linear: 1.12, attention: 1.25, experts: 1.2, communication: 1.1, kernel_us: 2.5, activations: 1.5,
        vector_rows: 1, vector_scales: 0.5, matrix_rows: 1.4, matrix_tiles: 8, dequantizing: 2, quantized_rows: 0.05,
        expert_rows: 1.5, expert_tiles: 20, expert_rereads: 1, prompt_scores: 3, decode_scores: 2,
        unfused_scores: 1.5, recurrence: 20, recurrent_state: 4}
      step_us: 300
      sequence_us: 60
      admission_us: 300
      request_ms: 2
      prompt_token_us: 2
      image_megapixel_ms: 55
  # CUDA graphs replay decode steps, and quantised weights are multiplied as integers.
  "3400":
    timing:
      slowdowns: {linear: 1.12, attention: 1.25, experts: 1.2, communication: 1.1, kernel_us: 2.5, activations: 1.5,
        vector_rows: 1, vector_scales: 0.5, matrix_rows: 1.4, matrix_tiles: 8, dequantizing: 0.1, quantized_rows: 0.05,
        expert_rows: 1.5, expert_tiles: 20, expert_rereads: 1, prompt_scores: 3, decode_scores: 2,
        unfused_scores: 1.5, recurrence: 20, recurrent_state: 4}
      step_us: 300
      sequence_us: 60
      admission_us: 300
      request_ms: 2
      prompt_token_us: 2
      image_megapixel_ms: 55
  "6300":
    flash_attention: true
  "7000":
    limits: [{max_num_batched_tokens: 2048, max_num_seqs: 4}]
    shares_default_slots: true
