# Written by `tcast calibrate` from 5 runs; docs/serving.md explains the keys.
schema_version: 2
engines:
  vllm:
    '0.14':
      timing:
        slowdowns:
          linear: 1.182
          attention: 1.176
          experts: 0.968
          communication: 1.024
          large_steps: 1.088
          kernel_latency: 1.587
        step_us: 1945.0
        sequence_us: 8.87
        admission_us: 131.5
        launch_us: 42.14
        request_ms: 43.68
        prompt_token_us: 4.83
        handover_ms: 20.0
