# How each engine schedules and sizes its cache, by era. An era is named for its first version and keeps
# whatever it does not restate from the era before. An era with `timing` has parameters of its own: those
# here are only where `tcast calibrate` starts, and its results in engines_fitted.yaml replace them.
# A parameter that starts at 0 stays there.
#
# Sources: vLLM 0.35 (engine/arg_utils.py, v1/core/sched/scheduler.py, v1/worker/gpu_worker.py), SGLang 1.0
# (srt/managers/scheduler.py) and TensorRT-LLM (commands/serve.py, KvCacheConfig). Runtime and sampler memory
# are read from vLLM 0.10 and 0.19 start-up logs and lent to the other two. Boundaries before those
# versions, and SGLang's fractions, which it derives at start-up, are approximate.
schema_version: 1
engines:
  vllm:
    "0":
      mixes_decodes: false
      chunks_prompts: false
      preempts: true
      block_size: 16
      limits: [{max_num_batched_tokens: 8192, max_num_seqs: 256}]
      memory_fraction: 0.9
      fraction_of: total
      runtime_gib: 0.03
      collectives_gib: 0.1
      sampler_bytes_per_logit: 14.8
      logs_windows_as_full: true
      graph_tokens: 256
      disaggregates: false
      timing: &guess {step_us: 300, sequence_us: 2, admission_us: 200, launch_us: 30, request_ms: 10,
        prompt_token_us: 1, lag_steps: 1, handover_ms: 20}
    "0.8":
      mixes_decodes: true
      chunks_prompts: true
      limits:
        - {from_gib: 70, except_on: [A100, GB10], max_num_batched_tokens: 8192, max_num_seqs: 1024}
        - {max_num_batched_tokens: 2048, max_num_seqs: 256}
      graph_tokens: 512
      graphs_prompts: true
      disaggregates: true
      timing: *guess
    "0.14":
      runtime_gib: 0.25
      collectives_gib: 1.85
      timing: *guess
    "0.21":
      memory_fraction: 0.92
      cuda_graphs_gib: 0.9
      logs_windows_as_full: false
    "0.35":
      block_size: 64
      limits:
        - {from_gib: 160, max_num_batched_tokens: 16384, max_num_seqs: 1024}
        - {from_gib: 70, except_on: [A100, GB10], max_num_batched_tokens: 8192, max_num_seqs: 1024}
        - {max_num_batched_tokens: 2048, max_num_seqs: 256}
      memory_fraction: 1.0
      headroom_gib: 1
      headroom_gib_by_vendor: {amd: 3}
      headroom_per_activation: 0.75

  sglang:
    "0":
      mixes_decodes: false
      chunks_prompts: true
      preempts: true
      block_size: 1
      limits:
        - {from_gib: 160, max_num_batched_tokens: 16384, max_num_seqs: 4096, memory_fraction: 0.86}
        - {from_gib: 90, max_num_batched_tokens: 8192, max_num_seqs: 4096, memory_fraction: 0.89}
        - {from_gib: 60, max_num_batched_tokens: 8192, max_num_seqs: 4096, memory_fraction: 0.83}
        - {from_gib: 20, max_num_batched_tokens: 4096, max_num_seqs: 2048, memory_fraction: 0.83}
        - {max_num_batched_tokens: 2048, max_num_seqs: 2048, memory_fraction: 0.78}
      fp8_cache_with: [nvfp4]
      divides_budget_among_ranks: true
      fraction_of: static
      runtime_gib: 0.25
      collectives_gib: 1.0
      graph_tokens: 512
      # vLLM compiles a model's Python away; here all of it runs.
      timing: &uncompiled {<<: *guess, latent_launch_us: 500}

  trtllm:
    "0":
      mixes_decodes: true
      chunks_prompts: false
      preempts: false
      block_size: 64
      limits: [{max_num_batched_tokens: 8192, max_num_seqs: 2048}]
      memory_fraction: 0.9
      fraction_of: free
      runtime_gib: 0.5
      collectives_gib: 1.0
      fp8_cache_with: [fp8, nvfp4]
      disaggregates: false
      timing: {<<: *guess, launch_us: 4, request_ms: 1, unsplit_context_ns: 5, reread_kib_ns: 0.02}
    # The PyTorch runtime replaces compiled engines.
    "0.19":
      block_size: 32
      graph_tokens: 1024
      disaggregates: true
      timing: *uncompiled
    "1.1":
      timing: *uncompiled

  # Plain PyTorch has no scheduler: a batch is as large as it is asked to be.
  eager:
    "0": {pays_torch_dispatch: true, runtime_gib: 0.5, collectives_gib: 0.5}
  compiled:
    "0": {runtime_gib: 0.5, collectives_gib: 0.5}
