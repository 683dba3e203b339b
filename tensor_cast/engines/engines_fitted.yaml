# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.051, attention: 1.034, experts: 0.9696, communication: 1.027, large_steps: 1.096,
          kernel_latency: 1.098}
        step_us: 344.7
        sequence_us: 4.353
        admission_us: 563.7
        expert_layer_us: 5.427
        collective_us: 2.252
        launch_us: 48.11
        layer_launch_us: 760.0
        draft_layer_us: 162.7
        request_ms: 8.305
        prompt_token_us: 2.239
        handover_ms: 20.6
    '0.8':
      timing:
        slowdowns: {linear: 1.047, attention: 1.029, experts: 0.9593, communication: 1.036, large_steps: 1.096,
          kernel_latency: 1.04}
        step_us: 334.9
        sequence_us: 4.152
        admission_us: 570.9
        expert_layer_us: 5.516
        collective_us: 2.231
        launch_us: 41.94
        layer_launch_us: 760.0
        draft_layer_us: 162.7
        request_ms: 8.17
        prompt_token_us: 2.285
        handover_ms: 20.6
    '0.14':
      timing:
        slowdowns: {linear: 1.047, attention: 1.0, experts: 0.9256, communication: 1.073, large_steps: 1.14, kernel_latency: 0.9023}
        step_us: 315.6
        sequence_us: 4.353
        admission_us: 585.9
        expert_layer_us: 4.1
        collective_us: 2.27
        launch_us: 42.53
        layer_launch_us: 700.7
        draft_layer_us: 168.6
        request_ms: 8.257
        prompt_token_us: 2.328
        handover_ms: 20.6
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.042, attention: 1.064, experts: 0.9852, communication: 1.057, large_steps: 1.132,
          kernel_latency: 0.951}
        step_us: 328.1
        sequence_us: 5.303
        admission_us: 563.1
        expert_layer_us: 30.0
        collective_us: 2.293
        launch_us: 53.19
        layer_launch_us: 1797.0
        draft_layer_us: 177.0
        request_ms: 7.98
        prompt_token_us: 2.234
        handover_ms: 21.68
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.046, attention: 1.018, experts: 0.9631, communication: 1.041, large_steps: 1.043,
          kernel_latency: 1.175}
        step_us: 345.1
        sequence_us: 4.095
        admission_us: 514.8
        expert_layer_us: 4.981
        collective_us: 2.679
        launch_us: 5.434
        layer_launch_us: 831.8
        draft_layer_us: 160.7
        unsplit_context_ns: 3.607
        reread_kib_ns: 0.01649
        request_ms: 1.105
        prompt_token_us: 2.127
        handover_ms: 20.66
    '0.19':
      timing:
        slowdowns: {linear: 1.051, attention: 1.018, experts: 0.9803, communication: 1.049, large_steps: 1.064,
          kernel_latency: 1.133}
        step_us: 336.9
        sequence_us: 4.024
        admission_us: 517.8
        expert_layer_us: 5.206
        collective_us: 2.466
        launch_us: 40.75
        layer_launch_us: 831.8
        draft_layer_us: 160.7
        request_ms: 7.732
        prompt_token_us: 2.15
        handover_ms: 20.66
    '1.1':
      timing:
        slowdowns: {linear: 1.031, attention: 1.032, experts: 0.9872, communication: 1.034, large_steps: 1.069,
          kernel_latency: 0.9738}
        step_us: 317.4
        sequence_us: 4.305
        admission_us: 531.9
        expert_layer_us: 4.87
        collective_us: 2.23
        launch_us: 43.81
        layer_launch_us: 984.8
        draft_layer_us: 160.7
        request_ms: 7.871
        prompt_token_us: 2.171
        handover_ms: 20.83
factors:
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9958, attention: 1.016, experts: 0.9728, communication: 0.9983, large_steps: 1.015, kernel_latency: 0.8813}
    step_us: 0.9914
    sequence_us: 1.171
    admission_us: 1.022
    expert_layer_us: 0.6394
    collective_us: 0.9792
    launch_us: 0.9854
    layer_launch_us: 1.022
    request_ms: 1.004
    prompt_token_us: 1.009
    handover_ms: 1.047
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9965, attention: 1.013, experts: 0.9775, communication: 0.9986, large_steps: 1.013, kernel_latency: 0.9008}
    step_us: 0.9929
    sequence_us: 1.14
    admission_us: 1.018
    expert_layer_us: 0.691
    collective_us: 0.9828
    launch_us: 0.9879
    layer_launch_us: 1.019
    request_ms: 1.003
    prompt_token_us: 1.007
    handover_ms: 1.038
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9918, attention: 0.9831, experts: 0.9949, communication: 0.9915, large_steps: 0.9667,
      kernel_latency: 1.067}
    step_us: 1.022
    sequence_us: 0.9454
    admission_us: 0.9529
    expert_layer_us: 0.9914
    collective_us: 1.128
    unsplit_context_ns: 0.7308
    reread_kib_ns: 0.838
    request_ms: 0.9987
    prompt_token_us: 0.9865
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {linear: 1.011, attention: 0.9899, experts: 1.003, communication: 1.009, large_steps: 0.9944, kernel_latency: 1.089}
    step_us: 1.035
    sequence_us: 0.9472
    admission_us: 0.9774
    expert_layer_us: 0.9889
    collective_us: 1.064
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9899, attention: 1.009, experts: 1.012, communication: 0.9912, large_steps: 1.01, kernel_latency: 0.8985}
    step_us: 0.9571
    sequence_us: 1.027
    admission_us: 1.011
    expert_layer_us: 0.9122
    collective_us: 0.9427
    launch_us: 1.059
    layer_launch_us: 1.227
    request_ms: 1.016
    prompt_token_us: 1.011
    handover_ms: 1.01
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9935, attention: 0.9851, experts: 1.008, communication: 0.9932, large_steps: 0.976, kernel_latency: 1.036}
    step_us: 1.01
    sequence_us: 0.9333
    admission_us: 0.9519
    expert_layer_us: 0.9118
    collective_us: 1.108
    launch_us: 1.048
    layer_launch_us: 1.184
    unsplit_context_ns: 0.7717
    reread_kib_ns: 0.8641
    request_ms: 1.012
    prompt_token_us: 0.9978
    handover_ms: 1.008
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9964, attention: 1.004, experts: 1.024, communication: 1.001, large_steps: 1.022, kernel_latency: 0.9794}
    step_us: 0.998
    sequence_us: 1.002
    admission_us: 1.027
    expert_layer_us: 1.1
    collective_us: 0.9887
    launch_us: 1.017
    layer_launch_us: 0.9064
    request_ms: 1.035
    prompt_token_us: 1.066
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing:
    slowdowns: {linear: 1.01, attention: 1.003, communication: 1.009, kernel_latency: 1.053}
    step_us: 1.019
    sequence_us: 1.005
    collective_us: 1.031
    request_ms: 0.9977
    prompt_token_us: 0.9984
- when: [engine=vllm, tuning=vendor]
  timing:
    slowdowns: {linear: 1.006, attention: 1.005, experts: 1.02, communication: 1.008, large_steps: 1.018, kernel_latency: 1.026}
    step_us: 1.014
    sequence_us: 1.006
    admission_us: 1.022
    expert_layer_us: 1.082
    collective_us: 1.016
    launch_us: 1.014
    layer_launch_us: 0.922
    request_ms: 1.027
    prompt_token_us: 1.053
- when: [tuning=vendor]
  timing:
    slowdowns: {linear: 0.9914, attention: 1.007, experts: 1.009, large_steps: 1.012, kernel_latency: 0.9195}
    step_us: 1.034
    sequence_us: 1.142
    admission_us: 0.9821
    expert_layer_us: 0.4716
    collective_us: 1.218
    launch_us: 1.101
    layer_launch_us: 1.232
    unsplit_context_ns: 0.6017
    reread_kib_ns: 0.7511
    request_ms: 1.086
    prompt_token_us: 1.117
    handover_ms: 1.094
- when: [vendor=amd]
  timing:
    slowdowns: {linear: 0.996, attention: 1.018, experts: 1.075, communication: 0.9792, large_steps: 1.061, kernel_latency: 0.914}
    step_us: 0.9627
    sequence_us: 0.9693
    admission_us: 1.028
    expert_layer_us: 2.023
    collective_us: 0.9556
    launch_us: 1.2
    layer_launch_us: 1.758
    request_ms: 1.059
    prompt_token_us: 1.052
    handover_ms: 0.8958
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {linear: 1.003, attention: 1.02, experts: 1.04, communication: 1.01, large_steps: 1.025, kernel_latency: 1.056}
    step_us: 0.9924
    sequence_us: 1.004
    admission_us: 1.024
    expert_layer_us: 3.973
    collective_us: 0.9964
    launch_us: 1.198
    layer_launch_us: 1.73
    request_ms: 1.041
    prompt_token_us: 1.022
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9934, attention: 0.9978, experts: 1.033, communication: 0.9697, large_steps: 1.035, kernel_latency: 0.8651}
    step_us: 0.9701
    sequence_us: 0.9659
    admission_us: 1.004
    expert_layer_us: 0.5092
    collective_us: 0.959
    launch_us: 1.002
    layer_launch_us: 1.016
    request_ms: 1.017
    prompt_token_us: 1.03
    handover_ms: 0.8958
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9739, attention: 0.9783, communication: 0.9741, large_steps: 0.941, kernel_latency: 0.9008}
    step_us: 0.9604
    sequence_us: 0.898
    admission_us: 0.9749
    collective_us: 0.9324
    request_ms: 0.9828
    prompt_token_us: 0.9884
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9739, attention: 0.9783, communication: 0.9741, large_steps: 0.941, kernel_latency: 0.9008}
    step_us: 0.9604
    sequence_us: 0.898
    admission_us: 0.9749
    collective_us: 0.9324
    request_ms: 0.9828
    prompt_token_us: 0.9884
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.016, experts: 1.016, communication: 1.02, large_steps: 1.036, kernel_latency: 1.128}
    step_us: 1.022
    sequence_us: 1.058
    admission_us: 1.097
    expert_layer_us: 1.068
    collective_us: 1.017
    request_ms: 1.369
    prompt_token_us: 1.066
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.016, experts: 1.016, communication: 1.02, large_steps: 1.036, kernel_latency: 1.128}
    step_us: 1.022
    sequence_us: 1.058
    admission_us: 1.097
    expert_layer_us: 1.068
    collective_us: 1.017
    request_ms: 1.369
    prompt_token_us: 1.066
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools]
  spreads:
    ttft:
    - when: []
      below: 0.184
      above: 0.962
      median: 0.233
    - when: [engine=sglang]
      below: 1.65
      above: 0.671
      median: 1.5
    - when: [engine=trtllm]
      below: 1.12
      above: 0.541
      median: 0.805
    - when: [vendor=amd]
      below: 1.16
      above: 1.46
      median: 1.27
    - when: [vendor=huawei]
      below: 0.509
      above: 2.69
      median: 2.07
    - when: [tuning=vendor]
      below: 1.19
      median: 0.634
    - when: [experts]
      below: 0.85
      above: 1.82
      median: 1.84
    - when: [tp]
      median: 1.08
    - when: [queued]
      below: 6.77
      median: 1.32
    - when: [paced]
      above: 0.784
      median: 0.602
    ttft_tail:
    - when: []
      below: 0.311
      above: 1.17
      median: 0.431
    - when: [engine=sglang]
      below: 1.36
      above: 0.874
      median: 1.06
    - when: [vendor=huawei]
      below: 0.144
      above: 2.31
      median: 1.9
    - when: [experts]
      above: 1.5
      median: 1.7
    - when: [tp]
      below: 1.62
      above: 1.38
      median: 1.08
    - when: [queued]
      below: 3.18
    - when: [paced]
      below: 0.447
      median: 0.816
    tpot:
    - when: []
      below: 0.189
      above: 0.215
      median: 0.081
    - when: [engine=sglang]
      below: 0.987
      above: 1.51
      median: 1.2
    - when: [engine=trtllm]
      below: 0.846
      above: 1.19
      median: 1.09
    - when: [vendor=amd]
      below: 1.09
      above: 2.23
      median: 1.67
    - when: [vendor=huawei]
      below: 1.52
      above: 4.35
      median: 5.18
    - when: [tuning=vendor]
      below: 1.54
      above: 0.761
      median: 0.876
    - when: [experts]
      below: 1.48
      median: 1.85
    - when: [tp]
      above: 1.42
      median: 1.8
    - when: [queued]
      below: 1.31
    - when: [paced]
      median: 0.687
    - when: [speculation]
      below: 0.643
    tpot_tail:
    - when: []
      below: 0.263
      above: 0.387
      median: 0.127
    - when: [engine=sglang]
      below: 0.832
      above: 1.17
      median: 1.11
    - when: [vendor=huawei]
      below: 0.96
      above: 1.56
      median: 3.09
    - when: [experts]
      above: 1.1
      median: 1.59
    - when: [tp]
      below: 0.771
      above: 2.3
      median: 2.8
    - when: [queued]
      median: 0.785
    - when: [paced]
      above: 1.13
      median: 0.819
    - when: [speculation]
      below: 0.119
    e2e:
    - when: []
      below: 0.0827
      above: 0.29
      median: 0.0752
    - when: [engine=sglang]
      below: 1.33
      above: 1.96
      median: 1.6
    - when: [engine=trtllm]
      below: 0.953
      above: 0.8
      median: 0.959
    - when: [vendor=amd]
      below: 0.885
      above: 1.86
      median: 1.38
    - when: [tuning=vendor]
      below: 1.65
      above: 0.385
      median: 0.539
    - when: [experts]
      below: 2.63
      median: 3.01
    - when: [tp]
      median: 1.3
    - when: [queued]
      below: 2.27
      above: 0.923
    - when: [paced]
      median: 0.652
    throughput:
    - when: []
      below: 0.326
      above: 0.0767
      median: 0.0798
    - when: [engine=sglang]
      below: 1.4
      above: 1.33
      median: 2.36
    - when: [engine=trtllm]
      below: 2.34
      above: 0.931
      median: 1.19
    - when: [vendor=amd]
      below: 2.33
      above: 0.678
      median: 1.3
    - when: [tuning=vendor]
      below: 0.216
      above: 3.5
      median: 0.838
    - when: [experts]
      above: 2.61
      median: 1.8
    - when: [tp]
      above: 0.739
    - when: [queued]
      above: 1.16
      median: 0.957
    - when: [paced]
      below: 0.253
      above: 0.261
      median: 0.251
    - when: [speculation]
      median: 0.985
    kv_pool:
    - when: []
      below: 0.454
      above: 0.187
      median: 0.132
    - when: [tp]
      below: 1.53
      above: 4.56
      median: 3.58
