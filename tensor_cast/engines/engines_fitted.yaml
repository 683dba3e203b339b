# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.025, attention: 1.023, experts: 0.8968, communication: 1.007, large_steps: 1.04, large_expert_steps: 1.051,
          single_token: 1.0, kernel_latency: 1.014, host_link: 1.0, host_memory: 1.0}
        step_us: 1079.0
        sequence_us: 43.03
        admission_us: 514.6
        schedule_us: 2070.0
        schedule_sequence_us: 20.36
        expert_layer_us: 7.02
        pieced_layer_us: 6.384
        collective_us: 2.011
        launch_us: 34.33
        layer_launch_us: 574.7
        expert_launch_us: 276.4
        piecewise_us: 103.1
        piecewise_layer_us: 301.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.3
        prompt_stall_share: 0.1735
        request_ms: 7.305
        prompt_token_us: 2.085
        image_megapixel_ms: 55.0
        handover_ms: 25.35
    '0.8':
      timing:
        slowdowns: {linear: 1.028, attention: 1.031, experts: 0.8977, communication: 1.004, large_steps: 1.036,
          large_expert_steps: 1.048, single_token: 1.0, kernel_latency: 1.05, host_link: 1.0, host_memory: 1.0}
        step_us: 316.2
        sequence_us: 4.328
        admission_us: 516.2
        schedule_us: 2070.0
        schedule_sequence_us: 20.36
        expert_layer_us: 12.39
        pieced_layer_us: 6.39
        collective_us: 1.998
        launch_us: 33.14
        layer_launch_us: 574.7
        expert_launch_us: 268.0
        piecewise_us: 103.1
        piecewise_layer_us: 301.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.3
        prompt_stall_share: 0.1656
        request_ms: 7.399
        prompt_token_us: 2.135
        image_megapixel_ms: 55.0
        handover_ms: 30.57
    '0.14':
      timing:
        slowdowns: {linear: 1.018, attention: 1.001, experts: 0.8834, communication: 1.003, large_steps: 1.036,
          large_expert_steps: 1.04, single_token: 1.0, kernel_latency: 0.9425, host_link: 1.0, host_memory: 1.0}
        step_us: 303.5
        sequence_us: 3.997
        admission_us: 519.2
        schedule_us: 2080.0
        schedule_sequence_us: 20.48
        expert_layer_us: 6.147
        pieced_layer_us: 5.768
        collective_us: 1.987
        launch_us: 33.0
        layer_launch_us: 566.2
        expert_launch_us: 295.0
        piecewise_us: 105.6
        piecewise_layer_us: 301.5
        piecewise_decode_us: 503.0
        draft_layer_us: 157.8
        prompt_stall_share: 0.1682
        request_ms: 7.13
        prompt_token_us: 2.102
        image_megapixel_ms: 55.0
        handover_ms: 26.59
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.017, attention: 1.025, experts: 0.9036, communication: 1.02, large_steps: 1.043, large_expert_steps: 1.066,
          single_token: 1.0, kernel_latency: 0.9492, host_link: 1.0, host_memory: 1.0}
        step_us: 304.5
        sequence_us: 4.426
        admission_us: 513.1
        schedule_us: 2124.0
        schedule_sequence_us: 24.05
        expert_layer_us: 13.21
        pieced_layer_us: 15.01
        collective_us: 2.042
        launch_us: 33.27
        layer_launch_us: 673.5
        expert_launch_us: 244.3
        piecewise_us: 102.6
        piecewise_layer_us: 304.8
        draft_layer_us: 159.6
        prompt_stall_share: 0.3081
        request_ms: 7.126
        prompt_token_us: 2.04
        image_megapixel_ms: 55.0
        handover_ms: 25.96
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.037, attention: 1.001, experts: 0.8995, communication: 1.023, large_steps: 1.025,
          large_expert_steps: 1.06, single_token: 1.0, kernel_latency: 1.102, host_link: 1.0, host_memory: 1.0}
        step_us: 310.9
        sequence_us: 4.115
        admission_us: 494.0
        schedule_us: 2087.0
        schedule_sequence_us: 19.44
        expert_layer_us: 5.059
        pieced_layer_us: 6.542
        collective_us: 2.106
        launch_us: 4.428
        layer_launch_us: 610.9
        expert_launch_us: 246.1
        piecewise_us: 102.0
        piecewise_layer_us: 301.5
        draft_layer_us: 154.2
        unsplit_context_ns: 3.665
        reread_kib_ns: 0.01835
        prompt_stall_share: 0.1288
        request_ms: 1.015
        prompt_token_us: 2.013
        image_megapixel_ms: 55.0
        handover_ms: 21.6
    '0.19':
      timing:
        slowdowns: {linear: 1.034, attention: 1.016, experts: 0.9117, communication: 1.025, large_steps: 1.044,
          large_expert_steps: 1.065, single_token: 1.0, kernel_latency: 1.092, host_link: 1.0, host_memory: 1.0}
        step_us: 309.7
        sequence_us: 4.069
        admission_us: 498.4
        schedule_us: 2078.0
        schedule_sequence_us: 18.28
        expert_layer_us: 5.651
        pieced_layer_us: 6.542
        collective_us: 2.083
        launch_us: 32.94
        layer_launch_us: 610.9
        expert_launch_us: 284.9
        piecewise_us: 102.0
        piecewise_layer_us: 301.5
        draft_layer_us: 154.2
        prompt_stall_share: 0.1463
        request_ms: 7.119
        prompt_token_us: 2.028
        image_megapixel_ms: 55.0
        handover_ms: 21.6
    '1.1':
      timing:
        slowdowns: {linear: 1.026, attention: 1.02, experts: 0.9036, communication: 1.015, large_steps: 1.05, large_expert_steps: 1.078,
          single_token: 1.0, kernel_latency: 0.9701, host_link: 1.0, host_memory: 1.0}
        step_us: 298.4
        sequence_us: 3.939
        admission_us: 502.7
        schedule_us: 2141.0
        schedule_sequence_us: 18.73
        expert_layer_us: 3.916
        pieced_layer_us: 6.251
        collective_us: 1.995
        launch_us: 36.54
        layer_launch_us: 690.3
        expert_launch_us: 425.1
        piecewise_us: 102.0
        piecewise_layer_us: 301.5
        draft_layer_us: 154.2
        prompt_stall_share: 0.1465
        request_ms: 7.119
        prompt_token_us: 2.018
        image_megapixel_ms: 55.0
        handover_ms: 19.0
factors:
- when: [architecture=ada]
  timing:
    slowdowns: {linear: 0.9872, attention: 0.9897, experts: 0.9984, communication: 0.9788, kernel_latency: 0.9669,
      large_steps: 0.9732, large_expert_steps: 0.9956}
    expert_layer_us: 1.009
    pieced_layer_us: 0.9794
    unsplit_context_ns: 0.9726
    reread_kib_ns: 0.9878
    sequence_us: 0.9962
    admission_us: 0.9941
    prompt_stall_share: 0.8462
    prompt_token_us: 0.9988
- when: [architecture=ampere]
  timing:
    slowdowns: {linear: 0.9948, attention: 0.9932, communication: 1.013, kernel_latency: 1.035, large_steps: 0.9841,
      large_expert_steps: 1.004}
    expert_layer_us: 0.9959
    collective_us: 1.021
    unsplit_context_ns: 0.9934
    reread_kib_ns: 1.024
    step_us: 1.014
    sequence_us: 1.013
    launch_us: 1.002
    expert_launch_us: 0.9639
    admission_us: 0.9989
    prompt_stall_share: 1.1
    request_ms: 1.002
- when: [architecture=blackwell]
  timing:
    slowdowns: {linear: 0.9976, attention: 1.014, experts: 1.013, communication: 0.9917, kernel_latency: 0.9259,
      large_steps: 1.016, large_expert_steps: 1.028}
    expert_layer_us: 2.278
    pieced_layer_us: 0.7094
    collective_us: 0.975
    step_us: 0.9917
    sequence_us: 0.9843
    schedule_us: 1.005
    schedule_sequence_us: 0.9647
    draft_layer_us: 1.003
    launch_us: 1.023
    expert_launch_us: 1.178
    layer_launch_us: 1.078
    piecewise_layer_us: 1.003
    admission_us: 1.003
    prompt_stall_share: 1.331
    prompt_token_us: 1.003
    handover_ms: 0.993
- when: [architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 0.9919, attention: 0.9717, experts: 0.9576, communication: 1.002, kernel_latency: 0.8817,
      large_steps: 1.005, large_expert_steps: 1.003}
    expert_layer_us: 0.6625
    pieced_layer_us: 0.833
    collective_us: 1.001
    step_us: 0.9921
    prompt_stall_share: 1.227
- when: [architecture=cdna3]
  timing:
    slowdowns: {linear: 1.004, attention: 1.009, experts: 1.028, communication: 1.002, kernel_latency: 1.041, large_steps: 1.024,
      large_expert_steps: 1.02}
    expert_layer_us: 2.311
    pieced_layer_us: 5.233
    collective_us: 0.9964
    step_us: 1.001
    sequence_us: 1.014
    expert_launch_us: 1.009
    layer_launch_us: 1.002
    admission_us: 1.002
    prompt_stall_share: 1.931
    request_ms: 1.001
    prompt_token_us: 1.002
- when: [architecture=cdna4]
  timing:
    slowdowns: {attention: 0.9977, experts: 0.9982, communication: 0.9755, kernel_latency: 0.9914, large_steps: 0.9791,
      large_expert_steps: 0.9798}
    expert_layer_us: 1.04
    pieced_layer_us: 0.6987
    collective_us: 0.9839
    sequence_us: 0.9953
    schedule_us: 0.9966
    schedule_sequence_us: 0.996
    launch_us: 0.9955
    expert_launch_us: 1.007
    layer_launch_us: 0.9853
    admission_us: 1.002
    prompt_stall_share: 0.6848
    request_ms: 1.008
    prompt_token_us: 1.007
    handover_ms: 1.006
- when: [architecture=hopper]
  timing:
    slowdowns: {linear: 1.017, attention: 1.004, experts: 1.006, communication: 1.017, kernel_latency: 1.203, large_steps: 1.004,
      large_expert_steps: 0.9864}
    expert_layer_us: 1.34
    pieced_layer_us: 0.9728
    collective_us: 1.058
    unsplit_context_ns: 0.7993
    reread_kib_ns: 0.9199
    step_us: 1.015
    sequence_us: 1.019
    schedule_us: 1.009
    schedule_sequence_us: 1.043
    draft_layer_us: 1.014
    launch_us: 1.032
    expert_launch_us: 1.012
    layer_launch_us: 1.032
    piecewise_us: 0.9973
    admission_us: 1.006
    prompt_stall_share: 0.8875
    request_ms: 0.9988
    handover_ms: 1.092
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9974, experts: 0.9943, communication: 0.9972, kernel_latency: 0.9566, large_expert_steps: 0.9982}
    expert_layer_us: 0.7862
    collective_us: 0.9914
    step_us: 0.9954
    expert_launch_us: 0.9574
    prompt_token_us: 0.9977
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9974, experts: 0.9943, communication: 0.9972, kernel_latency: 0.9566, large_expert_steps: 0.9982}
    expert_layer_us: 0.7862
    collective_us: 0.9914
    step_us: 0.9954
    expert_launch_us: 0.9574
    prompt_token_us: 0.9977
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9831, kernel_latency: 1.002, large_steps: 0.9829, large_expert_steps: 0.998}
    expert_layer_us: 0.9964
    unsplit_context_ns: 0.8358
    reread_kib_ns: 0.9424
    admission_us: 0.9796
    prompt_stall_share: 0.8537
    request_ms: 0.9983
    prompt_token_us: 0.9921
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, experts: 1.002, kernel_latency: 1.003}
    sequence_us: 0.9979
    schedule_us: 0.9958
    schedule_sequence_us: 0.9402
    launch_us: 0.9843
    admission_us: 0.9936
    prompt_stall_share: 0.9804
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9954, attention: 0.9987, experts: 0.9914, communication: 0.9951, kernel_latency: 0.9348,
      large_steps: 0.9976}
    expert_layer_us: 0.7485
    pieced_layer_us: 0.9556
    collective_us: 0.9761
    step_us: 0.9708
    sequence_us: 0.9658
    schedule_us: 0.9868
    schedule_sequence_us: 0.9626
    launch_us: 0.995
    expert_launch_us: 0.9041
    prompt_stall_share: 0.9809
    request_ms: 0.9977
    prompt_token_us: 0.9949
    handover_ms: 0.8799
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9812, kernel_latency: 1.001, large_steps: 0.9833}
    expert_layer_us: 0.8218
    pieced_layer_us: 0.9556
    unsplit_context_ns: 0.8358
    reread_kib_ns: 0.9424
    step_us: 0.9847
    sequence_us: 0.9665
    schedule_us: 0.9826
    schedule_sequence_us: 0.9051
    launch_us: 0.9792
    expert_launch_us: 0.9041
    admission_us: 0.9757
    prompt_stall_share: 0.8222
    request_ms: 0.996
    prompt_token_us: 0.987
    handover_ms: 0.8799
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.997, attention: 0.9956, experts: 0.9887, communication: 0.9868, kernel_latency: 0.951,
      large_steps: 0.9965, large_expert_steps: 0.9912}
    expert_layer_us: 0.8087
    pieced_layer_us: 0.8443
    collective_us: 0.987
    step_us: 0.988
    sequence_us: 0.959
    schedule_us: 0.9917
    schedule_sequence_us: 0.9869
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing:
    slowdowns: {linear: 1.002, attention: 1.001, experts: 1.002, communication: 0.999, kernel_latency: 1.003, large_steps: 1.002,
      large_expert_steps: 1.002}
- when: [engine=vllm, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, communication: 0.9858, large_steps: 1.001, large_expert_steps: 0.9977}
    pieced_layer_us: 0.8443
    collective_us: 0.9913
    sequence_us: 0.9954
    schedule_us: 0.9917
    schedule_sequence_us: 0.9869
- when: [tuning=vendor]
  timing:
    slowdowns: {attention: 0.9727, experts: 0.9936, communication: 0.9702, kernel_latency: 0.9755, large_steps: 0.9801,
      large_expert_steps: 0.9947}
    expert_layer_us: 0.858
    collective_us: 0.9912
    unsplit_context_ns: 0.7269
    reread_kib_ns: 0.8998
    step_us: 0.9724
    sequence_us: 0.9682
    expert_launch_us: 0.9138
- when: [vendor=amd]
  timing:
    slowdowns: {linear: 1.002, attention: 1.004, experts: 1.015, communication: 0.9872, kernel_latency: 1.018, large_steps: 1.002}
    expert_layer_us: 1.635
    pieced_layer_us: 2.079
    collective_us: 0.9889
    step_us: 1.09
    sequence_us: 1.7
    schedule_us: 0.8565
    schedule_sequence_us: 0.798
    launch_us: 0.7759
    expert_launch_us: 2.345
    layer_launch_us: 0.5148
    admission_us: 1.275
    prompt_stall_share: 1.171
    request_ms: 1.664
    prompt_token_us: 1.68
    handover_ms: 1.386
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {attention: 1.001, experts: 1.005, communication: 1.001, kernel_latency: 1.002, large_steps: 1.005,
      large_expert_steps: 1.004}
    pieced_layer_us: 1.009
    sequence_us: 1.855
    schedule_us: 1.036
    launch_us: 1.002
    expert_launch_us: 1.333
    layer_launch_us: 1.165
    prompt_stall_share: 1.06
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {experts: 1.002, communication: 0.9862, large_steps: 0.9965, large_expert_steps: 0.9952}
    collective_us: 0.9892
    sequence_us: 0.9187
    schedule_us: 0.8271
    schedule_sequence_us: 0.7977
    launch_us: 0.7774
    layer_launch_us: 0.4278
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9982
    step_us: 0.9714
    sequence_us: 0.9237
    admission_us: 0.9755
    prompt_stall_share: 0.9327
    request_ms: 0.9871
    prompt_token_us: 0.9915
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9982
    step_us: 0.9714
    sequence_us: 0.9237
    admission_us: 0.9755
    prompt_stall_share: 0.9327
    request_ms: 0.9871
    prompt_token_us: 0.9915
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.007, large_steps: 1.001}
    step_us: 1.02
    sequence_us: 1.028
    schedule_us: 1.646
    schedule_sequence_us: 1.623
    piecewise_decode_us: 1.075
    launch_us: 1.008
    expert_launch_us: 1.028
    piecewise_us: 2.445
    admission_us: 1.019
    prompt_stall_share: 1.061
    request_ms: 1.045
    prompt_token_us: 1.048
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.007, large_steps: 1.001}
    step_us: 1.02
    sequence_us: 1.028
    schedule_us: 1.646
    schedule_sequence_us: 1.623
    piecewise_decode_us: 1.075
    launch_us: 1.008
    expert_launch_us: 1.028
    piecewise_us: 2.445
    admission_us: 1.019
    prompt_stall_share: 1.061
    request_ms: 1.045
    prompt_token_us: 1.048
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.68
      above: 0.541
      median: 0.162
    - when: [two_pools]
      below: 1.03
      above: 0.7
      median: 1.47
    - when: [experts]
      below: 2.94
      above: 2.3
      median: 1.88
    - when: [tp]
      below: 1.04
      above: 0.855
    - when: [queued]
      below: 1.39
      median: 1.36
    - when: [paced]
      below: 0.605
      median: 0.891
    ttft_tail:
    - when: []
      below: 0.52
      above: 1.09
      median: 0.4
    - when: [two_pools]
      below: 0.919
      above: 0.563
      median: 0.849
    - when: [experts]
      below: 1.79
      above: 1.78
      median: 1.47
    - when: [vendor=huawei]
      median: 1.09
    - when: [tp]
      below: 1.48
    - when: [queued]
      below: 1.57
    - when: [paced]
      below: 0.513
      median: 0.682
    tpot:
    - when: []
      below: 0.285
      above: 0.261
      median: 0.069
    - when: [two_pools]
      below: 1.08
      above: 1.54
      median: 1.07
    - when: [experts]
      below: 0.924
      above: 1.44
      median: 1.79
    - when: [vendor=huawei]
      median: 2.65
    - when: [tuning=vendor]
      median: 1.02
    - when: [tp]
      median: 1.34
    - when: [queued]
      below: 1.36
      median: 1.27
    tpot_tail:
    - when: []
      below: 0.379
      above: 0.637
      median: 0.137
    - when: [two_pools]
      below: 1.88
      above: 1.04
      median: 1.16
    - when: [experts]
      below: 0.849
      above: 1.71
      median: 1.34
    - when: [tp]
      median: 1.18
    - when: [queued]
      below: 1.04
    e2e:
    - when: []
      below: 0.125
      above: 0.292
      median: 0.0641
    - when: [two_pools]
      below: 1.82
      above: 0.796
      median: 1.88
    - when: [experts]
      below: 2.5
      above: 1.19
      median: 1.71
    - when: [vendor=amd]
      median: 0.882
    - when: [tuning=vendor]
      median: 0.894
    - when: [tp]
      median: 1.57
    - when: [queued]
      below: 1.91
      median: 1.2
    - when: [paced]
      median: 0.563
    throughput:
    - when: []
      below: 0.262
      above: 0.151
      median: 0.072
    - when: [two_pools]
      below: 1.05
      above: 1.69
      median: 1.15
    - when: [experts]
      below: 1.15
      above: 1.69
      median: 2.2
    - when: [engine=sglang]
      below: 1.05
      median: 1.02
    - when: [vendor=amd]
      median: 0.898
    - when: [tuning=vendor]
      above: 1.08
    - when: [tp]
      above: 1.02
      median: 1.05
    kv_pool:
    - when: []
      below: 0.813
      above: 0.222
      median: 0.108
    - when: [experts]
      below: 0.621
      above: 4.28
      median: 1.43
    - when: [tp]
      above: 1.06
      median: 1.85
  correlations: {device: 0.88, family: 0.31, model: 0.67, weights: 0.89, layout: 0.81}
