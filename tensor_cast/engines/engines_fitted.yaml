# Written by `tcast calibrate` from 2,383 runs; docs/serving.md explains the keys.
schema_version: 2
engines:
  sglang:
    '0':
      timing:
        slowdowns:
          linear: 1.015
          attention: 1.099
          experts: 0.978
          communication: 1.052
          large_steps: 1.117
          kernel_latency: 0.765
        step_us: 363.7
        sequence_us: 13.67
        admission_us: 2724.0
        launch_us: 47.28
        latent_launch_us: 1401.0
        request_ms: 13.23
        prompt_token_us: 1.503
        handover_ms: 68.25
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.019
          attention: 1.0
          experts: 0.992
          communication: 1.0
          large_steps: 1.0
          kernel_latency: 1.16
        step_us: 334.7
        sequence_us: 0.0
        admission_us: 709.9
        launch_us: 13.71
        unsplit_context_ns: 10.06
        reread_kib_ns: 0.034
        request_ms: 0.587
        prompt_token_us: 1.127
    '0.19':
      timing:
        slowdowns:
          linear: 1.062
          attention: 1.0
          experts: 1.004
          communication: 1.064
          large_steps: 1.031
          kernel_latency: 1.292
        step_us: 437.5
        sequence_us: 2.889
        admission_us: 70.12
        request_ms: 9.99
        prompt_token_us: 0.998
    '1.1':
      timing:
        slowdowns:
          linear: 1.0
          attention: 1.037
          experts: 1.024
          communication: 1.059
          large_steps: 1.054
          kernel_latency: 0.9
        step_us: 226.1
        sequence_us: 4.697
        admission_us: 705.0
        launch_us: 46.62
        latent_launch_us: 1212.0
        request_ms: 14.37
        prompt_token_us: 1.624
        handover_ms: 50.24
  vllm:
    '0':
      timing:
        slowdowns:
          linear: 1.013
          attention: 1.039
          communication: 1.0
          large_steps: 1.025
          kernel_latency: 1.121
        step_us: 405.5
        sequence_us: 2.095
        admission_us: 205.2
        launch_us: 30.02
        request_ms: 10.08
        prompt_token_us: 1.109
    '0.14':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.024
          experts: 1.015
          communication: 1.036
          large_steps: 1.16
          kernel_latency: 0.956
        step_us: 324.0
        sequence_us: 2.842
        admission_us: 1450.0
        launch_us: 25.57
        request_ms: 15.86
        prompt_token_us: 2.736
    '0.8':
      timing:
        slowdowns:
          linear: 1.068
          attention: 1.049
          experts: 1.03
          communication: 1.044
          large_steps: 1.171
          kernel_latency: 1.192
        step_us: 390.9
        sequence_us: 5.744
        admission_us: 2077.0
        request_ms: 10.03
        prompt_token_us: 1.004
vendors:
  amd:
    linear: 1.0
    attention: 1.018
    experts: 1.024
    communication: 1.013
    large_steps: 1.284
    kernel_latency: 1.009
accuracy:
  devices:
  - A100
  - A100_40GB
  - B200
  - GB200
  - H100
  - H200
  - L40S
  - MI300X
  - MI355X
  new_model:
    ttft_pct: 13.9
    tpot_pct: 8.2
    throughput_pct: 9.9
  new_device:
    ttft_pct: 14.5
    tpot_pct: 9.5
    throughput_pct: 10.1
  disaggregated:
    ttft_pct: 49.2
    tpot_pct: 12.6
    throughput_pct: 14.3
  groups:
    amd:
      ttft_pct: 52.8
      tpot_pct: 14.8
      throughput_pct: 10.1
    nvidia:
      ttft_pct: 12.6
      tpot_pct: 8.0
      throughput_pct: 8.3
    sglang:
      ttft_pct: 51.2
      tpot_pct: 11.2
      throughput_pct: 12.4
    trtllm:
      ttft_pct: 11.4
      tpot_pct: 8.3
      throughput_pct: 7.5
    vllm:
      ttft_pct: 11.6
      tpot_pct: 6.6
      throughput_pct: 10.3
