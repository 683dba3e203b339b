# Written by benchmarks/serving_accuracy.py.
schema_version: 2
engines:
  vllm:
    '0':
      timing:
        slowdowns: {linear: 1.026, attention: 1.022, experts: 0.8965, communication: 1.007, large_steps: 1.044,
          large_expert_steps: 1.054, single_token: 1.0, kernel_latency: 1.016, host_link: 1.0, host_memory: 1.0}
        step_us: 1080.0
        sequence_us: 43.15
        admission_us: 516.7
        schedule_us: 2074.0
        schedule_sequence_us: 20.72
        expert_layer_us: 7.12
        pieced_layer_us: 6.388
        collective_us: 2.007
        launch_us: 34.85
        layer_launch_us: 580.5
        expert_launch_us: 272.4
        piecewise_us: 103.0
        piecewise_layer_us: 304.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.7
        prompt_stall_share: 0.1752
        request_ms: 7.305
        prompt_token_us: 2.079
        image_megapixel_ms: 55.0
        handover_ms: 25.35
    '0.8':
      timing:
        slowdowns: {linear: 1.028, attention: 1.032, experts: 0.8974, communication: 1.004, large_steps: 1.039,
          large_expert_steps: 1.052, single_token: 1.0, kernel_latency: 1.051, host_link: 1.0, host_memory: 1.0}
        step_us: 316.5
        sequence_us: 4.349
        admission_us: 518.2
        schedule_us: 2074.0
        schedule_sequence_us: 20.72
        expert_layer_us: 12.61
        pieced_layer_us: 6.394
        collective_us: 1.994
        launch_us: 33.61
        layer_launch_us: 580.5
        expert_launch_us: 265.0
        piecewise_us: 103.0
        piecewise_layer_us: 304.5
        piecewise_decode_us: 501.5
        draft_layer_us: 155.7
        prompt_stall_share: 0.1647
        request_ms: 7.399
        prompt_token_us: 2.129
        image_megapixel_ms: 55.0
        handover_ms: 30.5
    '0.14':
      timing:
        slowdowns: {linear: 1.02, attention: 1.0, experts: 0.8826, communication: 1.004, large_steps: 1.041, large_expert_steps: 1.047,
          single_token: 1.0, kernel_latency: 0.9472, host_link: 1.0, host_memory: 1.0}
        step_us: 303.7
        sequence_us: 4.015
        admission_us: 521.8
        schedule_us: 2093.0
        schedule_sequence_us: 20.87
        expert_layer_us: 6.253
        pieced_layer_us: 5.837
        collective_us: 1.981
        launch_us: 34.02
        layer_launch_us: 581.7
        expert_launch_us: 287.3
        piecewise_us: 105.5
        piecewise_layer_us: 307.6
        piecewise_decode_us: 503.0
        draft_layer_us: 158.5
        prompt_stall_share: 0.1684
        request_ms: 7.128
        prompt_token_us: 2.093
        image_megapixel_ms: 55.0
        handover_ms: 26.57
  sglang:
    '0':
      timing:
        slowdowns: {linear: 1.018, attention: 1.025, experts: 0.9036, communication: 1.02, large_steps: 1.045, large_expert_steps: 1.069,
          single_token: 1.0, kernel_latency: 0.9495, host_link: 1.0, host_memory: 1.0}
        step_us: 304.8
        sequence_us: 4.451
        admission_us: 514.6
        schedule_us: 2145.0
        schedule_sequence_us: 25.26
        expert_layer_us: 12.98
        pieced_layer_us: 14.83
        collective_us: 2.04
        launch_us: 33.12
        layer_launch_us: 666.6
        expert_launch_us: 242.7
        piecewise_us: 102.3
        piecewise_layer_us: 306.0
        draft_layer_us: 159.9
        prompt_stall_share: 0.3103
        request_ms: 7.126
        prompt_token_us: 2.036
        image_megapixel_ms: 55.0
        handover_ms: 26.01
  trtllm:
    '0':
      timing:
        slowdowns: {linear: 1.035, attention: 1.002, experts: 0.8991, communication: 1.023, large_steps: 1.028,
          large_expert_steps: 1.062, single_token: 1.0, kernel_latency: 1.11, host_link: 1.0, host_memory: 1.0}
        step_us: 311.8
        sequence_us: 4.11
        admission_us: 497.4
        schedule_us: 2080.0
        schedule_sequence_us: 19.77
        expert_layer_us: 5.097
        pieced_layer_us: 6.497
        collective_us: 2.103
        launch_us: 4.461
        layer_launch_us: 611.8
        expert_launch_us: 244.5
        piecewise_us: 101.9
        piecewise_layer_us: 303.3
        draft_layer_us: 154.5
        unsplit_context_ns: 3.654
        reread_kib_ns: 0.01814
        prompt_stall_share: 0.13
        request_ms: 1.017
        prompt_token_us: 2.009
        image_megapixel_ms: 55.0
        handover_ms: 21.63
    '0.19':
      timing:
        slowdowns: {linear: 1.032, attention: 1.016, experts: 0.9117, communication: 1.026, large_steps: 1.047,
          large_expert_steps: 1.067, single_token: 1.0, kernel_latency: 1.096, host_link: 1.0, host_memory: 1.0}
        step_us: 310.3
        sequence_us: 4.072
        admission_us: 500.7
        schedule_us: 2072.0
        schedule_sequence_us: 18.65
        expert_layer_us: 5.689
        pieced_layer_us: 6.497
        collective_us: 2.081
        launch_us: 33.16
        layer_launch_us: 611.8
        expert_launch_us: 282.7
        piecewise_us: 101.9
        piecewise_layer_us: 303.3
        draft_layer_us: 154.5
        prompt_stall_share: 0.1473
        request_ms: 7.126
        prompt_token_us: 2.024
        image_megapixel_ms: 55.0
        handover_ms: 21.63
    '1.1':
      timing:
        slowdowns: {linear: 1.025, attention: 1.019, experts: 0.9036, communication: 1.016, large_steps: 1.053,
          large_expert_steps: 1.08, single_token: 1.0, kernel_latency: 0.9751, host_link: 1.0, host_memory: 1.0}
        step_us: 299.4
        sequence_us: 3.943
        admission_us: 505.3
        schedule_us: 2114.0
        schedule_sequence_us: 18.99
        expert_layer_us: 3.952
        pieced_layer_us: 6.175
        collective_us: 1.995
        launch_us: 36.85
        layer_launch_us: 688.3
        expert_launch_us: 421.2
        piecewise_us: 101.9
        piecewise_layer_us: 303.3
        draft_layer_us: 154.5
        prompt_stall_share: 0.1476
        request_ms: 7.126
        prompt_token_us: 2.014
        image_megapixel_ms: 55.0
        handover_ms: 19.06
factors:
- when: [architecture=ada]
  timing:
    slowdowns: {linear: 0.9897, attention: 0.995, experts: 0.9984, communication: 0.9797, kernel_latency: 0.9735,
      large_steps: 0.9773, large_expert_steps: 0.9957}
    expert_layer_us: 1.009
    pieced_layer_us: 0.9793
    unsplit_context_ns: 0.9737
    reread_kib_ns: 0.9986
    sequence_us: 0.9982
    admission_us: 0.9952
    prompt_stall_share: 0.8626
    prompt_token_us: 0.9989
- when: [architecture=ampere]
  timing:
    slowdowns: {linear: 0.9936, attention: 0.9922, experts: 1.001, communication: 1.012, kernel_latency: 1.035,
      large_steps: 0.9833, large_expert_steps: 1.004}
    expert_layer_us: 0.9962
    collective_us: 1.02
    unsplit_context_ns: 0.9897
    reread_kib_ns: 1.017
    step_us: 1.014
    sequence_us: 1.013
    launch_us: 1.004
    expert_launch_us: 0.9653
    admission_us: 0.9988
    prompt_stall_share: 1.097
    request_ms: 1.002
- when: [architecture=blackwell]
  timing:
    slowdowns: {linear: 0.9966, attention: 1.014, experts: 1.013, communication: 0.993, kernel_latency: 0.923, large_steps: 1.018,
      large_expert_steps: 1.031}
    expert_layer_us: 2.382
    pieced_layer_us: 0.6972
    collective_us: 0.9741
    step_us: 0.9918
    sequence_us: 0.9847
    schedule_us: 1.004
    schedule_sequence_us: 0.9652
    draft_layer_us: 1.003
    launch_us: 1.024
    expert_launch_us: 1.178
    layer_launch_us: 1.083
    piecewise_layer_us: 1.007
    admission_us: 1.003
    prompt_stall_share: 1.297
    prompt_token_us: 1.003
    handover_ms: 0.9935
- when: [architecture=blackwell_rtx]
  timing:
    slowdowns: {linear: 0.992, attention: 0.9724, experts: 0.9582, communication: 1.002, kernel_latency: 0.8817,
      large_steps: 1.006, large_expert_steps: 1.003}
    expert_layer_us: 0.6609
    pieced_layer_us: 0.8348
    collective_us: 1.001
    step_us: 0.9921
    admission_us: 1.001
    prompt_stall_share: 1.237
- when: [architecture=cdna3]
  timing:
    slowdowns: {linear: 1.004, attention: 1.009, experts: 1.028, communication: 1.002, kernel_latency: 1.04, large_steps: 1.024,
      large_expert_steps: 1.02}
    expert_layer_us: 2.307
    pieced_layer_us: 5.363
    collective_us: 0.9965
    step_us: 1.001
    sequence_us: 1.015
    expert_launch_us: 1.007
    layer_launch_us: 0.9967
    admission_us: 1.002
    prompt_stall_share: 1.946
    request_ms: 1.001
    prompt_token_us: 1.002
- when: [architecture=cdna4]
  timing:
    slowdowns: {linear: 1.002, attention: 0.9949, experts: 0.9969, communication: 0.9752, kernel_latency: 0.995,
      large_steps: 0.9807, large_expert_steps: 0.9816}
    expert_layer_us: 1.021
    pieced_layer_us: 0.6985
    collective_us: 0.9829
    sequence_us: 0.9955
    schedule_us: 0.9971
    schedule_sequence_us: 0.9961
    launch_us: 0.9983
    expert_launch_us: 1.005
    layer_launch_us: 0.9876
    admission_us: 1.002
    prompt_stall_share: 0.6839
    request_ms: 1.008
    prompt_token_us: 1.007
    handover_ms: 1.006
- when: [architecture=hopper]
  timing:
    slowdowns: {linear: 1.016, attention: 1.002, experts: 1.005, communication: 1.015, kernel_latency: 1.203, large_steps: 1.003,
      large_expert_steps: 0.9859}
    expert_layer_us: 1.343
    pieced_layer_us: 0.9716
    collective_us: 1.058
    unsplit_context_ns: 0.7994
    reread_kib_ns: 0.9074
    step_us: 1.015
    sequence_us: 1.017
    schedule_us: 1.012
    schedule_sequence_us: 1.053
    draft_layer_us: 1.016
    launch_us: 1.031
    expert_launch_us: 1.008
    layer_launch_us: 1.032
    piecewise_us: 0.9974
    admission_us: 1.007
    prompt_stall_share: 0.8945
    request_ms: 0.9989
    handover_ms: 1.091
- when: [engine=sglang, era=0, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9975, experts: 0.9941, communication: 0.9971, kernel_latency: 0.956, large_expert_steps: 0.9979}
    expert_layer_us: 0.776
    collective_us: 0.9915
    step_us: 0.9954
    launch_us: 0.9956
    expert_launch_us: 0.9622
    prompt_token_us: 0.9975
- when: [engine=sglang, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9975, experts: 0.9941, communication: 0.9971, kernel_latency: 0.956, large_expert_steps: 0.9979}
    expert_layer_us: 0.776
    collective_us: 0.9915
    step_us: 0.9954
    launch_us: 0.9956
    expert_launch_us: 0.9622
    prompt_token_us: 0.9975
- when: [engine=trtllm, era=0, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9838, experts: 0.9988, kernel_latency: 1.002, large_steps: 0.9838, large_expert_steps: 0.998}
    expert_layer_us: 0.9956
    unsplit_context_ns: 0.8347
    reread_kib_ns: 0.9375
    admission_us: 0.9818
    prompt_stall_share: 0.8562
    request_ms: 0.9987
    prompt_token_us: 0.9922
- when: [engine=trtllm, era=0.19, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, experts: 1.002, kernel_latency: 1.003}
    sequence_us: 0.9977
    schedule_us: 0.9961
    schedule_sequence_us: 0.9431
    launch_us: 0.9837
    admission_us: 0.9938
    prompt_stall_share: 0.9816
- when: [engine=trtllm, era=1.1, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9954, attention: 0.9984, experts: 0.9911, communication: 0.9952, kernel_latency: 0.936,
      large_steps: 0.9976}
    expert_layer_us: 0.7475
    pieced_layer_us: 0.9504
    collective_us: 0.9771
    step_us: 0.9719
    sequence_us: 0.9659
    schedule_us: 0.9642
    schedule_sequence_us: 0.9598
    launch_us: 0.9941
    expert_launch_us: 0.9109
    prompt_stall_share: 0.9823
    request_ms: 0.9977
    prompt_token_us: 0.9947
    handover_ms: 0.8811
- when: [engine=trtllm, tuning=vendor]
  timing:
    slowdowns: {attention: 0.9813, kernel_latency: 1.001, large_steps: 0.984}
    expert_layer_us: 0.8196
    pieced_layer_us: 0.9504
    unsplit_context_ns: 0.8347
    reread_kib_ns: 0.9375
    step_us: 0.9862
    sequence_us: 0.9638
    schedule_us: 0.9604
    schedule_sequence_us: 0.9053
    launch_us: 0.9778
    expert_launch_us: 0.9109
    admission_us: 0.9784
    prompt_stall_share: 0.826
    request_ms: 0.9965
    prompt_token_us: 0.987
    handover_ms: 0.8811
- when: [engine=vllm, era=0.14, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9981, attention: 0.994, experts: 0.988, communication: 0.9869, kernel_latency: 0.9527,
      large_steps: 0.997, large_expert_steps: 0.9919}
    expert_layer_us: 0.7957
    pieced_layer_us: 0.8501
    collective_us: 0.986
    step_us: 0.9872
    sequence_us: 0.9594
    schedule_us: 0.9928
    schedule_sequence_us: 0.9869
- when: [engine=vllm, era=0.8, tuning=vendor]
  timing:
    slowdowns: {linear: 1.002, experts: 1.002, communication: 0.9987, kernel_latency: 1.002, large_steps: 1.002,
      large_expert_steps: 1.002}
- when: [engine=vllm, tuning=vendor]
  timing:
    slowdowns: {linear: 1.002, communication: 0.9856, large_steps: 1.001, large_expert_steps: 0.9984}
    pieced_layer_us: 0.8501
    collective_us: 0.9898
    sequence_us: 0.9963
    schedule_us: 0.9928
    schedule_sequence_us: 0.9869
- when: [tuning=vendor]
  timing:
    slowdowns: {attention: 0.9699, experts: 0.9908, communication: 0.9688, kernel_latency: 0.9786, large_steps: 0.9797,
      large_expert_steps: 0.9951}
    expert_layer_us: 0.855
    collective_us: 0.9898
    unsplit_context_ns: 0.725
    reread_kib_ns: 0.8913
    step_us: 0.9727
    sequence_us: 0.9654
    schedule_us: 1.001
    expert_launch_us: 0.9241
- when: [vendor=amd]
  timing:
    slowdowns: {linear: 1.003, attention: 1.002, experts: 1.014, communication: 0.9874, kernel_latency: 1.02, large_steps: 1.003}
    expert_layer_us: 1.617
    pieced_layer_us: 2.099
    collective_us: 0.9884
    step_us: 1.069
    sequence_us: 1.796
    schedule_us: 0.8828
    schedule_sequence_us: 0.8006
    launch_us: 0.8979
    expert_launch_us: 1.822
    layer_launch_us: 0.4333
    admission_us: 1.291
    prompt_stall_share: 1.176
    request_ms: 1.636
    prompt_token_us: 1.618
    handover_ms: 1.394
- when: [vendor=amd, tuning=stock]
  timing:
    slowdowns: {attention: 1.001, experts: 1.005, communication: 1.001, kernel_latency: 1.002, large_steps: 1.006,
      large_expert_steps: 1.005}
    pieced_layer_us: 0.999
    sequence_us: 1.949
    schedule_us: 1.04
    expert_launch_us: 1.472
    admission_us: 1.01
    prompt_stall_share: 1.102
- when: [vendor=amd, tuning=vendor]
  timing:
    slowdowns: {linear: 1.001, experts: 1.002, communication: 0.9862, large_steps: 0.9967, large_expert_steps: 0.9959}
    collective_us: 0.9887
    sequence_us: 0.9218
    schedule_us: 0.8492
    schedule_sequence_us: 0.8003
    launch_us: 0.9378
    layer_launch_us: 0.4943
- when: [vendor=google]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9981
    step_us: 0.971
    sequence_us: 0.9232
    admission_us: 0.9755
    prompt_stall_share: 0.933
    request_ms: 0.9871
    prompt_token_us: 0.9916
- when: [vendor=google, tuning=vendor]
  timing:
    slowdowns: {linear: 0.9985, attention: 0.9986, communication: 0.9969, kernel_latency: 0.9958, large_steps: 0.9972}
    collective_us: 0.9981
    step_us: 0.971
    sequence_us: 0.9232
    admission_us: 0.9755
    prompt_stall_share: 0.933
    request_ms: 0.9871
    prompt_token_us: 0.9916
- when: [vendor=huawei]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.006}
    step_us: 1.017
    sequence_us: 1.026
    schedule_us: 1.653
    schedule_sequence_us: 1.641
    piecewise_decode_us: 1.073
    launch_us: 1.009
    expert_launch_us: 1.027
    piecewise_us: 2.426
    admission_us: 1.019
    prompt_stall_share: 1.059
    request_ms: 1.044
    prompt_token_us: 1.047
- when: [vendor=huawei, tuning=stock]
  timing:
    slowdowns: {linear: 1.001, attention: 1.001, kernel_latency: 1.006}
    step_us: 1.017
    sequence_us: 1.026
    schedule_us: 1.653
    schedule_sequence_us: 1.641
    piecewise_decode_us: 1.073
    launch_us: 1.009
    expert_launch_us: 1.027
    piecewise_us: 2.426
    admission_us: 1.019
    prompt_stall_share: 1.059
    request_ms: 1.044
    prompt_token_us: 1.047
accuracy:
  measured: [engine=sglang, engine=trtllm, engine=vllm, vendor=amd, vendor=huawei, vendor=nvidia, speculation, two_pools,
    vendor_runs=amd/dense, vendor_runs=amd/experts, vendor_runs=huawei/dense, vendor_runs=nvidia/dense, vendor_runs=nvidia/experts]
  spreads:
    ttft:
    - when: []
      below: 0.314
      above: 0.82
      median: 0.27
    - when: [engine=sglang]
      below: 1.35
      above: 0.967
      median: 0.912
    - when: [engine=trtllm]
      below: 1.25
      above: 0.871
      median: 0.807
    - when: [vendor=amd]
      below: 0.874
      above: 1.33
      median: 0.891
    - when: [vendor=google]
      below: 1.43
      above: 1.4
      median: 1.05
    - when: [vendor=huawei]
      below: 1.23
      above: 1.19
      median: 0.993
    - when: [two_pools]
      below: 1.37
      above: 1.09
      median: 1.32
    - when: [experts]
      below: 1.2
      above: 1.65
      median: 1.08
    - when: [vendor_runs=nvidia/dense]
      below: 0.678
      above: 0.913
      median: 0.593
    - when: [tuning=vendor]
      below: 1.03
      above: 1.13
      median: 1.04
    - when: [recurrent]
      below: 1.07
      above: 1.23
      median: 1.16
    - when: [tp]
      below: 1.6
      above: 0.599
      median: 0.987
    - when: [queued]
      below: 2.89
      above: 1.25
      median: 1.89
    - when: [paced]
      below: 0.852
      above: 0.846
      median: 0.698
    ttft_tail:
    - when: []
      below: 0.322
      above: 1.29
      median: 0.489
    - when: [engine=sglang]
      below: 1.15
      above: 1.01
      median: 0.862
    - when: [engine=trtllm]
      below: 1.18
      above: 1.23
      median: 0.96
    - when: [vendor=amd]
      below: 1.01
      above: 1.31
      median: 0.859
    - when: [vendor=google]
      below: 1.46
      above: 1.4
      median: 1.02
    - when: [vendor=huawei]
      below: 1.2
      above: 1.26
      median: 1.1
    - when: [two_pools]
      below: 1.4
      above: 1.18
      median: 0.996
    - when: [experts]
      below: 1.19
      above: 1.4
      median: 1.09
    - when: [vendor_runs=nvidia/dense]
      below: 0.744
      above: 0.839
      median: 0.727
    - when: [tuning=vendor]
      below: 1.21
      above: 1.35
      median: 1.08
    - when: [recurrent]
      below: 1.2
      above: 1.27
      median: 1.13
    - when: [tp]
      below: 1.9
      above: 0.825
      median: 0.955
    - when: [queued]
      below: 2.73
      above: 1.04
      median: 1.41
    - when: [paced]
      below: 0.726
      above: 1.13
      median: 0.69
    tpot:
    - when: []
      below: 0.217
      above: 0.209
      median: 0.107
    - when: [engine=sglang]
      below: 0.941
      above: 1.34
      median: 1.1
    - when: [engine=trtllm]
      below: 1.14
      above: 1.16
      median: 1.14
    - when: [vendor=amd]
      below: 1.19
      above: 1.01
      median: 0.896
    - when: [vendor=google]
      below: 1.4
      above: 1.4
      median: 0.995
    - when: [vendor=huawei]
      below: 1.36
      above: 1.35
      median: 1.27
    - when: [two_pools]
      below: 1.21
      above: 1.38
      median: 1.04
    - when: [experts]
      below: 0.96
      above: 1.12
      median: 0.894
    - when: [vendor_runs=nvidia/dense]
      below: 0.719
      above: 0.795
      median: 0.467
    - when: [tuning=vendor]
      below: 1.29
      above: 1.04
      median: 1.16
    - when: [recurrent]
      below: 1.18
      above: 1.07
      median: 1.04
    - when: [tp]
      below: 1.25
      above: 1.38
      median: 1.61
    - when: [queued]
      below: 2.07
      above: 1.31
      median: 1.91
    - when: [paced]
      below: 1.12
      above: 1.16
      median: 1.11
    tpot_tail:
    - when: []
      below: 0.207
      above: 0.392
      median: 0.128
    - when: [engine=sglang]
      below: 0.965
      above: 1.07
      median: 1.12
    - when: [engine=trtllm]
      below: 1.35
      above: 1.2
      median: 1.09
    - when: [vendor=amd]
      below: 0.912
      above: 1.1
      median: 0.822
    - when: [vendor=google]
      below: 1.46
      above: 1.4
      median: 0.992
    - when: [vendor=huawei]
      below: 1.25
      above: 1.26
      median: 1.13
    - when: [two_pools]
      below: 1.31
      above: 1.25
      median: 1.03
    - when: [experts]
      below: 0.949
      above: 1.25
      median: 1.15
    - when: [vendor_runs=nvidia/dense]
      below: 0.859
      above: 1.05
      median: 0.875
    - when: [tuning=vendor]
      below: 1.46
      above: 1.13
      median: 1.01
    - when: [recurrent]
      below: 1.32
      above: 1.21
      median: 1.0
    - when: [tp]
      below: 1.0
      above: 1.65
      median: 1.58
    - when: [queued]
      below: 1.83
      above: 1.25
      median: 1.3
    - when: [paced]
      below: 1.17
      above: 1.23
      median: 1.02
    e2e:
    - when: []
      below: 0.117
      above: 0.248
      median: 0.0447
    - when: [engine=sglang]
      below: 1.2
      above: 1.33
      median: 1.12
    - when: [engine=trtllm]
      below: 1.3
      above: 1.14
      median: 0.99
    - when: [vendor=amd]
      below: 0.87
      above: 1.11
      median: 0.739
    - when: [two_pools]
      below: 1.48
      above: 1.41
      median: 1.05
    - when: [experts]
      below: 1.71
      above: 1.29
      median: 1.87
    - when: [vendor_runs=nvidia/dense]
      below: 1.12
      above: 1.21
      median: 1.28
    - when: [tuning=vendor]
      below: 1.18
      above: 1.19
      median: 0.949
    - when: [recurrent]
      below: 1.12
      above: 1.3
      median: 0.971
    - when: [tp]
      below: 1.48
      above: 1.08
      median: 1.94
    - when: [queued]
      below: 2.13
      above: 1.06
      median: 1.83
    - when: [paced]
      below: 0.983
      above: 0.966
      median: 0.703
    throughput:
    - when: []
      below: 0.214
      above: 0.118
      median: 0.0738
    - when: [engine=sglang]
      below: 1.54
      above: 1.12
      median: 1.34
    - when: [engine=trtllm]
      below: 0.911
      above: 1.28
      median: 0.91
    - when: [vendor=amd]
      below: 1.18
      above: 0.853
      median: 0.722
    - when: [vendor=google]
      below: 1.4
      above: 1.45
      median: 1.06
    - when: [vendor=huawei]
      below: 1.41
      above: 1.43
      median: 1.02
    - when: [two_pools]
      below: 1.24
      above: 1.36
      median: 1.09
    - when: [experts]
      below: 1.13
      above: 1.8
      median: 1.54
    - when: [vendor_runs=nvidia/dense]
      below: 1.15
      above: 0.844
      median: 0.879
    - when: [tuning=vendor]
      below: 0.919
      above: 1.33
      median: 1.08
    - when: [recurrent]
      below: 1.09
      above: 1.23
      median: 1.0
    - when: [tp]
      below: 1.15
      above: 1.43
      median: 1.32
    - when: [queued]
      below: 1.04
      above: 1.14
      median: 1.19
    kv_pool:
    - when: []
      below: 0.641
      above: 0.274
      median: 0.192
    - when: [engine=sglang]
      below: 1.29
      above: 1.03
      median: 1.05
    - when: [engine=trtllm]
      below: 1.2
      above: 1.08
      median: 1.11
    - when: [vendor=amd]
      below: 1.43
      above: 1.36
      median: 1.26
    - when: [experts]
      below: 0.791
      above: 1.3
      median: 0.906
    - when: [vendor_runs=nvidia/dense]
      below: 0.724
      above: 0.722
      median: 0.525
    - when: [recurrent]
      below: 1.64
      above: 1.44
      median: 1.14
    - when: [tp]
      below: 1.43
      above: 1.91
      median: 1.98
  correlations: {device: 0.86, family: 0.17, model: 0.71, weights: 0.9, layout: 0.83}
