# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.048, attention: 1.034, experts: 0.9761, communication: 1.034, large_steps: 1.107,
          kernel_latency: 1.096}
        step_us: 347.0
        sequence_us: 4.313
        admission_us: 564.7
        expert_layer_us: 5.396
        collective_us: 2.212
        launch_us: 56.6
        layer_launch_us: 840.4
        draft_layer_us: 162.7
        request_ms: 8.265
        prompt_token_us: 2.289
        handover_ms: 20.64
    '0.8':
      timing:
        slowdowns: {linear: 1.046, attention: 1.029, experts: 0.9637, communication: 1.044, large_steps: 1.109,
          kernel_latency: 1.042}
        step_us: 336.8
        sequence_us: 4.106
        admission_us: 573.6
        expert_layer_us: 5.422
        collective_us: 2.184
        launch_us: 47.93
        layer_launch_us: 840.4
        draft_layer_us: 162.7
        request_ms: 8.162
        prompt_token_us: 2.339
        handover_ms: 20.64
    '0.14':
      timing:
        slowdowns: {linear: 1.043, attention: 1.0, experts: 0.9335, communication: 1.084, large_steps: 1.163, kernel_latency: 0.9001}
        step_us: 318.6
        sequence_us: 4.33
        admission_us: 590.9
        expert_layer_us: 4.082
        collective_us: 2.238
        launch_us: 52.58
        layer_launch_us: 790.7
        draft_layer_us: 168.6
        request_ms: 8.257
        prompt_token_us: 2.416
        handover_ms: 20.64
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.042, attention: 1.072, experts: 0.992, communication: 1.066, large_steps: 1.149, kernel_latency: 0.9471}
        step_us: 330.9
        sequence_us: 4.93
        admission_us: 560.4
        expert_layer_us: 29.55
        collective_us: 2.269
        launch_us: 55.94
        layer_launch_us: 1890.0
        draft_layer_us: 177.0
        request_ms: 7.949
        prompt_token_us: 2.274
        handover_ms: 21.58
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.042, attention: 1.021, experts: 0.9737, communication: 1.049, large_steps: 1.053,
          kernel_latency: 1.194}
        step_us: 347.7
        sequence_us: 4.116
        admission_us: 516.2
        expert_layer_us: 5.013
        collective_us: 2.519
        launch_us: 6.128
        layer_launch_us: 966.4
        draft_layer_us: 160.7
        unsplit_context_ns: 3.615
        reread_kib_ns: 0.01658
        request_ms: 1.107
        prompt_token_us: 2.182
        handover_ms: 20.76
    '0.19':
      timing:
        slowdowns: {linear: 1.05, attention: 1.021, experts: 0.9959, communication: 1.059, large_steps: 1.077, kernel_latency: 1.181}
        step_us: 343.4
        sequence_us: 4.049
        admission_us: 519.9
        expert_layer_us: 5.412
        collective_us: 2.389
        launch_us: 45.96
        layer_launch_us: 966.4
        draft_layer_us: 160.7
        request_ms: 7.747
        prompt_token_us: 2.197
        handover_ms: 20.76
    '1.1':
      timing:
        slowdowns: {linear: 1.028, attention: 1.036, experts: 1.001, communication: 1.043, large_steps: 1.085, kernel_latency: 0.9783}
        step_us: 320.8
        sequence_us: 4.28
        admission_us: 535.7
        expert_layer_us: 4.9
        collective_us: 2.2
        launch_us: 53.09
        layer_launch_us: 1339.0
        draft_layer_us: 160.7
        request_ms: 7.926
        prompt_token_us: 2.236
        handover_ms: 21.14
factors:
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9977, experts: 0.9754, kernel_latency: 0.8741}
    step_us: 0.993
    expert_layer_us: 0.6241
    collective_us: 0.9837
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9981, experts: 0.9796, kernel_latency: 0.8948}
    step_us: 0.9942
    expert_layer_us: 0.6773
    collective_us: 0.9865
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9923, attention: 0.9843, experts: 0.9967, communication: 0.992, large_steps: 0.9656}
    sequence_us: 0.9585
    admission_us: 0.9539
    expert_layer_us: 0.9922
    unsplit_context_ns: 0.7382
    reread_kib_ns: 0.8423
    prompt_token_us: 0.9914
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9907, large_steps: 0.9952}
    sequence_us: 0.9601
    admission_us: 0.9782
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9889, communication: 0.9931, kernel_latency: 0.8899}
    step_us: 0.9585
    expert_layer_us: 0.9092
    collective_us: 0.9567
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9945, attention: 0.9881, communication: 0.9976, large_steps: 0.98}
    sequence_us: 0.9536
    admission_us: 0.9571
    expert_layer_us: 0.9374
    unsplit_context_ns: 0.7782
    reread_kib_ns: 0.8678
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9983, kernel_latency: 0.9932}
    collective_us: 0.9971
    layer_launch_us: 0.9288
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing: {request_ms: 0.9979, prompt_token_us: 0.9986}
- when: [engine=vllm, tuning=vendor]
  timing: {layer_launch_us: 0.9408}
- when: [tuning=vendor]
  timing:
    slowdowns: {kernel_latency: 0.9963}
    expert_layer_us: 0.514
    unsplit_context_ns: 0.6116
    reread_kib_ns: 0.7574
- when: [vendor=amd]
  timing:
    slowdowns: {attention: 1.022, experts: 1.076, communication: 0.9829, large_steps: 1.07, kernel_latency: 0.9253}
    step_us: 0.9664
    sequence_us: 0.9864
    admission_us: 1.028
    expert_layer_us: 2.004
    collective_us: 0.9678
    launch_us: 1.191
    layer_launch_us: 2.083
    request_ms: 1.053
    prompt_token_us: 1.047
    handover_ms: 0.9016
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {linear: 1.002, attention: 1.019, experts: 1.035, communication: 1.008, large_steps: 1.024, kernel_latency: 1.055}
    admission_us: 1.022
    expert_layer_us: 4.019
    launch_us: 1.156
    layer_launch_us: 1.394
    request_ms: 1.036
    prompt_token_us: 1.02
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9976, communication: 0.9746, kernel_latency: 0.8769}
    step_us: 0.9747
    sequence_us: 0.9879
    expert_layer_us: 0.4986
    collective_us: 0.972
    handover_ms: 0.9015
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9771, attention: 0.9851, communication: 0.9779, large_steps: 0.9493, kernel_latency: 0.9032}
    step_us: 0.9637
    sequence_us: 0.9121
    admission_us: 0.9749
    collective_us: 0.9473
    request_ms: 0.9847
    prompt_token_us: 0.99
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9772, attention: 0.9852, communication: 0.9783, large_steps: 0.9493, kernel_latency: 0.9032}
    step_us: 0.9637
    sequence_us: 0.9121
    admission_us: 0.9749
    collective_us: 0.9473
    request_ms: 0.9847
    prompt_token_us: 0.99
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.015, experts: 1.016, communication: 1.021, large_steps: 1.034, kernel_latency: 1.131}
    step_us: 1.023
    sequence_us: 1.059
    admission_us: 1.097
    expert_layer_us: 1.067
    collective_us: 1.016
    request_ms: 1.355
    prompt_token_us: 1.067
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.015, experts: 1.016, communication: 1.021, large_steps: 1.034, kernel_latency: 1.131}
    step_us: 1.023
    sequence_us: 1.059
    admission_us: 1.097
    expert_layer_us: 1.067
    collective_us: 1.016
    request_ms: 1.355
    prompt_token_us: 1.067
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.198
      above: 0.956
      median: 0.193
    - when: [engine=sglang]
      below: 1.94
      above: 0.921
      median: 1.62
    - when: [engine=trtllm]
      below: 1.15
      above: 0.689
      median: 0.748
    - when: [vendor=amd]
      below: 1.93
      above: 1.35
      median: 1.21
    - when: [vendor=huawei]
      below: 0.472
      above: 2.23
      median: 2.82
    - when: [tuning=vendor]
      median: 0.807
    - when: [experts]
      below: 0.855
      above: 1.31
      median: 1.52
    - when: [tp]
      above: 0.823
      median: 1.14
    - when: [queued]
      below: 7.03
      median: 1.54
    - when: [paced]
      below: 0.784
      above: 0.649
      median: 0.484
    ttft_tail:
    - when: []
      below: 0.331
      above: 1.15
      median: 0.463
    - when: [engine=sglang]
      below: 1.43
      above: 0.919
      median: 0.971
    - when: [vendor=amd]
      below: 1.46
      above: 1.56
      median: 2.01
    - when: [vendor=huawei]
      below: 0.141
      above: 2.0
      median: 2.11
    - when: [experts]
      above: 1.39
      median: 1.49
    - when: [tp]
      below: 1.44
      median: 1.02
    - when: [queued]
      below: 3.11
    - when: [paced]
      below: 0.429
      above: 0.986
      median: 0.461
    tpot:
    - when: []
      below: 0.157
      above: 0.178
      median: 0.0858
    - when: [engine=sglang]
      below: 1.2
      above: 1.35
      median: 1.23
    - when: [engine=trtllm]
      below: 0.9
      above: 1.09
      median: 0.984
    - when: [vendor=amd]
      below: 1.2
      above: 2.58
      median: 1.68
    - when: [vendor=huawei]
      below: 1.55
      above: 3.8
      median: 5.5
    - when: [tuning=vendor]
      below: 1.46
      above: 0.881
      median: 0.912
    - when: [experts]
      below: 1.48
      median: 1.7
    - when: [tp]
      above: 1.61
      median: 1.55
    - when: [queued]
      below: 1.63
    - when: [paced]
      below: 0.879
      median: 0.467
    - when: [speculation]
      below: 0.77
    tpot_tail:
    - when: []
      below: 0.221
      above: 0.359
      median: 0.115
    - when: [engine=sglang]
      below: 1.15
      above: 0.727
      median: 0.964
    - when: [vendor=amd]
      below: 0.0798
      above: 4.43
      median: 2.07
    - when: [vendor=huawei]
      below: 0.828
      above: 1.61
      median: 4.32
    - when: [experts]
      median: 1.68
    - when: [tp]
      above: 2.57
      median: 2.04
    - when: [queued]
      below: 1.1
      median: 0.883
    - when: [paced]
      median: 0.406
    - when: [speculation]
      median: 1.27
    e2e:
    - when: []
      below: 0.0623
      above: 0.286
      median: 0.068
    - when: [engine=sglang]
      below: 3.05
      above: 1.36
      median: 1.9
    - when: [engine=trtllm]
      below: 1.86
      above: 0.834
      median: 0.973
    - when: [vendor=amd]
      below: 0.941
      above: 2.53
      median: 1.18
    - when: [tuning=vendor]
      below: 1.41
      above: 0.451
      median: 0.723
    - when: [experts]
      below: 1.72
      median: 1.97
    - when: [tp]
      median: 1.39
    - when: [queued]
      below: 4.67
      above: 0.876
      median: 1.15
    - when: [paced]
      median: 0.427
    throughput:
    - when: []
      below: 0.324
      above: 0.0786
      median: 0.0885
    - when: [engine=sglang]
      below: 1.28
      above: 1.36
      median: 2.07
    - when: [engine=trtllm]
      below: 2.3
      above: 1.07
      median: 1.01
    - when: [vendor=amd]
      below: 2.47
      above: 0.738
      median: 1.2
    - when: [tuning=vendor]
      below: 0.229
      above: 2.53
      median: 0.884
    - when: [experts]
      above: 2.61
      median: 1.69
    - when: [tp]
      above: 0.909
    - when: [queued]
      above: 1.14
    - when: [paced]
      below: 0.257
      above: 0.254
      median: 0.226
    - when: [speculation]
      median: 0.87
    kv_pool:
    - when: []
      below: 0.454
      above: 0.187
      median: 0.132
    - when: [tp]
      below: 1.53
      above: 4.56
      median: 3.58
