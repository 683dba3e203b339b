# Written by benchmarks/llama_cpp_accuracy.py.
schema_version: 2
engines:
  llamacpp:
    '0':
      timing:
        slowdowns: {linear: 1.114, attention: 1.24, experts: 1.194, communication: 1.1, large_steps: 1.0, large_expert_steps: 1.0,
          kernel_latency: 1.0, host_link: 1.0, host_memory: 1.0, kernel_us: 4.867, activations: 1.421, vector_rows: 0.8292,
          vector_scales: 0.6762, matrix_rows: 1.444, matrix_tiles: 11.03, dequantizing: 1.9, expert_rereads: 1.077,
          expert_rows: 1.418, expert_tiles: 20.86, quantized_rows: 0.04238, prompt_scores: 3.519, decode_scores: 2.634,
          unfused_scores: 1.778, recurrence: 22.92, recurrent_state: 5.028}
        step_us: 286.8
        sequence_us: 59.65
        admission_us: 303.0
        request_ms: 2.0
        prompt_token_us: 2.0
        image_megapixel_ms: 55.0
    '3400':
      timing:
        slowdowns: {linear: 1.096, attention: 1.219, experts: 1.18, communication: 1.1, large_steps: 1.0, large_expert_steps: 1.0,
          kernel_latency: 1.0, host_link: 1.0, host_memory: 1.0, kernel_us: 2.363, activations: 1.516, vector_rows: 1.59,
          vector_scales: 0.84, matrix_rows: 1.406, matrix_tiles: 10.9, dequantizing: 0.09907, expert_rereads: 1.273,
          expert_rows: 1.249, expert_tiles: 22.93, quantized_rows: 0.1428, prompt_scores: 4.078, decode_scores: 3.495,
          unfused_scores: 1.41, recurrence: 31.13, recurrent_state: 8.417}
        step_us: 254.8
        sequence_us: 58.59
        admission_us: 299.6
        request_ms: 2.0
        prompt_token_us: 2.0
        image_megapixel_ms: 55.0
factors:
- when: [engine=llamacpp, architecture=ada]
  timing:
    slowdowns: {linear: 0.9825, attention: 0.999, matrix_rows: 0.8479, activations: 0.9486, kernel_us: 0.7708, prompt_scores: 0.9491,
      unfused_scores: 0.863, vector_rows: 0.8778, vector_scales: 0.9494, decode_scores: 0.9948, dequantizing: 0.8822,
      matrix_tiles: 0.9088, quantized_rows: 0.8414}
    step_us: 0.9846
    sequence_us: 0.9911
    admission_us: 0.9932
- when: [engine=llamacpp, architecture=ampere]
  timing:
    slowdowns: {linear: 1.005, matrix_rows: 0.9946, activations: 1.003, kernel_us: 1.159, prompt_scores: 1.005,
      unfused_scores: 1.011, vector_rows: 1.072, vector_scales: 1.014, decode_scores: 1.016, dequantizing: 0.8064,
      matrix_tiles: 0.989, quantized_rows: 1.059}
    step_us: 1.004
    sequence_us: 1.002
    admission_us: 1.003
- when: [engine=llamacpp, architecture=ampere_ga10x]
  timing:
    slowdowns: {linear: 0.9985, matrix_rows: 0.9731, activations: 0.9915, kernel_us: 0.86, prompt_scores: 0.9847,
      unfused_scores: 0.9682, vector_rows: 0.8263, vector_scales: 0.9588, decode_scores: 1.003, dequantizing: 0.9362,
      matrix_tiles: 0.9923, quantized_rows: 0.7591}
    step_us: 0.9886
    sequence_us: 0.9933
- when: [engine=llamacpp, architecture=apple_m1]
  timing:
    slowdowns: {linear: 1.006, matrix_rows: 0.9602, activations: 0.9989, kernel_us: 1.304, prompt_scores: 1.076,
      unfused_scores: 1.044, vector_rows: 1.05, vector_scales: 1.068, decode_scores: 1.002, dequantizing: 1.214,
      matrix_tiles: 0.9924, quantized_rows: 1.017}
    step_us: 1.005
    sequence_us: 1.003
- when: [engine=llamacpp, architecture=apple_m2]
  timing:
    slowdowns: {linear: 0.9917, attention: 1.002, experts: 1.023, matrix_rows: 0.9336, activations: 0.9876, kernel_us: 1.206,
      expert_rows: 1.001, prompt_scores: 0.7813, unfused_scores: 0.9736, vector_rows: 1.182, vector_scales: 1.028,
      decode_scores: 1.241, dequantizing: 1.289, expert_rereads: 1.077, matrix_tiles: 1.024, expert_tiles: 0.887,
      quantized_rows: 0.9026}
    step_us: 1.002
    sequence_us: 1.042
- when: [engine=llamacpp, architecture=apple_m3]
  timing:
    slowdowns: {linear: 0.9957, matrix_rows: 0.9582, activations: 0.9989, kernel_us: 1.091, prompt_scores: 0.9965,
      unfused_scores: 0.9984, vector_rows: 0.9561, vector_scales: 0.9988, dequantizing: 0.8895, matrix_tiles: 0.9919,
      quantized_rows: 0.9857}
    step_us: 1.002
    sequence_us: 1.001
- when: [engine=llamacpp, architecture=apple_m4]
  timing:
    slowdowns: {linear: 1.002, matrix_rows: 0.9985, kernel_us: 0.8872, vector_rows: 0.9755, dequantizing: 0.8215,
      quantized_rows: 0.9793}
    step_us: 0.9968
    sequence_us: 0.9981
- when: [engine=llamacpp, architecture=apple_m5]
  timing:
    slowdowns: {linear: 0.9884, matrix_rows: 1.107, activations: 1.013, kernel_us: 0.7899, prompt_scores: 1.008,
      unfused_scores: 1.023, vector_rows: 0.8045, vector_scales: 0.9977, decode_scores: 0.9971, dequantizing: 0.9926,
      matrix_tiles: 1.081, quantized_rows: 0.9438}
    step_us: 0.9884
    sequence_us: 0.9924
    admission_us: 1.003
- when: [engine=llamacpp, architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 1.005, attention: 0.9922, experts: 0.9597, matrix_rows: 1.084, activations: 1.007, kernel_us: 0.79,
      expert_rows: 0.9071, prompt_scores: 0.8184, unfused_scores: 0.9705, vector_rows: 1.132, vector_scales: 1.032,
      decode_scores: 0.9006, recurrence: 1.106, dequantizing: 0.9158, recurrent_state: 1.112, matrix_tiles: 0.9834,
      expert_tiles: 0.6095, quantized_rows: 1.223}
    step_us: 0.98
    sequence_us: 0.9717
    admission_us: 0.9988
- when: [engine=llamacpp, architecture=hopper]
  timing:
    slowdowns: {linear: 1.008, matrix_rows: 1.079, activations: 1.019, kernel_us: 1.274, prompt_scores: 1.028, unfused_scores: 1.21,
      vector_rows: 1.05, vector_scales: 1.034, decode_scores: 1.007, dequantizing: 1.373, matrix_tiles: 1.182, quantized_rows: 1.255}
    step_us: 1.003
    sequence_us: 1.001
    admission_us: 1.007
- when: [engine=llamacpp, architecture=rdna3]
  timing:
    slowdowns: {linear: 1.013, attention: 1.008, experts: 1.002, matrix_rows: 1.083, activations: 1.007, kernel_us: 0.8762,
      expert_rows: 1.01, prompt_scores: 0.8136, unfused_scores: 0.9948, vector_rows: 1.053, vector_scales: 1.026,
      decode_scores: 0.9816, recurrence: 0.9485, dequantizing: 1.037, recurrent_state: 0.9127, matrix_tiles: 1.014,
      expert_tiles: 1.226, quantized_rows: 1.156}
    step_us: 0.9947
    sequence_us: 0.9968
- when: [engine=llamacpp, architecture=rdna4]
  timing:
    slowdowns: {linear: 0.9958, attention: 0.9902, experts: 1.007, matrix_rows: 1.008, activations: 1.009, kernel_us: 1.239,
      expert_rows: 1.017, prompt_scores: 1.856, unfused_scores: 0.998, vector_rows: 0.9598, vector_scales: 1.01,
      decode_scores: 1.035, recurrence: 1.052, dequantizing: 0.9925, recurrent_state: 1.22, matrix_tiles: 0.9984,
      expert_tiles: 1.148, quantized_rows: 0.9598}
- when: [engine=llamacpp, architecture=xe2]
  timing:
    slowdowns: {linear: 1.002, experts: 1.004, matrix_rows: 1.008, activations: 1.008, kernel_us: 1.121, expert_rows: 1.013,
      prompt_scores: 1.107, unfused_scores: 1.001, vector_rows: 1.181, vector_scales: 1.087, decode_scores: 1.051,
      recurrence: 1.038, dequantizing: 1.004, recurrent_state: 1.015, matrix_tiles: 1.009, expert_tiles: 1.371,
      quantized_rows: 1.202}
    step_us: 1.003
    sequence_us: 1.002
- when: [engine=llamacpp, architecture=xe_hpg]
  timing:
    slowdowns: {matrix_rows: 1.005, activations: 1.001, kernel_us: 1.021, unfused_scores: 1.002, vector_rows: 1.04,
      dequantizing: 1.003, matrix_tiles: 1.005, quantized_rows: 1.064}
- when: [engine=llamacpp, era=0, vendor=apple]
  timing:
    slowdowns: {linear: 0.9985, matrix_rows: 1.006, kernel_us: 0.9731, prompt_scores: 1.011, unfused_scores: 1.004,
      vector_rows: 0.9495, vector_scales: 1.023, decode_scores: 1.003, dequantizing: 1.007, matrix_tiles: 1.001,
      quantized_rows: 0.9981}
    step_us: 0.999
- when: [engine=llamacpp, era=3400, vendor=amd]
  timing:
    slowdowns: {linear: 1.002, experts: 1.002, matrix_rows: 1.022, activations: 1.004, kernel_us: 1.021, expert_rows: 1.007,
      prompt_scores: 1.108, unfused_scores: 0.9982, vector_rows: 1.003, vector_scales: 1.009, decode_scores: 1.004,
      dequantizing: 1.007, recurrent_state: 1.027, matrix_tiles: 1.003, expert_tiles: 1.089, quantized_rows: 1.026}
    step_us: 0.9985
- when: [engine=llamacpp, era=3400, vendor=apple]
  timing:
    slowdowns: {linear: 0.9973, experts: 1.006, matrix_rows: 0.9812, kernel_us: 1.076, prompt_scores: 0.9482, unfused_scores: 1.006,
      vector_rows: 1.035, decode_scores: 1.052, dequantizing: 1.025, expert_rereads: 1.019, matrix_tiles: 1.02,
      expert_tiles: 0.9705, quantized_rows: 0.958}
    sequence_us: 1.01
- when: [engine=llamacpp, era=3400, vendor=intel]
  timing:
    slowdowns: {experts: 1.001, matrix_rows: 1.003, activations: 1.002, kernel_us: 1.034, expert_rows: 1.003, prompt_scores: 1.026,
      vector_rows: 1.053, vector_scales: 1.021, decode_scores: 1.012, recurrence: 1.009, dequantizing: 1.002, recurrent_state: 1.004,
      matrix_tiles: 1.004, expert_tiles: 1.082, quantized_rows: 1.063}
- when: [engine=llamacpp, vendor=amd]
  timing:
    slowdowns: {linear: 1.021, attention: 0.9959, experts: 1.022, matrix_rows: 1.217, activations: 1.035, kernel_us: 1.202,
      expert_rows: 1.062, prompt_scores: 2.526, unfused_scores: 0.9838, vector_rows: 1.023, vector_scales: 1.083,
      decode_scores: 1.037, recurrence: 0.9953, dequantizing: 1.066, recurrent_state: 1.273, matrix_tiles: 1.029,
      expert_tiles: 2.156, quantized_rows: 1.263}
    step_us: 0.987
    sequence_us: 0.9923
    admission_us: 0.9971
- when: [engine=llamacpp, vendor=apple]
  timing:
    slowdowns: {linear: 0.9631, attention: 1.003, experts: 1.052, matrix_rows: 0.8905, activations: 0.9958, kernel_us: 1.511,
      expert_rows: 1.003, prompt_scores: 0.684, unfused_scores: 1.087, vector_rows: 0.8519, vector_scales: 1.223,
      decode_scores: 1.62, dequantizing: 1.33, expert_rereads: 1.182, matrix_tiles: 1.212, expert_tiles: 0.7636,
      quantized_rows: 0.6682}
    step_us: 0.9856
    sequence_us: 1.083
    admission_us: 1.005
- when: [engine=llamacpp, vendor=intel]
  timing:
    slowdowns: {linear: 1.007, attention: 1.001, experts: 1.009, matrix_rows: 1.029, activations: 1.02, kernel_us: 1.355,
      expert_rows: 1.029, prompt_scores: 1.26, unfused_scores: 1.006, vector_rows: 1.587, vector_scales: 1.208,
      decode_scores: 1.118, recurrence: 1.088, dequantizing: 1.017, recurrent_state: 1.034, matrix_tiles: 1.032,
      expert_tiles: 2.033, quantized_rows: 1.74}
    step_us: 1.009
    sequence_us: 1.005
