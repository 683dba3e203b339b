# Written by benchmarks/llama_cpp_accuracy.py.
schema_version: 2
engines:
  llamacpp:
    '0':
      timing:
        slowdowns: {linear: 1.114, attention: 1.24, experts: 1.194, communication: 1.1, large_steps: 1.0, large_expert_steps: 1.0,
          single_token: 1.0, kernel_latency: 1.0, host_link: 1.0, host_memory: 1.0, kernel_us: 4.864, activations: 1.42,
          vector_rows: 0.8297, vector_scales: 0.678, matrix_rows: 1.449, matrix_tiles: 10.92, dequantizing: 1.899,
          expert_rereads: 1.077, expert_rows: 1.42, expert_tiles: 20.92, quantized_rows: 0.04217, prompt_scores: 3.506,
          decode_scores: 2.634, unfused_scores: 1.774, recurrence: 23.06, recurrent_state: 5.032}
        step_us: 286.8
        sequence_us: 59.64
        admission_us: 303.0
        request_ms: 2.0
        prompt_token_us: 2.0
        image_megapixel_ms: 55.0
    '3400':
      timing:
        slowdowns: {linear: 1.096, attention: 1.219, experts: 1.18, communication: 1.1, large_steps: 1.0, large_expert_steps: 1.0,
          single_token: 1.0, kernel_latency: 1.0, host_link: 1.0, host_memory: 1.0, kernel_us: 2.363, activations: 1.516,
          vector_rows: 1.592, vector_scales: 0.8438, matrix_rows: 1.418, matrix_tiles: 10.86, dequantizing: 0.09845,
          expert_rereads: 1.273, expert_rows: 1.256, expert_tiles: 23.12, quantized_rows: 0.141, prompt_scores: 4.033,
          decode_scores: 3.498, unfused_scores: 1.408, recurrence: 31.75, recurrent_state: 8.429}
        step_us: 254.8
        sequence_us: 58.58
        admission_us: 299.5
        request_ms: 2.0
        prompt_token_us: 2.0
        image_megapixel_ms: 55.0
factors:
- when: [engine=llamacpp, architecture=ada]
  timing:
    slowdowns: {linear: 0.9825, attention: 0.999, matrix_rows: 0.8468, activations: 0.9484, kernel_us: 0.7709, prompt_scores: 0.9494,
      unfused_scores: 0.8633, vector_rows: 0.8777, vector_scales: 0.9492, decode_scores: 0.9948, dequantizing: 0.8814,
      matrix_tiles: 0.9093, quantized_rows: 0.8421}
    step_us: 0.9846
    sequence_us: 0.9911
    admission_us: 0.9931
- when: [engine=llamacpp, architecture=ampere]
  timing:
    slowdowns: {linear: 1.005, matrix_rows: 0.9945, activations: 1.003, kernel_us: 1.159, prompt_scores: 1.005,
      unfused_scores: 1.011, vector_rows: 1.071, vector_scales: 1.014, decode_scores: 1.016, dequantizing: 0.8062,
      matrix_tiles: 0.9891, quantized_rows: 1.063}
    step_us: 1.004
    sequence_us: 1.002
    admission_us: 1.003
- when: [engine=llamacpp, architecture=ampere_ga10x]
  timing:
    slowdowns: {linear: 0.9985, matrix_rows: 0.9714, activations: 0.9913, kernel_us: 0.8599, prompt_scores: 0.9847,
      unfused_scores: 0.968, vector_rows: 0.8262, vector_scales: 0.9587, decode_scores: 1.003, dequantizing: 0.9357,
      matrix_tiles: 0.9914, quantized_rows: 0.7603}
    step_us: 0.9886
    sequence_us: 0.9933
- when: [engine=llamacpp, architecture=apple_m1]
  timing:
    slowdowns: {linear: 1.006, matrix_rows: 0.9598, activations: 0.9988, kernel_us: 1.304, prompt_scores: 1.076,
      unfused_scores: 1.044, vector_rows: 1.05, vector_scales: 1.068, decode_scores: 1.002, dequantizing: 1.213,
      matrix_tiles: 0.9924, quantized_rows: 1.016}
    step_us: 1.005
    sequence_us: 1.003
- when: [engine=llamacpp, architecture=apple_m2]
  timing:
    slowdowns: {linear: 0.9916, attention: 1.002, experts: 1.023, matrix_rows: 0.9327, activations: 0.9875, kernel_us: 1.206,
      prompt_scores: 0.7833, unfused_scores: 0.9736, vector_rows: 1.182, vector_scales: 1.029, decode_scores: 1.241,
      dequantizing: 1.292, expert_rereads: 1.077, matrix_tiles: 1.025, expert_tiles: 0.8856, quantized_rows: 0.9013}
    step_us: 1.002
    sequence_us: 1.042
- when: [engine=llamacpp, architecture=apple_m3]
  timing:
    slowdowns: {linear: 0.9957, matrix_rows: 0.9579, activations: 0.9989, kernel_us: 1.091, prompt_scores: 0.9965,
      unfused_scores: 0.9984, vector_rows: 0.9561, vector_scales: 0.9988, dequantizing: 0.889, matrix_tiles: 0.992,
      quantized_rows: 0.9857}
    step_us: 1.002
    sequence_us: 1.001
- when: [engine=llamacpp, architecture=apple_m4]
  timing:
    slowdowns: {linear: 1.002, matrix_rows: 0.9982, kernel_us: 0.8872, vector_rows: 0.9756, dequantizing: 0.821,
      quantized_rows: 0.9794}
    step_us: 0.9968
    sequence_us: 0.9981
- when: [engine=llamacpp, architecture=apple_m5]
  timing:
    slowdowns: {linear: 0.9884, matrix_rows: 1.108, activations: 1.013, kernel_us: 0.7898, prompt_scores: 1.008,
      unfused_scores: 1.023, vector_rows: 0.8043, vector_scales: 0.9976, decode_scores: 0.997, dequantizing: 0.993,
      matrix_tiles: 1.08, quantized_rows: 0.9459}
    step_us: 0.9884
    sequence_us: 0.9924
    admission_us: 1.003
- when: [engine=llamacpp, architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 1.005, attention: 0.9923, experts: 0.9598, matrix_rows: 1.086, activations: 1.006, kernel_us: 0.7904,
      expert_rows: 0.9064, prompt_scores: 0.8233, unfused_scores: 0.9707, vector_rows: 1.132, vector_scales: 1.032,
      decode_scores: 0.9005, recurrence: 1.085, dequantizing: 0.9166, recurrent_state: 1.111, matrix_tiles: 0.9837,
      expert_tiles: 0.6068, quantized_rows: 1.224}
    step_us: 0.98
    sequence_us: 0.9717
    admission_us: 0.9987
- when: [engine=llamacpp, architecture=hopper]
  timing:
    slowdowns: {linear: 1.008, matrix_rows: 1.08, activations: 1.019, kernel_us: 1.274, prompt_scores: 1.028, unfused_scores: 1.21,
      vector_rows: 1.05, vector_scales: 1.034, decode_scores: 1.007, dequantizing: 1.375, matrix_tiles: 1.179, quantized_rows: 1.252}
    step_us: 1.003
    sequence_us: 1.001
    admission_us: 1.006
- when: [engine=llamacpp, architecture=rdna3]
  timing:
    slowdowns: {linear: 1.013, attention: 1.008, experts: 1.002, matrix_rows: 1.081, activations: 1.005, kernel_us: 0.8765,
      expert_rows: 1.006, prompt_scores: 0.8345, unfused_scores: 0.9949, vector_rows: 1.053, vector_scales: 1.026,
      decode_scores: 0.9817, recurrence: 0.931, dequantizing: 1.034, recurrent_state: 0.902, matrix_tiles: 1.013,
      expert_tiles: 1.189, quantized_rows: 1.133}
    step_us: 0.9947
    sequence_us: 0.9968
- when: [engine=llamacpp, architecture=rdna4]
  timing:
    slowdowns: {linear: 0.9958, attention: 0.9902, experts: 1.007, matrix_rows: 1.015, activations: 1.011, kernel_us: 1.238,
      expert_rows: 1.025, prompt_scores: 1.791, unfused_scores: 0.9974, vector_rows: 0.9599, vector_scales: 1.01,
      decode_scores: 1.036, recurrence: 1.102, dequantizing: 0.9929, recurrent_state: 1.237, expert_tiles: 1.197,
      quantized_rows: 0.9682}
- when: [engine=llamacpp, architecture=xe2]
  timing:
    slowdowns: {linear: 1.002, experts: 1.004, matrix_rows: 1.009, activations: 1.008, kernel_us: 1.12, expert_rows: 1.013,
      prompt_scores: 1.105, unfused_scores: 1.001, vector_rows: 1.181, vector_scales: 1.088, decode_scores: 1.051,
      recurrence: 1.035, dequantizing: 1.005, recurrent_state: 1.014, matrix_tiles: 1.009, expert_tiles: 1.367,
      quantized_rows: 1.205}
    step_us: 1.003
    sequence_us: 1.002
- when: [engine=llamacpp, architecture=xe_hpg]
  timing:
    slowdowns: {matrix_rows: 1.005, activations: 1.001, kernel_us: 1.021, unfused_scores: 1.002, vector_rows: 1.04,
      dequantizing: 1.003, matrix_tiles: 1.005, quantized_rows: 1.063}
- when: [engine=llamacpp, era=0, vendor=apple]
  timing:
    slowdowns: {linear: 0.9985, matrix_rows: 1.007, kernel_us: 0.973, prompt_scores: 1.011, unfused_scores: 1.004,
      vector_rows: 0.9495, vector_scales: 1.023, decode_scores: 1.003, dequantizing: 1.007, matrix_tiles: 1.002,
      quantized_rows: 0.9981}
    step_us: 0.999
- when: [engine=llamacpp, era=3400, vendor=amd]
  timing:
    slowdowns: {linear: 1.002, experts: 1.002, matrix_rows: 1.023, activations: 1.004, kernel_us: 1.021, expert_rows: 1.008,
      prompt_scores: 1.106, unfused_scores: 0.9981, vector_rows: 1.003, vector_scales: 1.009, decode_scores: 1.004,
      recurrence: 1.006, dequantizing: 1.006, recurrent_state: 1.028, matrix_tiles: 1.003, expert_tiles: 1.092,
      quantized_rows: 1.023}
    step_us: 0.9986
- when: [engine=llamacpp, era=3400, vendor=apple]
  timing:
    slowdowns: {linear: 0.9973, experts: 1.006, matrix_rows: 0.9801, kernel_us: 1.076, prompt_scores: 0.9488, unfused_scores: 1.006,
      vector_rows: 1.035, decode_scores: 1.052, dequantizing: 1.025, expert_rereads: 1.019, matrix_tiles: 1.02,
      expert_tiles: 0.9701, quantized_rows: 0.9582}
    sequence_us: 1.01
- when: [engine=llamacpp, era=3400, vendor=intel]
  timing:
    slowdowns: {experts: 1.001, matrix_rows: 1.003, activations: 1.002, kernel_us: 1.034, expert_rows: 1.003, prompt_scores: 1.025,
      vector_rows: 1.053, vector_scales: 1.021, decode_scores: 1.013, recurrence: 1.009, dequantizing: 1.002, recurrent_state: 1.004,
      matrix_tiles: 1.004, expert_tiles: 1.081, quantized_rows: 1.064}
- when: [engine=llamacpp, vendor=amd]
  timing:
    slowdowns: {linear: 1.021, attention: 0.996, experts: 1.021, matrix_rows: 1.232, activations: 1.037, kernel_us: 1.201,
      expert_rows: 1.072, prompt_scores: 2.47, unfused_scores: 0.9829, vector_rows: 1.024, vector_scales: 1.084,
      decode_scores: 1.038, recurrence: 1.059, dequantizing: 1.06, recurrent_state: 1.28, matrix_tiles: 1.029, expert_tiles: 2.212,
      quantized_rows: 1.231}
    step_us: 0.987
    sequence_us: 0.9923
    admission_us: 0.9969
- when: [engine=llamacpp, vendor=apple]
  timing:
    slowdowns: {linear: 0.9631, attention: 1.003, experts: 1.051, matrix_rows: 0.8867, activations: 0.9955, kernel_us: 1.512,
      prompt_scores: 0.6883, unfused_scores: 1.087, vector_rows: 0.8518, vector_scales: 1.224, decode_scores: 1.618,
      dequantizing: 1.332, expert_rereads: 1.182, matrix_tiles: 1.211, expert_tiles: 0.7609, quantized_rows: 0.6694}
    step_us: 0.9855
    sequence_us: 1.083
    admission_us: 1.005
- when: [engine=llamacpp, vendor=intel]
  timing:
    slowdowns: {linear: 1.007, attention: 1.002, experts: 1.009, matrix_rows: 1.03, activations: 1.021, kernel_us: 1.354,
      expert_rows: 1.03, prompt_scores: 1.254, unfused_scores: 1.006, vector_rows: 1.587, vector_scales: 1.21, decode_scores: 1.118,
      recurrence: 1.081, dequantizing: 1.017, recurrent_state: 1.032, matrix_tiles: 1.032, expert_tiles: 2.021,
      quantized_rows: 1.747}
    step_us: 1.009
    sequence_us: 1.005
accuracy_by_engine:
  llamacpp:
    measured: [engine=llamacpp, vendor=amd, vendor=apple, vendor=intel, vendor=nvidia, pp, vendor_runs=amd/dense,
      vendor_runs=amd/experts, vendor_runs=apple/dense, vendor_runs=apple/experts, vendor_runs=intel/dense, vendor_runs=intel/experts,
      vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
    spreads:
      ttft:
      - when: []
        below: 0.318
        above: 0.318
        median: 0.15
      - when: [experts]
        below: 1.76
        above: 1.76
        median: 2.2
      - when: [vendor=amd]
        below: 2.65
        above: 2.65
        median: 2.57
      - when: [vendor=intel]
        below: 3.57
        above: 3.57
        median: 4.3
      ttft_tail:
      - when: []
        below: 0.318
        above: 0.318
        median: 0.15
      - when: [experts]
        below: 1.76
        above: 1.76
        median: 2.2
      - when: [vendor=amd]
        below: 2.65
        above: 2.65
        median: 2.57
      - when: [vendor=intel]
        below: 3.57
        above: 3.57
        median: 4.3
      tpot:
      - when: []
        below: 0.169
        above: 0.169
        median: 0.0927
      - when: [experts]
        below: 1.84
        above: 1.84
        median: 1.95
      - when: [vendor=amd]
        below: 1.21
        above: 1.21
        median: 1.19
      - when: [vendor=intel]
        below: 3.62
        above: 3.62
        median: 4.19
      tpot_tail:
      - when: []
        below: 0.169
        above: 0.169
        median: 0.0927
      - when: [experts]
        below: 1.84
        above: 1.84
        median: 1.95
      - when: [vendor=amd]
        below: 1.21
        above: 1.21
        median: 1.19
      - when: [vendor=intel]
        below: 3.62
        above: 3.62
        median: 4.19
      e2e:
      - when: []
        below: 0.169
        above: 0.169
        median: 0.0927
      - when: [experts]
        below: 1.84
        above: 1.84
        median: 1.95
      - when: [vendor=amd]
        below: 1.21
        above: 1.21
        median: 1.19
      - when: [vendor=intel]
        below: 3.62
        above: 3.62
        median: 4.19
      throughput:
      - when: []
        below: 0.169
        above: 0.169
        median: 0.0927
      - when: [experts]
        below: 1.84
        above: 1.84
        median: 1.95
      - when: [vendor=amd]
        below: 1.21
        above: 1.21
        median: 1.19
      - when: [vendor=intel]
        below: 3.62
        above: 3.62
        median: 4.19
