# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.048, attention: 1.034, experts: 0.9758, communication: 1.034, large_steps: 1.106,
          kernel_latency: 1.097}
        step_us: 347.6
        sequence_us: 4.313
        admission_us: 564.7
        expert_layer_us: 5.402
        collective_us: 2.212
        launch_us: 56.55
        layer_launch_us: 845.2
        draft_layer_us: 162.4
        request_ms: 8.265
        prompt_token_us: 2.289
        handover_ms: 20.64
    '0.8':
      timing:
        slowdowns: {linear: 1.046, attention: 1.029, experts: 0.9635, communication: 1.044, large_steps: 1.108,
          kernel_latency: 1.044}
        step_us: 337.4
        sequence_us: 4.106
        admission_us: 574.2
        expert_layer_us: 5.439
        collective_us: 2.184
        launch_us: 47.93
        layer_launch_us: 845.2
        draft_layer_us: 162.4
        request_ms: 8.162
        prompt_token_us: 2.339
        handover_ms: 20.64
    '0.14':
      timing:
        slowdowns: {linear: 1.043, attention: 1.0, experts: 0.9333, communication: 1.084, large_steps: 1.163, kernel_latency: 0.9005}
        step_us: 319.2
        sequence_us: 4.33
        admission_us: 590.9
        expert_layer_us: 4.083
        collective_us: 2.238
        launch_us: 52.62
        layer_launch_us: 793.9
        draft_layer_us: 168.1
        request_ms: 8.257
        prompt_token_us: 2.416
        handover_ms: 20.64
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.043, attention: 1.072, experts: 0.9907, communication: 1.065, large_steps: 1.148,
          kernel_latency: 0.9457}
        step_us: 331.2
        sequence_us: 4.93
        admission_us: 560.4
        expert_layer_us: 29.57
        collective_us: 2.267
        launch_us: 55.94
        layer_launch_us: 1888.0
        draft_layer_us: 177.0
        request_ms: 7.949
        prompt_token_us: 2.274
        handover_ms: 21.56
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.042, attention: 1.021, experts: 0.9734, communication: 1.049, large_steps: 1.052,
          kernel_latency: 1.194}
        step_us: 348.0
        sequence_us: 4.116
        admission_us: 516.1
        expert_layer_us: 5.013
        collective_us: 2.519
        launch_us: 6.128
        layer_launch_us: 978.6
        draft_layer_us: 160.5
        unsplit_context_ns: 3.618
        reread_kib_ns: 0.01658
        request_ms: 1.107
        prompt_token_us: 2.182
        handover_ms: 20.76
    '0.19':
      timing:
        slowdowns: {linear: 1.05, attention: 1.021, experts: 0.9956, communication: 1.059, large_steps: 1.076, kernel_latency: 1.181}
        step_us: 343.7
        sequence_us: 4.049
        admission_us: 519.8
        expert_layer_us: 5.415
        collective_us: 2.389
        launch_us: 45.96
        layer_launch_us: 978.6
        draft_layer_us: 160.5
        request_ms: 7.747
        prompt_token_us: 2.197
        handover_ms: 20.76
    '1.1':
      timing:
        slowdowns: {linear: 1.028, attention: 1.036, experts: 0.9996, communication: 1.042, large_steps: 1.084,
          kernel_latency: 0.9782}
        step_us: 321.0
        sequence_us: 4.28
        admission_us: 535.7
        expert_layer_us: 4.903
        collective_us: 2.2
        launch_us: 53.13
        layer_launch_us: 1380.0
        draft_layer_us: 160.5
        request_ms: 7.926
        prompt_token_us: 2.236
        handover_ms: 21.12
factors:
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9976, experts: 0.9755, kernel_latency: 0.8742}
    step_us: 0.9929
    expert_layer_us: 0.6236
    collective_us: 0.9837
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.998, experts: 0.9797, kernel_latency: 0.8949}
    step_us: 0.9941
    expert_layer_us: 0.6769
    collective_us: 0.9865
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9922, attention: 0.9843, experts: 0.9967, communication: 0.992, large_steps: 0.9658}
    sequence_us: 0.9583
    admission_us: 0.9537
    expert_layer_us: 0.9922
    unsplit_context_ns: 0.7383
    reread_kib_ns: 0.8422
    prompt_token_us: 0.9914
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9908, large_steps: 0.9953}
    sequence_us: 0.9601
    admission_us: 0.9782
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9888, communication: 0.993, kernel_latency: 0.8898}
    step_us: 0.9584
    expert_layer_us: 0.9095
    collective_us: 0.9567
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9944, attention: 0.9881, communication: 0.9976, large_steps: 0.98}
    sequence_us: 0.9535
    admission_us: 0.9569
    expert_layer_us: 0.9378
    unsplit_context_ns: 0.7782
    reread_kib_ns: 0.8677
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9982, kernel_latency: 0.993}
    collective_us: 0.9971
    layer_launch_us: 0.9271
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing: {request_ms: 0.9979, prompt_token_us: 0.9986}
- when: [engine=vllm, tuning=vendor]
  timing: {layer_launch_us: 0.9393}
- when: [tuning=vendor]
  timing:
    slowdowns: {kernel_latency: 0.9965}
    expert_layer_us: 0.512
    unsplit_context_ns: 0.6117
    reread_kib_ns: 0.7572
- when: [vendor=amd]
  timing:
    slowdowns: {attention: 1.022, experts: 1.075, communication: 0.9826, large_steps: 1.07, kernel_latency: 0.927}
    step_us: 0.9664
    sequence_us: 0.9862
    admission_us: 1.027
    expert_layer_us: 1.998
    collective_us: 0.9682
    launch_us: 1.191
    layer_launch_us: 2.07
    request_ms: 1.051
    prompt_token_us: 1.046
    handover_ms: 0.9
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {linear: 1.002, attention: 1.02, experts: 1.034, communication: 1.008, large_steps: 1.023, kernel_latency: 1.057}
    admission_us: 1.02
    expert_layer_us: 4.033
    launch_us: 1.157
    layer_launch_us: 1.402
    request_ms: 1.035
    prompt_token_us: 1.02
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9977, communication: 0.9747, kernel_latency: 0.8771}
    step_us: 0.9748
    sequence_us: 0.9881
    expert_layer_us: 0.4953
    collective_us: 0.9723
    handover_ms: 0.9003
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9772, attention: 0.9851, communication: 0.9781, large_steps: 0.9493, kernel_latency: 0.903}
    step_us: 0.9637
    sequence_us: 0.9119
    admission_us: 0.9749
    collective_us: 0.9473
    request_ms: 0.9846
    prompt_token_us: 0.99
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9772, attention: 0.9852, communication: 0.9786, large_steps: 0.9493, kernel_latency: 0.903}
    step_us: 0.9637
    sequence_us: 0.9119
    admission_us: 0.9749
    collective_us: 0.9473
    request_ms: 0.9846
    prompt_token_us: 0.99
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.015, experts: 1.016, communication: 1.021, large_steps: 1.034, kernel_latency: 1.131}
    step_us: 1.023
    sequence_us: 1.059
    admission_us: 1.098
    expert_layer_us: 1.067
    collective_us: 1.017
    request_ms: 1.365
    prompt_token_us: 1.068
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.015, experts: 1.016, communication: 1.021, large_steps: 1.034, kernel_latency: 1.131}
    step_us: 1.023
    sequence_us: 1.059
    admission_us: 1.098
    expert_layer_us: 1.067
    collective_us: 1.017
    request_ms: 1.365
    prompt_token_us: 1.068
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.187
      above: 0.956
      median: 0.195
    - when: [engine=sglang]
      below: 1.97
      above: 0.916
      median: 1.59
    - when: [engine=trtllm]
      below: 1.22
      above: 0.682
      median: 0.749
    - when: [vendor=amd]
      below: 1.94
      above: 1.35
      median: 1.22
    - when: [vendor=huawei]
      below: 0.501
      above: 2.2
      median: 2.78
    - when: [tuning=vendor]
      median: 0.804
    - when: [experts]
      below: 0.888
      above: 1.32
      median: 1.53
    - when: [tp]
      above: 0.827
      median: 1.14
    - when: [queued]
      below: 7.07
      median: 1.52
    - when: [paced]
      below: 0.836
      above: 0.647
      median: 0.482
    ttft_tail:
    - when: []
      below: 0.332
      above: 1.15
      median: 0.463
    - when: [engine=sglang]
      below: 1.43
      above: 0.92
      median: 0.974
    - when: [vendor=amd]
      below: 1.46
      above: 1.56
      median: 2.02
    - when: [vendor=huawei]
      below: 0.136
      above: 2.0
      median: 2.12
    - when: [experts]
      above: 1.39
      median: 1.49
    - when: [tp]
      below: 1.44
      median: 1.02
    - when: [queued]
      below: 3.1
    - when: [paced]
      below: 0.444
      median: 0.465
    tpot:
    - when: []
      below: 0.157
      above: 0.179
      median: 0.0856
    - when: [engine=sglang]
      below: 1.2
      above: 1.35
      median: 1.23
    - when: [engine=trtllm]
      below: 0.898
      above: 1.09
      median: 0.986
    - when: [vendor=amd]
      below: 1.2
      above: 2.58
      median: 1.68
    - when: [vendor=huawei]
      below: 1.57
      above: 3.79
      median: 5.5
    - when: [tuning=vendor]
      below: 1.46
      above: 0.88
      median: 0.911
    - when: [experts]
      below: 1.48
      median: 1.71
    - when: [tp]
      above: 1.6
      median: 1.55
    - when: [queued]
      below: 1.62
    - when: [paced]
      below: 0.871
      median: 0.466
    - when: [speculation]
      below: 0.769
    tpot_tail:
    - when: []
      below: 0.223
      above: 0.353
      median: 0.115
    - when: [engine=sglang]
      below: 1.13
      above: 0.74
      median: 0.975
    - when: [vendor=amd]
      below: 0.0807
      above: 4.43
      median: 2.06
    - when: [vendor=huawei]
      below: 0.833
      above: 1.61
      median: 4.32
    - when: [experts]
      median: 1.67
    - when: [tp]
      below: 0.981
      above: 2.62
      median: 2.04
    - when: [queued]
      below: 1.09
      median: 0.889
    - when: [paced]
      median: 0.408
    - when: [speculation]
      below: 0.981
      median: 1.27
    e2e:
    - when: []
      below: 0.0634
      above: 0.287
      median: 0.0692
    - when: [engine=sglang]
      below: 3.06
      above: 1.36
      median: 1.87
    - when: [engine=trtllm]
      below: 1.83
      above: 0.836
      median: 0.957
    - when: [vendor=amd]
      below: 0.923
      above: 2.54
      median: 1.19
    - when: [tuning=vendor]
      below: 1.45
      above: 0.45
      median: 0.72
    - when: [experts]
      below: 1.68
      median: 1.97
    - when: [tp]
      median: 1.4
    - when: [queued]
      below: 4.67
      above: 0.873
      median: 1.13
    - when: [paced]
      median: 0.418
    throughput:
    - when: []
      below: 0.324
      above: 0.0794
      median: 0.0871
    - when: [engine=sglang]
      below: 1.28
      above: 1.34
      median: 2.11
    - when: [engine=trtllm]
      below: 2.3
      above: 1.07
      median: 1.03
    - when: [vendor=amd]
      below: 2.47
      above: 0.748
      median: 1.21
    - when: [tuning=vendor]
      below: 0.23
      above: 2.52
      median: 0.881
    - when: [experts]
      above: 2.61
      median: 1.69
    - when: [tp]
      above: 0.904
    - when: [queued]
      above: 1.14
    - when: [paced]
      below: 0.257
      above: 0.252
      median: 0.23
    - when: [speculation]
      median: 0.883
    kv_pool:
    - when: []
      below: 0.454
      above: 0.187
      median: 0.132
    - when: [tp]
      below: 1.53
      above: 4.56
      median: 3.58
