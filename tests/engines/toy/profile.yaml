order: 50
other_names: [toy_engine]
versions:
  "0":
    enable_mixed_batch: true
    enable_chunked_prefill: true
    block_size: 16
    memory_fraction: 0.5
    limits: [{max_num_batched_tokens: 1024, max_num_seqs: 7}]
    timing: {step_us: 100}
