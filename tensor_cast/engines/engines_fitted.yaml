# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.025, attention: 1.024, experts: 0.8967, communication: 1.006, large_steps: 1.041,
          large_expert_steps: 1.051, single_token: 1.0, kernel_latency: 1.016, host_link: 1.0, host_memory: 1.0}
        step_us: 1080.0
        sequence_us: 42.94
        admission_us: 516.7
        schedule_us: 2066.0
        schedule_sequence_us: 20.72
        expert_layer_us: 7.063
        pieced_layer_us: 6.317
        collective_us: 2.01
        launch_us: 34.33
        layer_launch_us: 572.8
        expert_launch_us: 275.3
        piecewise_us: 103.0
        piecewise_layer_us: 301.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.7
        prompt_stall_share: 0.1753
        request_ms: 7.305
        prompt_token_us: 2.083
        image_megapixel_ms: 55.0
        handover_ms: 25.35
    '0.8':
      timing:
        slowdowns: {linear: 1.028, attention: 1.033, experts: 0.8976, communication: 1.004, large_steps: 1.038,
          large_expert_steps: 1.049, single_token: 1.0, kernel_latency: 1.052, host_link: 1.0, host_memory: 1.0}
        step_us: 316.5
        sequence_us: 4.336
        admission_us: 518.2
        schedule_us: 2066.0
        schedule_sequence_us: 20.72
        expert_layer_us: 12.43
        pieced_layer_us: 6.323
        collective_us: 1.997
        launch_us: 33.14
        layer_launch_us: 572.8
        expert_launch_us: 266.9
        piecewise_us: 103.0
        piecewise_layer_us: 301.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.7
        prompt_stall_share: 0.1661
        request_ms: 7.399
        prompt_token_us: 2.133
        image_megapixel_ms: 55.0
        handover_ms: 30.47
    '0.14':
      timing:
        slowdowns: {linear: 1.019, attention: 1.003, experts: 0.8831, communication: 1.002, large_steps: 1.038,
          large_expert_steps: 1.041, single_token: 1.0, kernel_latency: 0.9448, host_link: 1.0, host_memory: 1.0}
        step_us: 303.9
        sequence_us: 4.0
        admission_us: 522.3
        schedule_us: 2081.0
        schedule_sequence_us: 20.82
        expert_layer_us: 6.18
        pieced_layer_us: 5.697
        collective_us: 1.986
        launch_us: 32.99
        layer_launch_us: 563.6
        expert_launch_us: 292.9
        piecewise_us: 105.5
        piecewise_layer_us: 301.5
        piecewise_decode_us: 503.0
        draft_layer_us: 158.7
        prompt_stall_share: 0.1701
        request_ms: 7.13
        prompt_token_us: 2.1
        image_megapixel_ms: 55.0
        handover_ms: 26.59
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.018, attention: 1.026, experts: 0.9045, communication: 1.02, large_steps: 1.044, large_expert_steps: 1.067,
          single_token: 1.0, kernel_latency: 0.9498, host_link: 1.0, host_memory: 1.0}
        step_us: 304.8
        sequence_us: 4.447
        admission_us: 514.6
        schedule_us: 2139.0
        schedule_sequence_us: 25.3
        expert_layer_us: 13.04
        pieced_layer_us: 14.85
        collective_us: 2.042
        launch_us: 33.24
        layer_launch_us: 670.6
        expert_launch_us: 242.8
        piecewise_us: 102.5
        piecewise_layer_us: 304.5
        draft_layer_us: 159.9
        prompt_stall_share: 0.3056
        request_ms: 7.126
        prompt_token_us: 2.04
        image_megapixel_ms: 55.0
        handover_ms: 25.98
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.035, attention: 1.003, experts: 0.899, communication: 1.022, large_steps: 1.027, large_expert_steps: 1.06,
          single_token: 1.0, kernel_latency: 1.108, host_link: 1.0, host_memory: 1.0}
        step_us: 311.5
        sequence_us: 4.098
        admission_us: 497.2
        schedule_us: 2072.0
        schedule_sequence_us: 19.81
        expert_layer_us: 5.078
        pieced_layer_us: 6.465
        collective_us: 2.106
        launch_us: 4.428
        layer_launch_us: 608.2
        expert_launch_us: 245.7
        piecewise_us: 101.9
        piecewise_layer_us: 301.5
        draft_layer_us: 154.5
        unsplit_context_ns: 3.654
        reread_kib_ns: 0.01812
        prompt_stall_share: 0.1298
        request_ms: 1.017
        prompt_token_us: 2.013
        image_megapixel_ms: 55.0
        handover_ms: 21.64
    '0.19':
      timing:
        slowdowns: {linear: 1.032, attention: 1.016, experts: 0.9117, communication: 1.023, large_steps: 1.046,
          large_expert_steps: 1.065, single_token: 1.0, kernel_latency: 1.095, host_link: 1.0, host_memory: 1.0}
        step_us: 310.0
        sequence_us: 4.064
        admission_us: 500.6
        schedule_us: 2064.0
        schedule_sequence_us: 18.69
        expert_layer_us: 5.657
        pieced_layer_us: 6.465
        collective_us: 2.083
        launch_us: 32.93
        layer_launch_us: 608.2
        expert_launch_us: 284.5
        piecewise_us: 101.9
        piecewise_layer_us: 301.5
        draft_layer_us: 154.5
        prompt_stall_share: 0.1469
        request_ms: 7.126
        prompt_token_us: 2.029
        image_megapixel_ms: 55.0
        handover_ms: 21.64
    '1.1':
      timing:
        slowdowns: {linear: 1.025, attention: 1.02, experts: 0.9027, communication: 1.014, large_steps: 1.053, large_expert_steps: 1.078,
          single_token: 1.0, kernel_latency: 0.9742, host_link: 1.0, host_memory: 1.0}
        step_us: 299.0
        sequence_us: 3.937
        admission_us: 505.3
        schedule_us: 2101.0
        schedule_sequence_us: 19.04
        expert_layer_us: 3.937
        pieced_layer_us: 6.148
        collective_us: 1.997
        launch_us: 36.54
        layer_launch_us: 684.8
        expert_launch_us: 425.6
        piecewise_us: 101.9
        piecewise_layer_us: 301.5
        draft_layer_us: 154.5
        prompt_stall_share: 0.1473
        request_ms: 7.126
        prompt_token_us: 2.019
        image_megapixel_ms: 55.0
        handover_ms: 19.07
factors:
- when: [architecture=ada]
  timing:
    slowdowns: {linear: 0.9897, attention: 0.9948, experts: 0.9984, communication: 0.9797, kernel_latency: 0.9735,
      large_steps: 0.9771, large_expert_steps: 0.9957}
    expert_layer_us: 1.009
    pieced_layer_us: 0.9797
    unsplit_context_ns: 0.9736
    reread_kib_ns: 0.9983
    sequence_us: 0.9982
    admission_us: 0.9952
    prompt_stall_share: 0.8635
    prompt_token_us: 0.9989
- when: [architecture=ampere]
  timing:
    slowdowns: {linear: 0.9938, attention: 0.9921, communication: 1.012, kernel_latency: 1.035, large_steps: 0.9837,
      large_expert_steps: 1.004}
    expert_layer_us: 0.9958
    collective_us: 1.02
    unsplit_context_ns: 0.9896
    reread_kib_ns: 1.017
    step_us: 1.014
    sequence_us: 1.012
    launch_us: 1.002
    expert_launch_us: 0.9645
    admission_us: 0.9989
    prompt_stall_share: 1.101
    request_ms: 1.002
- when: [architecture=blackwell]
  timing:
    slowdowns: {linear: 0.9973, attention: 1.014, experts: 1.013, communication: 0.9916, kernel_latency: 0.9235,
      large_steps: 1.017, large_expert_steps: 1.028}
    expert_layer_us: 2.362
    pieced_layer_us: 0.6917
    collective_us: 0.975
    step_us: 0.9918
    sequence_us: 0.9852
    schedule_us: 1.003
    schedule_sequence_us: 0.9658
    draft_layer_us: 1.003
    launch_us: 1.023
    expert_launch_us: 1.177
    layer_launch_us: 1.076
    piecewise_layer_us: 1.003
    admission_us: 1.004
    prompt_stall_share: 1.333
    prompt_token_us: 1.003
    handover_ms: 0.9939
- when: [architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 0.992, attention: 0.9724, experts: 0.9583, communication: 1.002, kernel_latency: 0.8821,
      large_steps: 1.006, large_expert_steps: 1.003}
    expert_layer_us: 0.6619
    pieced_layer_us: 0.8342
    collective_us: 1.001
    step_us: 0.9921
    admission_us: 1.001
    prompt_stall_share: 1.242
- when: [architecture=cdna3]
  timing:
    slowdowns: {linear: 1.004, attention: 1.009, experts: 1.029, communication: 1.003, kernel_latency: 1.041, large_steps: 1.025,
      large_expert_steps: 1.02}
    expert_layer_us: 2.293
    pieced_layer_us: 5.35
    collective_us: 0.9966
    step_us: 1.001
    sequence_us: 1.015
    expert_launch_us: 1.006
    layer_launch_us: 1.001
    admission_us: 1.002
    prompt_stall_share: 1.875
    request_ms: 1.001
    prompt_token_us: 1.002
- when: [architecture=cdna4]
  timing:
    slowdowns: {attention: 0.9971, experts: 0.9971, communication: 0.9752, kernel_latency: 0.9903, large_steps: 0.9791,
      large_expert_steps: 0.9799}
    expert_layer_us: 1.03
    pieced_layer_us: 0.6985
    collective_us: 0.9839
    sequence_us: 0.9951
    schedule_us: 0.9967
    schedule_sequence_us: 0.9956
    launch_us: 0.9958
    expert_launch_us: 1.01
    layer_launch_us: 0.9859
    admission_us: 1.002
    prompt_stall_share: 0.689
    request_ms: 1.008
    prompt_token_us: 1.007
    handover_ms: 1.006
- when: [architecture=hopper]
  timing:
    slowdowns: {linear: 1.016, attention: 1.002, experts: 1.005, communication: 1.015, kernel_latency: 1.204, large_steps: 1.003,
      large_expert_steps: 0.9864}
    expert_layer_us: 1.338
    pieced_layer_us: 0.9719
    collective_us: 1.058
    unsplit_context_ns: 0.7995
    reread_kib_ns: 0.9071
    step_us: 1.015
    sequence_us: 1.016
    schedule_us: 1.012
    schedule_sequence_us: 1.053
    draft_layer_us: 1.016
    launch_us: 1.031
    expert_launch_us: 1.009
    layer_launch_us: 1.031
    piecewise_us: 0.9974
    admission_us: 1.007
    prompt_stall_share: 0.8953
    handover_ms: 1.091
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9975, experts: 0.9944, communication: 0.9973, kernel_latency: 0.9567, large_expert_steps: 0.9982}
    expert_layer_us: 0.7781
    collective_us: 0.9916
    step_us: 0.9956
    expert_launch_us: 0.9645
    prompt_token_us: 0.9979
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9975, experts: 0.9944, communication: 0.9973, kernel_latency: 0.9567, large_expert_steps: 0.9982}
    expert_layer_us: 0.7781
    collective_us: 0.9916
    step_us: 0.9956
    expert_launch_us: 0.9645
    prompt_token_us: 0.9979
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9836, experts: 0.9988, kernel_latency: 1.002, large_steps: 0.9837, large_expert_steps: 0.998}
    expert_layer_us: 0.9955
    unsplit_context_ns: 0.8346
    reread_kib_ns: 0.937
    admission_us: 0.9815
    prompt_stall_share: 0.8562
    request_ms: 0.9987
    prompt_token_us: 0.9922
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, attention: 0.9989, experts: 1.002, kernel_latency: 1.003}
    sequence_us: 0.9977
    schedule_us: 0.9962
    schedule_sequence_us: 0.9439
    launch_us: 0.9842
    admission_us: 0.9938
    prompt_stall_share: 0.9801
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9954, attention: 0.9985, experts: 0.9912, communication: 0.9953, kernel_latency: 0.9359,
      large_steps: 0.9979}
    expert_layer_us: 0.748
    pieced_layer_us: 0.9511
    collective_us: 0.977
    step_us: 0.9718
    sequence_us: 0.9662
    schedule_us: 0.9655
    schedule_sequence_us: 0.9606
    launch_us: 0.9941
    expert_launch_us: 0.9057
    prompt_stall_share: 0.9821
    request_ms: 0.9978
    prompt_token_us: 0.9949
    handover_ms: 0.8816
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {attention: 0.981, kernel_latency: 1.001, large_steps: 0.9841}
    expert_layer_us: 0.819
    pieced_layer_us: 0.9511
    unsplit_context_ns: 0.8346
    reread_kib_ns: 0.937
    step_us: 0.9861
    sequence_us: 0.9637
    schedule_us: 0.9618
    schedule_sequence_us: 0.9069
    launch_us: 0.9783
    expert_launch_us: 0.9057
    admission_us: 0.978
    prompt_stall_share: 0.824
    request_ms: 0.9966
    prompt_token_us: 0.9872
    handover_ms: 0.8816
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9969, attention: 0.9952, experts: 0.9881, communication: 0.9867, kernel_latency: 0.95,
      large_steps: 0.9965, large_expert_steps: 0.9912}
    expert_layer_us: 0.8023
    pieced_layer_us: 0.8446
    collective_us: 0.9868
    step_us: 0.9877
    sequence_us: 0.9581
    schedule_us: 0.9919
    schedule_sequence_us: 0.986
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing:
    slowdowns: {linear: 1.002, attention: 1.001, experts: 1.002, kernel_latency: 1.003, large_steps: 1.002, large_expert_steps: 1.002}
- when: [engine=vllm, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, communication: 0.9861, large_steps: 1.001, large_expert_steps: 0.9978}
    pieced_layer_us: 0.8446
    collective_us: 0.991
    sequence_us: 0.995
    schedule_us: 0.9919
    schedule_sequence_us: 0.986
- when: [tuning=vendor]
  timing:
    slowdowns: {attention: 0.972, experts: 0.9913, communication: 0.9696, kernel_latency: 0.9781, large_steps: 0.9803,
      large_expert_steps: 0.995}
    expert_layer_us: 0.865
    collective_us: 0.992
    unsplit_context_ns: 0.7249
    reread_kib_ns: 0.8905
    step_us: 0.9748
    sequence_us: 0.9634
    schedule_us: 1.001
    launch_us: 0.9965
    expert_launch_us: 0.9343
- when: [vendor=amd]
  timing:
    slowdowns: {linear: 1.002, attention: 1.003, experts: 1.014, communication: 0.9877, kernel_latency: 1.018, large_steps: 1.002}
    expert_layer_us: 1.62
    pieced_layer_us: 2.096
    collective_us: 0.989
    step_us: 1.09
    sequence_us: 1.764
    schedule_us: 0.861
    schedule_sequence_us: 0.784
    launch_us: 0.7795
    expert_launch_us: 2.263
    layer_launch_us: 0.4914
    admission_us: 1.278
    prompt_stall_share: 1.155
    request_ms: 1.649
    prompt_token_us: 1.667
    handover_ms: 1.371
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {attention: 1.001, experts: 1.005, communication: 1.001, kernel_latency: 1.001, large_steps: 1.005,
      large_expert_steps: 1.004}
    sequence_us: 1.972
    schedule_us: 1.035
    expert_launch_us: 1.472
    layer_launch_us: 1.087
    admission_us: 0.9988
    prompt_stall_share: 1.056
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {experts: 1.002, communication: 0.9865, large_steps: 0.9966, large_expert_steps: 0.9953}
    collective_us: 0.9893
    sequence_us: 0.8952
    schedule_us: 0.832
    schedule_sequence_us: 0.7837
    launch_us: 0.7901
    layer_launch_us: 0.4473
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9982
    step_us: 0.9714
    sequence_us: 0.9244
    admission_us: 0.9755
    prompt_stall_share: 0.9325
    request_ms: 0.9872
    prompt_token_us: 0.9916
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9982
    step_us: 0.9714
    sequence_us: 0.9244
    admission_us: 0.9755
    prompt_stall_share: 0.9325
    request_ms: 0.9872
    prompt_token_us: 0.9916
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.006}
    step_us: 1.018
    sequence_us: 1.026
    schedule_us: 1.657
    schedule_sequence_us: 1.627
    piecewise_decode_us: 1.073
    launch_us: 1.008
    expert_launch_us: 1.028
    piecewise_us: 2.426
    admission_us: 1.017
    prompt_stall_share: 1.054
    request_ms: 1.041
    prompt_token_us: 1.045
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.006}
    step_us: 1.018
    sequence_us: 1.026
    schedule_us: 1.657
    schedule_sequence_us: 1.627
    piecewise_decode_us: 1.073
    launch_us: 1.008
    expert_launch_us: 1.028
    piecewise_us: 2.426
    admission_us: 1.017
    prompt_stall_share: 1.054
    request_ms: 1.041
    prompt_token_us: 1.045
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.448
      above: 0.456
      median: 0.306
    - when: [two_pools]
      below: 1.12
      above: 0.686
      median: 1.68
    - when: [experts]
      below: 7.33
      above: 3.02
      median: 0.976
    - when: [vendor_runs=nvidia/dense]
      below: 0.568
      above: 1.43
      median: 0.464
    - when: [engine=sglang]
      below: 1.11
    - when: [engine=trtllm]
      median: 0.939
    - when: [tp]
      above: 0.775
    - when: [queued]
      below: 1.57
      median: 1.84
    - when: [paced]
      below: 0.742
      median: 0.685
    ttft_tail:
    - when: []
      below: 0.812
      above: 1.53
      median: 0.528
    - when: [two_pools]
      below: 1.2
      above: 0.592
      median: 0.869
    - when: [experts]
      below: 1.81
      above: 1.23
      median: 1.09
    - when: [vendor_runs=nvidia/dense]
      below: 0.256
      above: 0.946
      median: 0.67
    - when: [engine=sglang]
      below: 1.27
    - when: [queued]
      below: 2.1
      median: 1.03
    - when: [paced]
      median: 0.636
    tpot:
    - when: []
      below: 0.465
      above: 0.259
      median: 0.184
    - when: [two_pools]
      below: 1.09
      above: 1.52
      median: 1.1
    - when: [experts]
      below: 0.547
      above: 1.69
      median: 0.692
    - when: [vendor_runs=nvidia/dense]
      below: 0.432
      above: 1.06
      median: 0.327
    - when: [engine=trtllm]
      median: 1.04
    - when: [tp]
      median: 1.24
    - when: [queued]
      below: 1.67
      median: 1.4
    tpot_tail:
    - when: []
      below: 0.243
      above: 0.437
      median: 0.147
    - when: [two_pools]
      below: 1.91
      above: 1.06
      median: 1.14
    - when: [experts]
      below: 2.48
      above: 2.63
      median: 1.24
    - when: [vendor_runs=nvidia/dense]
      below: 0.439
      above: 2.14
      median: 0.86
    - when: [tp]
      median: 1.2
    - when: [queued]
      below: 1.11
    e2e:
    - when: []
      below: 0.045
      above: 0.272
      median: 0.0246
    - when: [two_pools]
      below: 1.82
      above: 0.758
      median: 1.67
    - when: [experts]
      below: 7.93
      above: 1.16
      median: 4.53
    - when: [vendor_runs=nvidia/dense]
      below: 2.92
      above: 1.88
      median: 3.7
    - when: [tp]
      median: 1.51
    - when: [queued]
      below: 1.9
      median: 1.16
    - when: [paced]
      median: 0.55
    throughput:
    - when: []
      below: 0.33
      above: 0.236
      median: 0.0831
    - when: [two_pools]
      below: 1.02
      above: 1.71
      median: 1.14
    - when: [experts]
      below: 0.936
      above: 1.05
      median: 1.93
    - when: [vendor_runs=nvidia/dense]
      below: 0.883
      above: 0.583
      median: 0.849
    - when: [engine=sglang]
      below: 1.03
      median: 1.05
    - when: [vendor=amd]
      median: 0.858
    - when: [tuning=vendor]
      above: 1.06
    - when: [tp]
      above: 1.03
      median: 1.04
    kv_pool:
    - when: []
      below: 8.06
      above: 1.72
      median: 0.379
    - when: [experts]
      below: 0.197
      above: 0.958
      median: 0.406
    - when: [vendor_runs=nvidia/dense]
      below: 0.0405
      above: 0.122
      median: 0.273
    - when: [tp]
      above: 1.06
      median: 1.93
  correlations: {device: 0.85, family: 0.25, model: 0.7, weights: 0.9, layout: 0.79}
