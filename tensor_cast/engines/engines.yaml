# How each engine schedules and sizes its cache, by era. An era is named for its first version and keeps
# whatever it does not restate from the era before. An era with `timing` has parameters of its own: those
# here are only where `tcast calibrate` starts, and its results in engines_fitted.yaml replace them.
# A parameter that starts at 0 stays there.
#
# `when` and `unless` list the traits of traits.py.
#
# Sources: vLLM 0.19 to 0.36 (engine/arg_utils.py, config/vllm.py, v1/core/sched/scheduler.py), SGLang 1.0
# (srt/arg_groups, srt/managers/scheduler.py) and TensorRT-LLM (commands/serve.py, KvCacheConfig). Sizes of
# buffers are read from the start-up logs that docs/accuracy.md credits. Boundaries that only logs show, and
# SGLang's fractions before 1.0, are approximate.
schema_version: 2
engines:
  vllm:
    "0":
      mixes_decodes: false
      chunks_prompts: false
      preempts: true
      block_size: 16
      limits: [{max_num_batched_tokens: 8192, max_num_seqs: 256}]
      refuses:
        - &no_tokens {when: [reads_no_tokens], what: serve a model that reads no tokens; use the eager engine}
        - &encoder_decoder {when: [encoder_decoder], unless: [model_type=whisper],
          what: serve this encoder-decoder; use the eager engine}
        - &apple {when: [vendor=apple], what: run on this device; use the compiled engine}
        - {when: [partial_ep], what: "spread experts over part of a stage; make ep 1, or tp × attention_dp"}
        # The source refuses this, yet there are published runs of it.
        - &scale_blocks {when: [cuts_scale_blocks], is_certain: false,
          what: slice experts through their blocks of scales; raise ep}
        - &fp32_cache {when: [kv_dtype=fp32], what: keep an fp32 cache for a 16-bit model}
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
        - &cp_with_images {when: [cp, multimodal], unless: [model_type=kimi_k25],
          what: share the prompts (cp) of this multimodal model}
        - &sequence_parallel {when: [sequence_parallel], what: run this model with sequence_parallel}
        - &mlp_tp {when: [mlp_tp], what: give the MLP this degree of its own}
        - &head_tp {when: [head_tp], what: give the head this degree of its own}
        - &o_proj_tp {when: [o_proj_tp], what: give the output projection a degree of its own}
        - &vision_tp {when: [vision_tp], unless: [vision_tp=1], what: give the vision tower a degree but 1 or tp}
        - &shared_ranks {when: [shared_expert_ranks], what: keep ranks for shared experts}
      max_loras: 1
      lora_ranks: [1, 8, 16, 32, 64, 128, 256, 320, 512]
      offload_keeps_copies: true
      memory_fraction: 0.9
      fraction_of: total
      runtime_gib: 0.03
      collectives_gib: 0.15
      collectives_gib_on: {multicast: 1.85, vendor=amd: 2.6}
      expert_buffer_bytes_per_value: 3.7
      sampler_bytes_per_logit: 38.5  # it sorts them
      vision_profile_gib: 1.5
      logs_windows_as_full: true
      graph_tokens: 256
      disaggregates: false
      timing: &guess
        slowdowns: {linear: 1.03, attention: 1.03, experts: 1, communication: 1.03, large_steps: 1.05}
        step_us: 300
        sequence_us: 4
        admission_us: 500
        expert_layer_us: 3
        collective_us: 2
        launch_us: 30
        layer_launch_us: 500
        draft_layer_us: 150
        request_ms: 7
        prompt_token_us: 2
        handover_ms: 20
    "0.8":
      mixes_decodes: true
      chunks_prompts: true
      limits:
        - &low_latency {when: [micro_batches, ep], unless: [pool=prefill], max_num_batched_tokens: 256}
        - &v6e {when: [based_on=TPU_V6E], max_num_batched_tokens: 1024}
        - &v5e {when: [based_on=TPU_V5E], max_num_batched_tokens: 512}
        - &v5p {when: [based_on=TPU_V5P], max_num_batched_tokens: 256}
        - &large {from_gib: 70, unless: [architecture=ampere], except_on: [GB10], max_num_batched_tokens: 8192,
          max_num_seqs: 1024}
        - &small {max_num_batched_tokens: 2048, max_num_seqs: 256}
      graph_tokens: 512
      graphs_prompts: true
      disaggregates: true
      timing: *guess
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

  sglang:
    "0":
      mixes_decodes: false
      chunks_prompts: true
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
        - *no_tokens
        - *encoder_decoder
        - *apple
        - *scale_blocks
        - *fp32_cache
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
        - {<<: *sequence_parallel, unless: [model_type=qwen3]}
        - {when: [sequence_parallel], unless: [pool=prefill], what: use sequence_parallel in steps that only decode}
        - {<<: *mlp_tp, unless: [mlp_tp=1, mlp_tp=stage]}
        - {when: [mlp_tp, dense], what: give a dense model's MLP a degree of its own}
        - {<<: *head_tp, unless: [head_tp=stage]}
        - *cp_with_images
        - *o_proj_tp
        - *vision_tp
        - *shared_ranks
      fp8_cache_with: [nvfp4]
      divides_budget_among_ranks: true
      max_loras: 8
      offload_keeps_copies: true
      fraction_of: static
      runtime_gib: 0.25
      collectives_gib: 1.0
      graph_tokens: 512
      needs_max_model_len: false
      state_slots_per_request: 1
      state_slots: 512
      fraction_factors: [&aiter {when: [vendor=amd, context_over_8192], factor: 0.85, even_if_given: true}]
      timing: *guess
    "0.5.4":
      state_slots_per_request: 3
      state_pool_ratio: 0.9
    "1.0":
      older_version_in_use: "0.5.2"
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

  trtllm:
    "0":
      mixes_decodes: true
      chunks_prompts: false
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
        - *no_tokens
        - *fp32_cache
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
        - *sequence_parallel
        - *mlp_tp
        - *head_tp
        - *o_proj_tp
        - *shared_ranks
      fp8_cache_with: [fp8, nvfp4]
      max_loras: 4
      disaggregates: false
      timing: {<<: *guess, launch_us: 4, request_ms: 1, unsplit_context_ns: 5, reread_kib_ns: 0.02}
    # The PyTorch runtime replaces compiled engines.
    "0.19":
      lookahead_steps: 1
      block_size: 32
      graph_tokens: 1024
      disaggregates: true
      timing: *guess
    "1.1":
      timing: *guess

  # Plain PyTorch has no scheduler: a batch is as large as it is asked to be.
  eager:
    "0": {pays_torch_dispatch: true, runtime_gib: 0.5, collectives_gib: 0.5}
  compiled:
    "0": {runtime_gib: 0.5, collectives_gib: 0.5}
