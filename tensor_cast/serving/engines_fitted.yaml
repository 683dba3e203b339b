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
          communication: 1.051
          large_steps: 1.127
          kernel_latency: 0.749
        step_us: 531.7
        sequence_us: 13.0
        admission_us: 2905.0
        launch_us: 46.25
        experts_launch_us: 972.7
        request_ms: 14.06
        prompt_token_us: 1.513
        lag_steps: 1.878
        handover_ms: 95.82
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.025
          attention: 1.0
          experts: 0.998
          communication: 1.0
          large_steps: 1.0
          kernel_latency: 1.129
        step_us: 420.3
        sequence_us: 0.161
        admission_us: 572.1
        launch_us: 13.01
        experts_launch_us: 0.0
        unsplit_context_ns: 9.635
        reread_context_ns: 0.005
        request_ms: 0.0
        prompt_token_us: 1.07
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
          linear: 1.04
          attention: 1.0
          experts: 0.948
          communication: 1.048
          large_steps: 1.056
          kernel_latency: 1.162
        step_us: 410.9
        sequence_us: 5.102
        admission_us: 1014.0
        launch_us: 30.0
        experts_launch_us: 200.0
        request_ms: 10.0
        prompt_token_us: 1.0
        lag_steps: 0.083
        handover_ms: 20.0
    '1.1':
      timing:
        slowdowns:
          linear: 1.0
          attention: 1.035
          experts: 1.127
          communication: 1.048
          large_steps: 1.042
          kernel_latency: 0.753
        step_us: 164.1
        sequence_us: 3.647
        admission_us: 691.4
        launch_us: 34.85
        experts_launch_us: 191.4
        request_ms: 13.2
        prompt_token_us: 1.422
        lag_steps: 1.789
        handover_ms: 145.0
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
        step_us: 746.3
        sequence_us: 2.1
        admission_us: 205.4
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
          communication: 1.024
          large_steps: 1.131
          kernel_latency: 0.944
        step_us: 380.9
        sequence_us: 1.303
        admission_us: 1285.0
        launch_us: 42.14
        experts_launch_us: 0.0
        request_ms: 11.61
        prompt_token_us: 2.778
        lag_steps: 1.978
        handover_ms: 20.0
    '0.8':
      timing:
        slowdowns:
          linear: 1.065
          attention: 1.042
          experts: 1.063
          communication: 1.044
          large_steps: 1.158
          kernel_latency: 1.152
        step_us: 609.0
        sequence_us: 5.622
        admission_us: 2047.0
        launch_us: 30.0
        experts_launch_us: 198.7
        request_ms: 10.01
        prompt_token_us: 1.002
        lag_steps: 0.408
        handover_ms: 20.0
vendors:
  amd:
    linear: 1.001
    attention: 1.031
    experts: 1.081
    communication: 1.027
    large_steps: 1.054
    kernel_latency: 1.014
    launch: 1.444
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
    tpot_pct: 9.6
    throughput_pct: 11.0
  new_device:
    ttft_pct: 15.9
    tpot_pct: 9.9
    throughput_pct: 11.3
  disaggregated:
    ttft_pct: 50.1
    tpot_pct: 11.8
    throughput_pct: 13.2
