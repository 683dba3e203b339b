# Written by `tcast calibrate` from 2,383 runs; docs/serving.md explains the keys.
schema_version: 1
engines:
  sglang:
    '0':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.09
          experts: 0.937
          communication: 1.052
          large_steps: 1.132
          kernel_latency: 0.751
        step_us: 515.8
        sequence_us: 12.99
        admission_us: 2833.0
        launch_us: 46.32
        experts_launch_us: 978.6
        request_ms: 13.99
        prompt_token_us: 1.513
        lag_steps: 1.818
        handover_ms: 95.88
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.053
          attention: 0.927
          experts: 1.004
          communication: 0.999
          large_steps: 1.0
          kernel_latency: 1.218
        step_us: 534.5
        sequence_us: 5.077
        admission_us: 0.0
        launch_us: 12.96
        experts_launch_us: 0.0
        request_ms: 0.057
        prompt_token_us: 1.087
        lag_steps: 1.0
        handover_ms: 20.0
    '0.19':
      timing:
        slowdowns:
          linear: 1.011
          attention: 0.961
          experts: 1.0
          communication: 1.015
          large_steps: 1.018
          kernel_latency: 1.061
        step_us: 265.2
        sequence_us: 2.893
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
          linear: 1.042
          attention: 0.957
          experts: 0.946
          communication: 1.049
          large_steps: 1.062
          kernel_latency: 1.163
        step_us: 427.4
        sequence_us: 5.258
        admission_us: 878.2
        launch_us: 30.0
        experts_launch_us: 200.0
        request_ms: 9.759
        prompt_token_us: 1.003
        lag_steps: 0.0
        handover_ms: 20.0
    '1.1':
      timing:
        slowdowns:
          linear: 0.97
          attention: 1.037
          experts: 1.113
          communication: 1.043
          large_steps: 1.056
          kernel_latency: 0.794
        step_us: 154.2
        sequence_us: 3.755
        admission_us: 576.6
        launch_us: 34.6
        experts_launch_us: 195.8
        request_ms: 13.27
        prompt_token_us: 1.407
        lag_steps: 1.82
        handover_ms: 144.8
  vllm:
    '0':
      timing:
        slowdowns:
          linear: 1.005
          attention: 1.04
          experts: 1.0
          communication: 1.0
          large_steps: 1.025
          kernel_latency: 1.102
        step_us: 760.2
        sequence_us: 2.104
        admission_us: 5.617
        launch_us: 30.02
        experts_launch_us: 200.0
        request_ms: 10.09
        prompt_token_us: 1.119
        lag_steps: 1.0
        handover_ms: 20.0
    '0.14':
      timing:
        slowdowns:
          linear: 1.008
          attention: 1.019
          experts: 0.969
          communication: 1.025
          large_steps: 1.132
          kernel_latency: 0.943
        step_us: 378.1
        sequence_us: 1.349
        admission_us: 1119.0
        launch_us: 42.35
        experts_launch_us: 0.0
        request_ms: 11.73
        prompt_token_us: 2.78
        lag_steps: 1.99
        handover_ms: 20.0
    '0.8':
      timing:
        slowdowns:
          linear: 1.062
          attention: 1.042
          experts: 1.069
          communication: 1.045
          large_steps: 1.157
          kernel_latency: 1.152
        step_us: 603.1
        sequence_us: 5.653
        admission_us: 2033.0
        launch_us: 30.0
        experts_launch_us: 198.7
        request_ms: 9.9
        prompt_token_us: 0.995
        lag_steps: 0.163
        handover_ms: 20.0
vendors:
  amd:
    linear: 1.002
    attention: 1.031
    experts: 1.079
    communication: 1.027
    large_steps: 1.055
    kernel_latency: 1.018
    launch: 1.449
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
    ttft_pct: 16.3
    tpot_pct: 9.5
    throughput_pct: 11.1
  new_device:
    ttft_pct: 16.0
    tpot_pct: 10.1
    throughput_pct: 11.6
  disaggregated:
    ttft_pct: 50.0
    tpot_pct: 13.1
    throughput_pct: 13.2
