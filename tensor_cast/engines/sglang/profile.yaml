# How SGLang schedules and sizes its cache, by version. ../behavior.py describes the keys.
#
# Sources: SGLang 1.0 (srt/arg_groups, srt/managers/scheduler.py). Sizes of buffers are read from the start-up logs that
# benchmarks/RESULTS.md credits. Boundaries that only logs show, and the fractions before 1.0, are approximate.
order: 20
versions:
  "0":
    enable_mixed_batch: false
    enable_chunked_prefill: true
    preempts: true
    reserved_output_tokens: 4096
    reserve_ratio: 0.7
    preempts_shortest_output: true
    lookahead_steps: 1
    block_size: 1
    limits:
      - {from_gib: 160, max_num_batched_tokens: 16384, max_num_seqs: 4096, memory_fraction: 0.86}
      - {from_gib: 90, max_num_batched_tokens: 8192, max_num_seqs: 4096, memory_fraction: 0.89}
      - {from_gib: 60, max_num_batched_tokens: 8192, max_num_seqs: 4096, memory_fraction: 0.83}
      - {from_gib: 20, max_num_batched_tokens: 4096, max_num_seqs: 2048, memory_fraction: 0.83}
      - {max_num_batched_tokens: 2048, max_num_seqs: 2048, memory_fraction: 0.78}
    refuses:
      - {when: [reads_no_tokens], what: serve a model that reads no tokens; use the eager engine}
      - {when: [encoder_decoder], unless: [model_type=whisper],
        what: serve this encoder-decoder; use the eager engine}
      - {when: [vendor=apple], what: run on this device; use the llamacpp engine}
      - {when: [cuts_scale_blocks], is_certain: false,
        what: slice experts through their blocks of scales; raise ep}
      - {when: [kv_dtype=fp32], what: keep an fp32 cache for a 16-bit model}
      - {when: [kv_dtype=fp16], what: keep an fp16 cache for a model of another type}
      - {when: [kv_dtype=int8], unless: [vendor=huawei], what: keep an int8 cache but on Ascend}
      - {when: [draft_model, attention_dp], what: run a draft model with attention_dp}
      - {when: [draft_model, pp], what: run a draft model with pipeline stages}
      - {when: [speculation, pp], unless: [pool=prefill], what: speculate with pipeline stages}
      - {when: [micro_batches], unless: [micro_batches=2], what: overlap other than 2 micro-batches}
      - {when: [micro_batches], unless: [ep, attention_dp], what: overlap without ep or attention_dp}
      - {when: [micro_batches, partial_ep], what: "overlap unless ep is 1, or tp × attention_dp"}
      - when: [micro_batches]
        unless: [model_type=deepseek_v2, model_type=deepseek_v3, model_type=deepseek_v32, model_type=kimi_k2,
          model_type=qwen3_moe, model_type=mimo_v2_flash]
        what: overlap micro-batches but for DeepSeek, Qwen3-MoE and MiMo
      - {when: [cp, dcp], what: use cp and dcp in one pool}
      - {when: [cp, latent, tp], unless: [sparse], what: share the prompts of this model among only some ranks; make tp 1}
      - {when: [cp, latent], unless: [sparse, ep], what: share the prompts of this model without ep}
      - {when: [cp, latent, stage_over_8], what: share the prompts of a latent model among over 8 devices}
      - {when: [dcp, kv_offload], unless: [latent], what: offload a cache that dcp splits without latent attention}
      - {when: [dcp, kv_offload, speculation], what: offload a cache that dcp splits while it speculates}
      - {when: [sequence_parallel, pp], what: use sequence_parallel with pipeline stages}
      - {when: [sequence_parallel, speculation], what: use sequence_parallel while it speculates}
    cp_repeats_decodes: true
    lacks:
      - {when: [cp], unless: [latent, model_type=qwen3_moe], what: share the prompts (cp) of this model}
      - {when: [cp, vendor=amd], what: share prompts (cp) on AMD's devices}
      - {when: [sequence_parallel], unless: [model_type=qwen3], what: run this model with sequence_parallel}
      - {when: [sequence_parallel], unless: [pool=prefill], what: use sequence_parallel in steps that only decode}
      - {when: [mlp_tp], unless: [mlp_tp=1, mlp_tp=stage], what: give the MLP this degree of its own}
      - {when: [mlp_tp, dense], what: give a dense model's MLP a degree of its own}
      - {when: [head_tp], unless: [head_tp=stage], what: give the head this degree of its own}
      - {when: [cp, multimodal], unless: [model_type=kimi_k25],
        what: share the prompts (cp) of this multimodal model}
      - {when: [o_proj_tp], what: give the output projection a degree of its own}
      - {when: [vision_tp], unless: [vision_tp=1], what: give the vision tower a degree but 1 or tp}
      - {when: [shared_expert_ranks], what: keep ranks for shared experts}
    fp8_cache_with: [nvfp4]
    divides_budget_among_ranks: true
    max_loras: 8
    offload_keeps_copies: true
    fraction_of: static
    runtime_gib: 0.25
    collectives_gib: 1.0
    max_cudagraph_capture_size: 512
    needs_max_model_len: false
    # Its loader of fp8 checkpoints makes the copy, which Marlin's repacking frees from 1.0 (marlin_utils_fp4.py).
    keeps_fp32_scales: [{when: [model_type=deepseek_v4, vendor=nvidia], unless: [mxfp4_arithmetic]}]
    state_slots_per_request: 1
    state_slots: 512
    fraction_factors: [&aiter {when: [vendor=amd, context_over_8192], factor: 0.85, even_if_given: true}]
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
  "0.5.4":
    state_slots_per_request: 3
    state_pool_ratio: 0.9
  "1.0":
    older_version_in_use: "0.5.2"
    keeps_fp32_scales: []
    limits:
      - {when: [speculation], max_num_seqs: 48}
      - {when: [vendor=nvidia], max_prefill_graph_tokens: 32768}
      - {from_gib: 160, max_num_batched_tokens: 16384, max_cudagraph_capture_size: 512}
      - {from_gib: 60, when: [tp_from_4], max_cudagraph_capture_size: 512}
      - {from_gib: 60, max_num_batched_tokens: 8192, max_num_seqs: 4096, max_cudagraph_capture_size: 256}
      - {from_gib: 20, when: [tp_from_4], max_cudagraph_capture_size: 160}
      - {from_gib: 20, max_num_batched_tokens: 4096, max_cudagraph_capture_size: 128}
      - {max_num_batched_tokens: 2048, max_num_seqs: 2048, max_cudagraph_capture_size: 8}
    # The fixed part includes about 500 MiB for the graphs of prompts.
    reserve_mib: {fixed: 1012, per_token: 1.5, per_device: 128, per_graph_row: 2, per_graph_row_and_rank: 4.5,
      least_from_60_gib: 10240}
    fraction_factors:
      - *aiter
      - {when: [multimodal], unless: [pool=decode], factor: 0.95}
