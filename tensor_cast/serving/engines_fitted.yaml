# Written by `tcast calibrate` from 2,383 runs; docs/serving.md explains the keys.
schema_version: 1
engines:
  sglang:
    '0':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.089
          experts: 0.936
          communication: 1.052
          large_steps: 1.128
          kernel_latency: 0.749
        step_us: 531.7
        sequence_us: 13.01
        admission_us: 2827.0
        launch_us: 46.23
        experts_launch_us: 972.5
        request_ms: 14.08
        prompt_token_us: 1.515
        lag_steps: 1.879
        handover_ms: 96.04
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.048
          attention: 1.0
          experts: 1.005
          communication: 1.004
          large_steps: 1.0
          kernel_latency: 1.2
        step_us: 445.2
        sequence_us: 3.829
        admission_us: 64.0
        launch_us: 13.56
        experts_launch_us: 0.0
        request_ms: 0.072
        prompt_token_us: 1.073
        lag_steps: 1.0
        handover_ms: 20.0
    '0.19':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.0
          experts: 1.0
          communication: 1.017
          large_steps: 1.011
          kernel_latency: 1.056
        step_us: 261.8
        sequence_us: 2.807
        admission_us: 0.0
        launch_us: 30.0
        experts_launch_us: 200.0
        request_ms: 9.998
        prompt_token_us: 1.0
        lag_steps: 1.0
        handover_ms: 20.0
    '1.0':
      timing:
        slowdowns:
          linear: 1.039
          attention: 1.0
          experts: 0.947
          communication: 1.048
          large_steps: 1.056
          kernel_latency: 1.162
        step_us: 413.3
        sequence_us: 5.092
        admission_us: 829.0
        launch_us: 30.0
        experts_launch_us: 200.0
        request_ms: 9.763
        prompt_token_us: 1.004
        lag_steps: 0.0
        handover_ms: 20.0
    '1.1':
      timing:
        slowdowns:
          linear: 1.0
          attention: 1.034
          experts: 1.128
          communication: 1.047
          large_steps: 1.043
          kernel_latency: 0.753
        step_us: 164.0
        sequence_us: 3.641
        admission_us: 530.4
        launch_us: 35.1
        experts_launch_us: 198.2
        request_ms: 13.18
        prompt_token_us: 1.424
        lag_steps: 1.805
        handover_ms: 145.4
  vllm:
    '0':
      timing:
        slowdowns:
          linear: 1.004
          attention: 1.039
          experts: 1.0
          communication: 1.0
          large_steps: 1.025
          kernel_latency: 1.088
        step_us: 746.1
        sequence_us: 2.1
        admission_us: 5.445
        launch_us: 30.02
        experts_launch_us: 200.0
        request_ms: 10.09
        prompt_token_us: 1.118
        lag_steps: 1.0
        handover_ms: 20.0
    '0.14':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.018
          experts: 0.968
          communication: 1.025
          large_steps: 1.131
          kernel_latency: 0.944
        step_us: 380.9
        sequence_us: 1.328
        admission_us: 1120.0
        launch_us: 42.38
        experts_launch_us: 0.0
        request_ms: 11.73
        prompt_token_us: 2.781
        lag_steps: 1.992
        handover_ms: 20.0
    '0.8':
      timing:
        slowdowns:
          linear: 1.062
          attention: 1.042
          experts: 1.065
          communication: 1.044
          large_steps: 1.155
          kernel_latency: 1.15
        step_us: 603.0
        sequence_us: 5.646
        admission_us: 2039.0
        launch_us: 30.0
        experts_launch_us: 198.7
        request_ms: 9.899
        prompt_token_us: 0.995
        lag_steps: 0.156
        handover_ms: 20.0
vendors:
  amd:
    linear: 1.002
    attention: 1.032
    experts: 1.081
    communication: 1.028
    large_steps: 1.055
    kernel_latency: 1.018
    launch: 1.445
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
    ttft_pct: 16.4
    tpot_pct: 9.6
    throughput_pct: 11.2
  new_device:
    ttft_pct: 15.9
    tpot_pct: 10.1
    throughput_pct: 11.7
  disaggregated:
    ttft_pct: 50.6
    tpot_pct: 11.8
    throughput_pct: 13.2
