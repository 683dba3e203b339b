# Written by `tcast calibrate` from 2,383 runs; docs/serving.md explains the keys.
schema_version: 2
engines:
  sglang:
    '0':
      timing:
        slowdowns:
          linear: 1.014
          attention: 1.093
          experts: 0.979
          communication: 1.051
          large_steps: 1.113
          kernel_latency: 0.771
        step_us: 362.8
        sequence_us: 13.68
        admission_us: 2700.0
        launch_us: 44.04
        latent_launch_us: 1228.0
        request_ms: 14.2
        prompt_token_us: 1.551
        handover_ms: 79.51
  trtllm:
    '0':
      timing:
        slowdowns:
          linear: 1.02
          attention: 1.0
          experts: 0.991
          communication: 1.0
          large_steps: 1.0
          kernel_latency: 1.158
        step_us: 334.3
        sequence_us: 0.0
        admission_us: 643.3
        launch_us: 13.79
        unsplit_context_ns: 9.96
        reread_kib_ns: 0.035
        request_ms: 0.637
        prompt_token_us: 1.126
    '0.19':
      timing:
        slowdowns:
          linear: 1.047
          attention: 1.0
          experts: 1.009
          communication: 1.063
          large_steps: 1.032
          kernel_latency: 1.278
        step_us: 382.5
        sequence_us: 3.279
        admission_us: 0.0
        request_ms: 4.722
        prompt_token_us: 0.676
    '1.1':
      timing:
        slowdowns:
          linear: 1.0
          attention: 1.034
          experts: 1.032
          communication: 1.058
          large_steps: 1.047
          kernel_latency: 0.906
        step_us: 225.1
        sequence_us: 4.196
        admission_us: 1185.0
        launch_us: 40.98
        latent_launch_us: 1092.0
        request_ms: 13.59
        prompt_token_us: 1.466
        handover_ms: 90.12
  vllm:
    '0':
      timing:
        slowdowns:
          linear: 1.013
          attention: 1.04
          communication: 1.0
          large_steps: 1.026
          kernel_latency: 1.12
        step_us: 405.2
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
        sequence_us: 2.006
        admission_us: 1363.0
        launch_us: 42.94
        request_ms: 11.48
        prompt_token_us: 2.673
    '0.8':
      timing:
        slowdowns:
          linear: 1.069
          attention: 1.044
          experts: 1.031
          communication: 1.042
          large_steps: 1.169
          kernel_latency: 1.19
        step_us: 389.1
        sequence_us: 5.515
        admission_us: 2085.0
        request_ms: 7.019
        prompt_token_us: 0.741
vendors:
  amd:
    linear: 1.0
    attention: 1.017
    experts: 1.025
    communication: 1.015
    large_steps: 1.307
    kernel_latency: 1.01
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
    ttft_pct: 14.3
    tpot_pct: 8.4
    throughput_pct: 9.9
  new_device:
    ttft_pct: 14.1
    tpot_pct: 9.3
    throughput_pct: 10.1
  disaggregated:
    ttft_pct: 47.3
    tpot_pct: 13.2
    throughput_pct: 14.0
  groups:
    amd:
      ttft_pct: 53.7
      tpot_pct: 13.5
      throughput_pct: 10.2
    nvidia:
      ttft_pct: 12.9
      tpot_pct: 8.2
      throughput_pct: 8.3
    sglang:
      ttft_pct: 48.6
      tpot_pct: 11.1
      throughput_pct: 11.2
    trtllm:
      ttft_pct: 10.8
      tpot_pct: 8.3
      throughput_pct: 7.4
    vllm:
      ttft_pct: 12.6
      tpot_pct: 7.4
      throughput_pct: 10.8
