# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.028, attention: 1.044, experts: 0.9728, communication: 1.021, large_steps: 1.041,
          large_expert_steps: 1.05, kernel_latency: 1.092}
        step_us: 316.6
        sequence_us: 3.967
        admission_us: 503.9
        schedule_us: 2170.0
        schedule_sequence_us: 21.27
        expert_layer_us: 6.282
        pieced_layer_us: 5.789
        collective_us: 1.994
        launch_us: 36.94
        layer_launch_us: 601.9
        expert_launch_us: 276.1
        piecewise_us: 100.4
        piecewise_layer_us: 300.0
        draft_layer_us: 157.5
        prompt_stall_share: 0.1151
        request_ms: 7.626
        prompt_token_us: 2.143
        image_megapixel_ms: 55.0
        handover_ms: 26.06
    '0.8':
      timing:
        slowdowns: {linear: 1.024, attention: 1.05, experts: 0.9636, communication: 1.021, large_steps: 1.035, large_expert_steps: 1.045,
          kernel_latency: 1.032}
        step_us: 304.5
        sequence_us: 4.108
        admission_us: 508.4
        schedule_us: 2170.0
        schedule_sequence_us: 21.27
        expert_layer_us: 12.34
        pieced_layer_us: 5.806
        collective_us: 1.915
        launch_us: 34.36
        layer_launch_us: 601.9
        expert_launch_us: 265.0
        piecewise_us: 100.4
        piecewise_layer_us: 300.0
        draft_layer_us: 157.5
        prompt_stall_share: 0.1046
        request_ms: 7.738
        prompt_token_us: 2.234
        image_megapixel_ms: 55.0
        handover_ms: 32.5
    '0.14':
      timing:
        slowdowns: {linear: 1.017, attention: 1.016, experts: 0.932, communication: 1.025, large_steps: 1.035, large_expert_steps: 1.034,
          kernel_latency: 0.9427}
        step_us: 291.6
        sequence_us: 3.659
        admission_us: 515.4
        schedule_us: 2131.0
        schedule_sequence_us: 20.85
        expert_layer_us: 5.221
        pieced_layer_us: 4.815
        collective_us: 1.942
        launch_us: 33.76
        layer_launch_us: 582.8
        expert_launch_us: 287.8
        piecewise_us: 100.0
        piecewise_layer_us: 295.7
        draft_layer_us: 157.2
        prompt_stall_share: 0.1183
        request_ms: 7.401
        prompt_token_us: 2.175
        image_megapixel_ms: 55.0
        handover_ms: 27.89
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.015, attention: 1.041, experts: 0.9922, communication: 1.028, large_steps: 1.039,
          large_expert_steps: 1.067, kernel_latency: 0.9136}
        step_us: 298.8
        sequence_us: 4.342
        admission_us: 438.5
        schedule_us: 2341.0
        schedule_sequence_us: 31.27
        expert_layer_us: 10.6
        pieced_layer_us: 12.78
        collective_us: 2.069
        launch_us: 34.67
        layer_launch_us: 787.9
        expert_launch_us: 259.5
        piecewise_us: 102.1
        piecewise_layer_us: 310.9
        draft_layer_us: 175.0
        prompt_stall_share: 0.1736
        request_ms: 7.338
        prompt_token_us: 2.088
        image_megapixel_ms: 55.0
        handover_ms: 28.56
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.027, attention: 1.03, experts: 0.9752, communication: 1.033, large_steps: 1.039, large_expert_steps: 1.058,
          kernel_latency: 1.166}
        step_us: 304.6
        sequence_us: 3.776
        admission_us: 472.9
        schedule_us: 2267.0
        schedule_sequence_us: 20.28
        expert_layer_us: 4.264
        pieced_layer_us: 6.134
        collective_us: 2.239
        launch_us: 4.628
        layer_launch_us: 643.1
        expert_launch_us: 237.4
        piecewise_us: 100.5
        piecewise_layer_us: 301.5
        draft_layer_us: 157.5
        unsplit_context_ns: 3.401
        reread_kib_ns: 0.01618
        prompt_stall_share: 0.07232
        request_ms: 1.04
        prompt_token_us: 2.043
        image_megapixel_ms: 55.0
        handover_ms: 21.99
    '0.19':
      timing:
        slowdowns: {linear: 1.027, attention: 1.029, experts: 0.9981, communication: 1.032, large_steps: 1.043,
          large_expert_steps: 1.066, kernel_latency: 1.143}
        step_us: 303.1
        sequence_us: 3.782
        admission_us: 477.2
        schedule_us: 2251.0
        schedule_sequence_us: 18.11
        expert_layer_us: 4.477
        pieced_layer_us: 6.134
        collective_us: 2.149
        launch_us: 34.47
        layer_launch_us: 643.1
        expert_launch_us: 275.7
        piecewise_us: 100.5
        piecewise_layer_us: 301.5
        draft_layer_us: 157.5
        prompt_stall_share: 0.08742
        request_ms: 7.287
        prompt_token_us: 2.066
        image_megapixel_ms: 55.0
        handover_ms: 21.99
    '1.1':
      timing:
        slowdowns: {linear: 1.017, attention: 1.036, experts: 0.9932, communication: 1.025, large_steps: 1.051,
          large_expert_steps: 1.079, kernel_latency: 0.9736}
        step_us: 288.1
        sequence_us: 3.607
        admission_us: 485.0
        schedule_us: 2532.0
        schedule_sequence_us: 19.52
        expert_layer_us: 3.085
        pieced_layer_us: 6.009
        collective_us: 2.004
        launch_us: 39.8
        layer_launch_us: 747.9
        expert_launch_us: 403.3
        piecewise_us: 100.5
        piecewise_layer_us: 301.5
        draft_layer_us: 157.5
        prompt_stall_share: 0.08512
        request_ms: 7.287
        prompt_token_us: 2.058
        image_megapixel_ms: 55.0
        handover_ms: 18.32
factors:
- when: [architecture=ada]
  timing:
    slowdowns: {linear: 0.9829, experts: 0.994, communication: 0.9793, kernel_latency: 0.9098, large_steps: 0.9786,
      large_expert_steps: 0.993}
    expert_layer_us: 1.015
    pieced_layer_us: 0.9486
    collective_us: 0.9984
    unsplit_context_ns: 0.9395
    reread_kib_ns: 0.9414
    step_us: 0.9976
    sequence_us: 0.9915
    admission_us: 0.9927
    prompt_stall_share: 0.7427
    prompt_token_us: 0.9985
- when: [architecture=ampere]
  timing:
    slowdowns: {linear: 0.9838, experts: 1.006, communication: 1.026, kernel_latency: 1.086, large_steps: 0.9789,
      large_expert_steps: 1.008}
    expert_layer_us: 0.9961
    collective_us: 1.046
    unsplit_context_ns: 0.9496
    reread_kib_ns: 0.9967
    step_us: 1.01
    sequence_us: 0.9966
    launch_us: 0.9986
    expert_launch_us: 0.9744
    admission_us: 0.966
    prompt_stall_share: 0.9229
    request_ms: 1.004
- when: [architecture=blackwell]
  timing:
    slowdowns: {linear: 1.004, attention: 1.023, experts: 1.017, communication: 0.9894, kernel_latency: 0.8953,
      large_steps: 1.012, large_expert_steps: 1.039}
    expert_layer_us: 3.333
    pieced_layer_us: 0.5273
    collective_us: 0.9583
    step_us: 0.992
    sequence_us: 0.9812
    schedule_us: 1.036
    schedule_sequence_us: 0.9706
    draft_layer_us: 1.008
    launch_us: 1.029
    expert_launch_us: 1.139
    layer_launch_us: 1.089
    piecewise_us: 1.006
    piecewise_layer_us: 1.003
    admission_us: 1.005
    prompt_stall_share: 1.412
    request_ms: 1.002
    prompt_token_us: 1.007
    handover_ms: 0.9977
- when: [architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 0.9857, attention: 0.9817, experts: 0.9159, communication: 1.006, kernel_latency: 0.8078,
      large_steps: 1.015, large_expert_steps: 1.012}
    expert_layer_us: 0.5699
    pieced_layer_us: 0.8493
    collective_us: 1.003
    step_us: 0.9884
    admission_us: 1.001
    prompt_stall_share: 1.255
- when: [architecture=cdna3]
  timing:
    slowdowns: {linear: 1.006, attention: 1.014, experts: 1.058, communication: 0.9951, kernel_latency: 1.034, large_steps: 1.026,
      large_expert_steps: 1.02}
    expert_layer_us: 2.447
    pieced_layer_us: 5.909
    collective_us: 0.9773
    sequence_us: 1.009
    schedule_us: 1.001
    expert_launch_us: 1.007
    layer_launch_us: 1.006
    admission_us: 1.004
    prompt_stall_share: 1.534
    request_ms: 1.003
    prompt_token_us: 1.003
- when: [architecture=cdna4]
  timing:
    slowdowns: {linear: 0.9988, attention: 0.995, communication: 0.9948, kernel_latency: 1.007, large_steps: 0.97,
      large_expert_steps: 0.9681}
    expert_layer_us: 1.058
    pieced_layer_us: 0.8559
    collective_us: 0.9521
    sequence_us: 0.998
    schedule_us: 0.9965
    schedule_sequence_us: 0.9963
    launch_us: 0.996
    expert_launch_us: 1.006
    layer_launch_us: 0.9842
    admission_us: 1.004
    prompt_stall_share: 0.6642
    request_ms: 1.008
    prompt_token_us: 1.007
    handover_ms: 1.007
- when: [architecture=hopper]
  timing:
    slowdowns: {linear: 1.011, experts: 0.9612, communication: 1.016, kernel_latency: 1.281, large_steps: 1.003,
      large_expert_steps: 0.9782}
    expert_layer_us: 0.9282
    pieced_layer_us: 0.8916
    collective_us: 1.131
    unsplit_context_ns: 0.7684
    reread_kib_ns: 0.8659
    step_us: 1.011
    sequence_us: 1.015
    schedule_us: 1.017
    schedule_sequence_us: 1.075
    draft_layer_us: 1.02
    launch_us: 1.043
    expert_launch_us: 1.017
    layer_launch_us: 1.035
    piecewise_us: 0.9967
    admission_us: 1.012
    prompt_stall_share: 0.8934
    prompt_token_us: 1.004
    handover_ms: 1.089
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9951, experts: 0.9894, communication: 0.9976, kernel_latency: 0.9148, large_expert_steps: 0.9988}
    expert_layer_us: 0.6782
    pieced_layer_us: 1.001
    collective_us: 0.9845
    step_us: 0.9959
    expert_launch_us: 0.9628
    prompt_token_us: 0.9989
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9959, experts: 0.9912, communication: 0.998, kernel_latency: 0.929, large_expert_steps: 0.999}
    expert_layer_us: 0.7255
    pieced_layer_us: 1.001
    collective_us: 0.9872
    step_us: 0.9966
    expert_launch_us: 0.9691
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9978, attention: 0.9934, experts: 0.9956, communication: 0.9981, large_steps: 0.9931,
      large_expert_steps: 0.9971}
    expert_layer_us: 0.9912
    unsplit_context_ns: 0.7356
    reread_kib_ns: 0.8392
    step_us: 0.9952
    sequence_us: 0.9714
    admission_us: 0.9691
    prompt_stall_share: 0.7366
    request_ms: 0.9984
    prompt_token_us: 0.9863
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9957, kernel_latency: 1.001}
    sequence_us: 0.9865
    schedule_us: 0.9915
    schedule_sequence_us: 0.8721
    launch_us: 0.9816
    admission_us: 0.9865
    prompt_stall_share: 0.9379
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9925, attention: 0.9902, experts: 0.9741, communication: 0.9957, kernel_latency: 0.8998,
      large_steps: 0.9915, large_expert_steps: 0.9962}
    expert_layer_us: 0.6127
    pieced_layer_us: 0.9753
    collective_us: 0.9554
    step_us: 0.9429
    sequence_us: 0.9309
    schedule_us: 0.9015
    schedule_sequence_us: 0.9516
    launch_us: 0.9985
    expert_launch_us: 0.8646
    prompt_stall_share: 0.9686
    request_ms: 0.9981
    prompt_token_us: 0.9944
    handover_ms: 0.8017
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9951, attention: 0.983, experts: 0.9868, communication: 0.9979, large_steps: 0.9868, large_expert_steps: 0.9983}
    expert_layer_us: 0.678
    pieced_layer_us: 0.9795
    unsplit_context_ns: 0.7759
    reread_kib_ns: 0.8651
    step_us: 0.9605
    sequence_us: 0.9099
    schedule_us: 0.9114
    schedule_sequence_us: 0.8572
    launch_us: 0.9766
    expert_launch_us: 0.8867
    admission_us: 0.9691
    prompt_stall_share: 0.7149
    request_ms: 0.9972
    prompt_token_us: 0.9841
    handover_ms: 0.8331
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9931, attention: 0.991, experts: 0.9706, communication: 0.9926, kernel_latency: 0.9119,
      large_steps: 0.997, large_expert_steps: 0.9864}
    expert_layer_us: 0.7598
    pieced_layer_us: 0.7087
    collective_us: 0.975
    step_us: 0.9859
    sequence_us: 0.9229
    schedule_us: 0.9859
    schedule_sequence_us: 0.9745
    layer_launch_us: 0.9985
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing:
    slowdowns: {linear: 1.003, experts: 1.002, kernel_latency: 1.002, large_steps: 1.002, large_expert_steps: 1.002}
    collective_us: 0.9944
- when: [engine=vllm, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, large_steps: 1.001}
    pieced_layer_us: 0.7523
    collective_us: 0.9747
    sequence_us: 0.9899
    schedule_us: 0.9883
    schedule_sequence_us: 0.9789
- when: [tuning=vendor]
  timing:
    slowdowns: {linear: 0.996, attention: 0.9922, experts: 0.9687, communication: 0.992, kernel_latency: 0.9868,
      large_steps: 0.9979, large_expert_steps: 0.9936}
    expert_layer_us: 0.81
    unsplit_context_ns: 0.6081
    reread_kib_ns: 0.7528
    step_us: 0.9284
    sequence_us: 0.8778
    schedule_us: 0.8952
    expert_launch_us: 0.9585
    admission_us: 0.9981
    prompt_stall_share: 0.9928
- when: [vendor=amd]
  timing:
    slowdowns: {linear: 1.002, attention: 1.005, experts: 1.03, communication: 0.9948, kernel_latency: 1.021, large_steps: 0.9974,
      large_expert_steps: 0.9938}
    expert_layer_us: 1.624
    pieced_layer_us: 2.286
    collective_us: 0.9639
    step_us: 1.017
    sequence_us: 1.63
    schedule_us: 0.8432
    schedule_sequence_us: 0.7758
    launch_us: 0.7515
    expert_launch_us: 2.385
    layer_launch_us: 0.5106
    admission_us: 1.661
    prompt_stall_share: 1.01
    request_ms: 2.066
    prompt_token_us: 1.976
    handover_ms: 1.601
- when: [vendor=amd, tuning=stock]
  timing: {sequence_us: 2.079, schedule_us: 1.075, expert_launch_us: 1.631, layer_launch_us: 1.536, admission_us: 0.9989}
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {experts: 1.002, communication: 0.9965, large_expert_steps: 0.997}
    pieced_layer_us: 1.001
    collective_us: 0.9674
    sequence_us: 0.7843
    schedule_us: 0.7843
    schedule_sequence_us: 0.7752
    launch_us: 0.7845
    expert_launch_us: 1.003
    layer_launch_us: 0.3324
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9958, attention: 0.9958, communication: 0.9926, kernel_latency: 0.9881, large_steps: 0.9951}
    collective_us: 0.995
    step_us: 0.931
    sequence_us: 0.8454
    admission_us: 0.961
    prompt_stall_share: 0.926
    request_ms: 0.9776
    prompt_token_us: 0.9853
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9958, attention: 0.9958, communication: 0.9926, kernel_latency: 0.9881, large_steps: 0.9951}
    collective_us: 0.995
    step_us: 0.931
    sequence_us: 0.8454
    admission_us: 0.961
    prompt_stall_share: 0.926
    request_ms: 0.9776
    prompt_token_us: 0.9853
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.01, attention: 1.003, experts: 1.001, kernel_latency: 1.065, large_steps: 1.004}
    expert_layer_us: 1.005
    step_us: 1.191
    sequence_us: 1.174
    admission_us: 1.177
    prompt_stall_share: 1.115
    request_ms: 1.513
    prompt_token_us: 1.115
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.01, attention: 1.003, experts: 1.001, kernel_latency: 1.065, large_steps: 1.004}
    expert_layer_us: 1.005
    step_us: 1.191
    sequence_us: 1.174
    admission_us: 1.177
    prompt_stall_share: 1.115
    request_ms: 1.513
    prompt_token_us: 1.115
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.302
      above: 1.07
      median: 0.203
    - when: [engine=sglang]
      below: 1.85
      above: 1.04
      median: 1.52
    - when: [engine=trtllm]
      below: 1.08
      above: 0.605
      median: 0.615
    - when: [vendor=amd]
      below: 1.09
      above: 1.42
      median: 1.06
    - when: [vendor=huawei]
      below: 0.0829
      above: 2.09
      median: 2.66
    - when: [experts]
      below: 1.08
      above: 1.28
      median: 1.46
    - when: [tp]
      below: 1.4
      above: 0.832
    - when: [queued]
      below: 3.3
      median: 1.44
    - when: [paced]
      above: 0.781
      median: 0.741
    ttft_tail:
    - when: []
      below: 0.549
      above: 1.64
      median: 0.368
    - when: [engine=sglang]
      below: 1.24
      median: 1.18
    - when: [engine=trtllm]
      below: 0.36
      above: 0.787
      median: 0.107
    - when: [vendor=amd]
      below: 1.34
      above: 1.91
      median: 1.58
    - when: [vendor=huawei]
      below: 0.0494
      above: 1.91
      median: 2.74
    - when: [experts]
      below: 1.02
      median: 1.3
    - when: [tp]
      below: 1.37
    - when: [queued]
      below: 2.28
      median: 1.11
    - when: [paced]
      median: 0.649
    tpot:
    - when: []
      below: 0.234
      above: 0.276
      median: 0.0805
    - when: [engine=sglang]
      below: 1.04
      above: 1.65
      median: 1.28
    - when: [engine=trtllm]
      below: 1.08
      above: 0.912
      median: 1.21
    - when: [vendor=amd]
      below: 0.853
      above: 1.17
      median: 0.974
    - when: [vendor=huawei]
      below: 0.104
      above: 4.71
      median: 5.06
    - when: [tuning=vendor]
      below: 1.18
    - when: [experts]
      below: 1.29
      above: 1.11
      median: 1.83
    - when: [tp]
      median: 1.12
    - when: [two_pools]
      below: 1.08
    - when: [queued]
      below: 1.24
      median: 1.05
    - when: [paced]
      median: 0.836
    tpot_tail:
    - when: []
      below: 0.208
      above: 0.716
      median: 0.122
    - when: [engine=sglang]
      below: 1.39
      above: 0.96
      median: 1.3
    - when: [engine=trtllm]
      below: 1.41
      above: 0.414
      median: 1.44
    - when: [vendor=amd]
      below: 0.172
      above: 1.28
      median: 0.758
    - when: [vendor=huawei]
      below: 0.103
      above: 2.05
      median: 3.98
    - when: [tuning=vendor]
      below: 1.66
      above: 0.595
    - when: [experts]
      median: 1.35
    - when: [tp]
      median: 1.5
    - when: [queued]
      below: 1.25
      median: 1.02
    e2e:
    - when: []
      below: 0.391
      above: 0.857
      median: 0.0919
    - when: [engine=sglang]
      below: 2.81
      above: 1.54
      median: 1.41
    - when: [engine=trtllm]
      below: 2.5
      above: 0.386
      median: 0.849
    - when: [vendor=amd]
      below: 0.479
      above: 1.09
      median: 0.731
    - when: [experts]
      median: 1.65
    - when: [tp]
      below: 1.17
      median: 1.25
    - when: [two_pools]
      median: 1.07
    - when: [queued]
      below: 2.88
    - when: [paced]
      median: 0.484
    throughput:
    - when: []
      below: 0.39
      above: 0.138
      median: 0.0844
    - when: [engine=sglang]
      below: 1.6
      above: 1.28
      median: 1.57
    - when: [engine=trtllm]
      below: 0.839
      above: 1.26
      median: 0.911
    - when: [vendor=amd]
      below: 1.46
      above: 0.667
      median: 0.837
    - when: [tuning=vendor]
      below: 0.737
      above: 1.31
      median: 1.04
    - when: [experts]
      above: 2.21
      median: 1.73
    - when: [tp]
      below: 0.842
      above: 1.08
    - when: [two_pools]
      median: 1.09
    - when: [queued]
      median: 1.11
    kv_pool:
    - when: []
      below: 0.696
      above: 0.188
      median: 0.14
    - when: [tp]
      above: 2.34
      median: 1.42
  correlations: {device: 0.87, family: 0.48, model: 0.52, weights: 0.92, layout: 0.83}
