# Written by `tcast calibrate` from 2,383 runs; docs/serving.md explains the keys.
schema_version: 1
engines:
  sglang:
    '0':
      timing:
        slowdowns:
          linear: 1.012
          attention: 1.097
          experts: 0.98
          communication: 1.053
          large_steps: 1.111
          kernel_latency: 0.776
        step_us: 360.0
        sequence_us: 13.66
        admission_us: 2699.0
        launch_us: 44.84
        latent_launch_us: 1241.0
        request_ms: 14.48
        prompt_token_us: 1.532
        lag_steps: 1.878
        handover_ms: 111.1
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.02
          attention: 1.0
          experts: 0.992
          communication: 1.0
          large_steps: 1.0
          kernel_latency: 1.157
        step_us: 332.8
        sequence_us: 0.0
        admission_us: 632.9
        launch_us: 13.79
        unsplit_context_ns: 10.02
        reread_kib_ns: 0.035
        request_ms: 0.652
        prompt_token_us: 1.126
    '0.19':
      timing:
        slowdowns:
          linear: 1.043
          attention: 1.0
          experts: 1.01
          communication: 1.06
          large_steps: 1.034
          kernel_latency: 1.269
        step_us: 358.9
        sequence_us: 3.279
        admission_us: 0.0
        request_ms: 9.996
        prompt_token_us: 0.999
        lag_steps: 0.0
    '1.1':
      timing:
        slowdowns:
          linear: 1.0
          attention: 1.034
          experts: 1.032
          communication: 1.058
          large_steps: 1.048
          kernel_latency: 0.903
        step_us: 228.4
        sequence_us: 4.182
        admission_us: 1206.0
        launch_us: 41.12
        latent_launch_us: 1102.0
        request_ms: 13.67
        prompt_token_us: 1.479
        lag_steps: 1.75
        handover_ms: 88.57
  vllm:
    '0':
      timing:
        slowdowns:
          linear: 1.013
          attention: 1.04
          communication: 1.0
          large_steps: 1.026
          kernel_latency: 1.12
        step_us: 405.1
        sequence_us: 2.095
        admission_us: 205.1
        launch_us: 30.02
        request_ms: 10.08
        prompt_token_us: 1.109
    '0.14':
      timing:
        slowdowns:
          linear: 1.006
          attention: 1.021
          experts: 1.011
          communication: 1.027
          large_steps: 1.135
          kernel_latency: 0.959
        step_us: 324.8
        sequence_us: 2.005
        admission_us: 1363.0
        launch_us: 42.94
        request_ms: 11.48
        prompt_token_us: 2.673
        lag_steps: 1.925
    '0.8':
      timing:
        slowdowns:
          linear: 1.068
          attention: 1.046
          experts: 1.03
          communication: 1.047
          large_steps: 1.171
          kernel_latency: 1.171
        step_us: 382.7
        sequence_us: 5.504
        admission_us: 2083.0
        request_ms: 10.01
        prompt_token_us: 1.003
        lag_steps: 0.398
vendors:
  amd:
    linear: 1.003
    attention: 1.034
    experts: 1.029
    communication: 1.028
    large_steps: 1.056
    kernel_latency: 1.04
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
    ttft_pct: 14.2
    tpot_pct: 8.4
    throughput_pct: 9.8
  new_device:
    ttft_pct: 14.1
    tpot_pct: 9.0
    throughput_pct: 10.1
  disaggregated:
    ttft_pct: 47.0
    tpot_pct: 13.2
    throughput_pct: 14.4
