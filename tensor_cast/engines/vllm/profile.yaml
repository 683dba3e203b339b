# How vLLM schedules and sizes its cache, by version. ../behavior.py describes the keys.
#
# Sources: vLLM 0.19 to 0.36 (engine/arg_utils.py, config/vllm.py, v1/core/sched/scheduler.py). Sizes of buffers are read
# from the start-up logs that benchmarks/RESULTS.md credits. Boundaries that only logs show are approximate.
order: 10
default_for: [{}]
own_fields: [cpu_offload_gb]
versions:
  "0":
    has_aiter: false
    enable_mixed_batch: false
    enable_chunked_prefill: false
    preempts: true
    block_size: 16
    limits: [{max_num_batched_tokens: 8192, max_num_seqs: 256}]
    refuses:
      - {when: [reads_no_tokens], what: serve a model that reads no tokens; use the eager engine}
      - {when: [encoder_decoder], unless: [model_type=whisper],
        what: serve this encoder-decoder; use the eager engine}
      - {when: [vendor=apple], what: run on this device; use the llamacpp engine}
      - {when: [partial_ep], what: "spread experts over part of a stage; make ep 1, or tp × attention_dp"}
      # The source refuses this, yet there are published runs of it.
      - {when: [cuts_scale_blocks], is_certain: false,
        what: slice experts through their blocks of scales; raise ep}
      - {when: [kv_dtype=fp32], what: keep an fp32 cache for a 16-bit model}
      - {when: [other_draft_vocabulary], what: draft with a model whose vocabulary has another size}
      - {when: [micro_batches, pp], what: overlap micro-batches with pipeline stages}
      - {when: [micro_batches, recurrent], what: overlap micro-batches of a hybrid model}
      - {when: [micro_batches, encoder_decoder], what: overlap micro-batches of an encoder-decoder}
      - {when: [micro_batches, multimodal, ep], what: overlap the experts of a multimodal model}
      - {when: [micro_batches], unless: [tp, attention_dp], what: overlap micro-batches on one device}
      - {when: [micro_batches, ep], unless: [attention_dp], what: overlap experts without attention_dp}
      - {when: [micro_batches, attention_dp], unless: [ep], what: overlap attention ranks without ep}
      - {when: [micro_batches, ep, budget_over_512], unless: [pool=prefill],
        what: overlap decoding experts with a max_num_batched_tokens over 512}
      - {when: [cp, micro_batches], what: overlap micro-batches with cp}
      - {when: [cp, lora], what: serve adapters with cp}
      # 0.36 refuses this, and when it began to is not known.
      - {when: [swaps_adapters, attention_dp], is_certain: false,
        what: swap adapters with attention_dp; raise max_loras to lora_adapters}
      - {when: [cp, ngram], what: draft by ngram with cp}
      - {when: [dcp, two_pools], unless: [latent], what: hand a cache over to a pool with dcp without latent attention}
      - {when: [partial_dcp, two_pools], what: hand a cache over to a pool whose dcp is not its tp}
    lacks:
      - {when: [cp], unless: [latent], what: share prompts (cp) without latent attention}
      - {when: [cp, dcp], unless: [sparse], what: use cp and dcp in one pool without sparse attention}
      - {when: [cp, multimodal], unless: [model_type=kimi_k25],
        what: share the prompts (cp) of this multimodal model}
      - {when: [sequence_parallel], what: run this model with sequence_parallel}
      - {when: [mlp_tp], what: give the MLP this degree of its own}
      - {when: [head_tp], what: give the head this degree of its own}
      - {when: [o_proj_tp], what: give the output projection a degree of its own}
      - {when: [vision_tp], unless: [vision_tp=1], what: give the vision tower a degree but 1 or tp}
      - {when: [shared_expert_ranks], what: keep ranks for shared experts}
    max_loras: 1
    lora_ranks: [1, 8, 16, 32, 64, 128, 256, 320, 512]
    offload_keeps_copies: true
    memory_fraction: 0.9
    fraction_of: total
    runtime_gib: 0.03
    # It takes the system's free memory for the device's there (utils/mem_utils.py). The size is from one GB10.
    unified_host_gib: 9.7
    collectives_gib: 0.15
    collectives_gib_on: {multicast: 1.85, vendor=amd: 2.6}
    expert_buffer_bytes_per_value: 3.7
    # TensorRT-LLM's kernels ask it for no workspace (fused_moe/experts/trtllm_*_moe.py).
    unbuffered_experts: {architecture=blackwell: [mxfp4, nvfp4]}
    sampler_bytes_per_logit: 38.5  # it sorts them
    vision_profile_gib: 1.5
    # Of its Marlin kernels, or of those for ROCm and Blackwell (fused_moe/oracle/mxfp4.py).
    mxfp4_tiles:
      - {when: [vendor=amd], tile: [256, 256]}
      - {when: [architecture=blackwell], tile: [256, 256]}
      - {tile: [128, 256]}
    logs_windows_as_full: true
    logs_steps_ahead: false
    has_one_block_size: true
    max_cudagraph_capture_size: 256
    # vllm-ascend 0.18 turns the default of full graphs into piecewise ones (platform.py).
    decodes_piecewise: [{when: [vendor=huawei]}]
    disaggregates: false
    timing:
      slowdowns: {linear: 1.03, attention: 1.03, experts: 0.9, communication: 1.03, large_steps: 1.05, large_expert_steps: 1.05}
      # Before 0.8, its one process also builds and detokenises every output between two steps.
      step_us: 1000
      sequence_us: 40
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
      piecewise_decode_us: 500
      draft_layer_us: 150
      prompt_stall_share: 0.13
      request_ms: 7
      prompt_token_us: 2
      image_megapixel_ms: 55
      handover_ms: 20
  "0.8":
    has_aiter: true
    enable_mixed_batch: true
    enable_chunked_prefill: true
    limits:
      - &low_latency {when: [micro_batches, ep], unless: [pool=prefill], max_num_batched_tokens: 256}
      - &v6e {when: [based_on=TPU_V6E], max_num_batched_tokens: 1024}
      - &v5e {when: [based_on=TPU_V5E], max_num_batched_tokens: 512}
      - &v5p {when: [based_on=TPU_V5P], max_num_batched_tokens: 256}
      - &large {from_gib: 70, unless: [architecture=ampere], except_on: [GB10], max_num_batched_tokens: 8192,
        max_num_seqs: 1024}
      - &small {max_num_batched_tokens: 2048, max_num_seqs: 256}
    max_cudagraph_capture_size: 512
    graphs_prompts: true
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
      piecewise_decode_us: 500
      draft_layer_us: 150
      prompt_stall_share: 0.13
      request_ms: 7
      prompt_token_us: 2
      image_megapixel_ms: 55  # no run fits it; the SGLang cookbook shows 40 to 60 ms for a 720p image
      handover_ms: 20
  "0.14":
    lookahead_steps: 1
    runtime_gib: 0.25
    fp8_cache_with: [nvfp4]
    timing: *guess
  "0.16":
    sampler_bytes_per_logit: 14.8
  "0.20":
    memory_fraction: 0.92
  "0.21":
    cuda_graph_mib_per_layer: 18
    logs_windows_as_full: false
  "0.26":
    logs_steps_ahead: true
  "0.28":
    limits: [*low_latency, *v6e, *v5e, *v5p, &largest {from_gib: 160, max_num_batched_tokens: 16384}, *large, *small]
  "0.32":
    sampler_bytes_per_logit: 5
  "0.34":
    block_size: 64
    # It takes all memory where it can grow its cache after warm-up. NIXL allows that only in an NVLink rack.
    limits:
      - &cuda {when: [vendor=nvidia], unless: [two_pools], memory_fraction: 1.0}
      - &rocm {when: [vendor=amd], unless: [two_pools], memory_fraction: 1.0}
      - &rack {when: [vendor=nvidia, architecture=blackwell, links_hosts], memory_fraction: 1.0}
      - &unnamed {unless: [known_vendor, two_pools], memory_fraction: 1.0}
      - *low_latency
      - *v6e
      - *v5e
      - *v5p
      - *largest
      - *large
      - *small
    headroom_gib: 1
    headroom_gib_by_vendor: {amd: 3}
    headroom_per_activation: 0.75
  "0.35":
    limits: [{when: [architecture=blackwell], max_prefill_graph_tokens: 8192}, *cuda, *rocm, *rack, *unnamed,
      *low_latency, *v6e, *v5e, *v5p, *largest, *large, *small]
  "0.36":
    headroom_gib_by_vendor: {amd: 2}
    offloads_latent_once: true
    older_version_in_use: "0.11"
