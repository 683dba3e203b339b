# How TensorRT-LLM schedules and sizes its cache, by version. ../behavior.py describes the keys.
#
# Sources: TensorRT-LLM (commands/serve.py, KvCacheConfig). Sizes of buffers are read from the start-up logs that
# benchmarks/RESULTS.md credits. Boundaries that only logs show are approximate.
order: 30
other_names: [tensorrt_llm, trt_llm]
quantizes_upstream: [fp8, nvfp4]
versions:
  "0":
    enable_mixed_batch: true
    enable_chunked_prefill: false
    preempts: false
    max_num_seqs_per_stage: true
    block_size: 64
    limits: [{max_num_batched_tokens: 8192, max_num_seqs: 2048}]
    memory_fraction: 0.9
    fraction_of: free
    runtime_gib: 1.9
    collectives_gib_per_rank: 1.2
    needs_max_model_len: false
    refuses:
      - {when: [reads_no_tokens], what: serve a model that reads no tokens; use the eager engine}
      - {when: [kv_dtype=fp32], what: keep an fp32 cache for a 16-bit model}
      - {when: [known_vendor], unless: [vendor=nvidia], what: run on other devices than NVIDIA's}
      - {when: [tp, attention_dp], what: "mix tp and attention_dp: every rank is an attention rank, or none"}
      - {when: [micro_batches], what: overlap micro-batches}
      - {when: [kv_disk], what: keep KV blocks on storage}
      - {when: [kv_dtype=int8], what: keep an int8 cache}
      - {when: [kv_dtype=fp16], what: keep an fp16 cache for a model of another type}
    lacks:
      - {when: [cp], what: "share prompts (cp) as tcast models it"}
      - {when: [dcp], what: split the cache (dcp) among its tp ranks}
      - {when: [vision_tp], what: give the vision tower a degree of its own}
      - {when: [sequence_parallel], what: run this model with sequence_parallel}
      - {when: [mlp_tp], what: give the MLP this degree of its own}
      - {when: [head_tp], what: give the head this degree of its own}
      - {when: [o_proj_tp], what: give the output projection a degree of its own}
      - {when: [shared_expert_ranks], what: keep ranks for shared experts}
    fp8_cache_with: [fp8, nvfp4]
    max_loras: 4
    disaggregates: false
    timing:
      slowdowns: {linear: 1.03, attention: 1.03, experts: 0.9, communication: 1.03, large_steps: 1.05, large_expert_steps: 1.05}
      step_us: 300
      sequence_us: 4
      admission_us: 500
      schedule_us: 2000
      schedule_sequence_us: 20
      expert_layer_us: 3
      pieced_layer_us: 5
      collective_us: 2
      launch_us: 4
      layer_launch_us: 500
      expert_launch_us: 200
      piecewise_us: 100
      piecewise_layer_us: 300
      draft_layer_us: 150
      prompt_stall_share: 0.13
      request_ms: 1
      prompt_token_us: 2
      image_megapixel_ms: 55  # no run fits it; the SGLang cookbook shows 40 to 60 ms for a 720p image
      handover_ms: 20
      unsplit_context_ns: 5
      reread_kib_ns: 0.02
  # The PyTorch runtime replaces compiled engines.
  "0.19":
    lookahead_steps: 1
    block_size: 32
    max_cudagraph_capture_size: 1024
    disaggregates: true
    timing: &guess
      slowdowns: {linear: 1.03, attention: 1.03, experts: 0.9, communication: 1.03, large_steps: 1.05, large_expert_steps: 1.05}
      step_us: 300
      sequence_us: 4
      admission_us: 500
      schedule_us: 2000
      schedule_sequence_us: 20
      expert_layer_us: 3
      pieced_layer_us: 5
      collective_us: 2
      launch_us: 30
      layer_launch_us: 500
      expert_launch_us: 200
      piecewise_us: 100
      piecewise_layer_us: 300
      draft_layer_us: 150
      prompt_stall_share: 0.13
      request_ms: 7
      prompt_token_us: 2
      image_megapixel_ms: 55  # no run fits it; the SGLang cookbook shows 40 to 60 ms for a 720p image
      handover_ms: 20
  "1.1":
    timing: *guess
