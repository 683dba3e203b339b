# Written by `tcast calibrate` from 516 runs; see docs/training.md.
schema_version: 1
training:
- when: []
  timing: {attention: 1.603, collective: 1.065, dispatch: 1.137, elementwise: 1.038, experts: 1.456, gradients: 1.394, launch: 1.112,
    linear: 1.049, network: 1.467, optimizer: 0.866, pipeline: 1.027, step: 1.068}
- when: [architecture=ada]
  timing: {attention: 0.956, linear: 0.955}
- when: [architecture=ampere]
  timing: {attention: 0.928}
- when: [architecture=blackwell]
  timing: {attention: 0.982, linear: 1.043}
- when: [architecture=blackwell_rtx]
  timing: {attention: 1.01, linear: 0.996}
- when: [architecture=cdna3]
  timing: {attention: 1.047, linear: 0.991}
- when: [architecture=cdna4]
  timing: {attention: 1.005}
- when: [architecture=hopper]
  timing: {attention: 1.102, linear: 1.013}
- when: [attention_kernel=flash2]
  timing: {attention: 1.408}
- when: [attention_kernel=flash2, architecture=ada]
  timing: {attention: 0.994}
- when: [attention_kernel=flash2, architecture=ampere]
  timing: {attention: 0.742}
- when: [attention_kernel=flash2, architecture=cdna3]
  timing: {attention: 1.499}
- when: [attention_kernel=flash2, architecture=hopper]
  timing: {attention: 1.272}
- when: [attention_kernel=native]
  timing: {attention: 0.842}
- when: [attention_kernel=native, architecture=ada]
  timing: {attention: 0.84}
- when: [attention_kernel=native, architecture=blackwell]
  timing: {attention: 0.931}
- when: [attention_kernel=native, architecture=blackwell_rtx]
  timing: {attention: 1.043}
- when: [attention_kernel=native, architecture=cdna3]
  timing: {attention: 0.802}
- when: [attention_kernel=native, architecture=cdna4]
  timing: {attention: 1.022}
- when: [attention_kernel=native, architecture=hopper]
  timing: {attention: 1.158}
- when: [framework=fsdp]
  timing: {elementwise: 0.9, gradients: 0.947, network: 1.07, optimizer: 0.948, step: 0.984}
- when: [framework=megatron]
  timing: {collective: 1.023, dispatch: 1.047, elementwise: 1.111, gradients: 1.073, launch: 1.039, network: 1.072, optimizer: 1.031,
    pipeline: 1.01, step: 1.034}
- when: [framework=transformers]
  timing: {elementwise: 1.006, gradients: 1.109, optimizer: 0.971, step: 1.006}
- when: [kernels=compiled]
  timing: {elementwise: 0.84, experts: 1.057}
- when: [kernels=eager]
  timing: {elementwise: 0.952, experts: 0.925}
- when: [kernels=fused]
  timing: {elementwise: 1.267, experts: 1.171, launch: 1.112}
- when: [method=full]
  timing: {linear: 0.98}
- when: [method=lora]
  timing: {linear: 1.037}
- when: [method=qlora]
  timing: {linear: 0.987}
- when: [precision=bf16]
  timing: {elementwise: 0.902, experts: 1.047, linear: 1.029}
- when: [precision=fp16]
  timing: {elementwise: 1.066, linear: 1.036}
- when: [precision=fp8]
  timing: {elementwise: 1.095, experts: 1.034, linear: 0.947}
- when: [precision=mxfp8]
  timing: {elementwise: 0.898, experts: 0.922, linear: 1.033}
- when: [precision=nvfp4]
  timing: {elementwise: 1.064, experts: 1.017, linear: 0.97}
- when: [tuning=stock]
  timing: {attention: 1.181, collective: 1.264, dispatch: 1.273, elementwise: 0.865, experts: 1.089, gradients: 1.542, launch: 0.988,
    linear: 1.054, network: 1.452, optimizer: 0.738, pipeline: 0.925, step: 1.133}
- when: [tuning=stock, architecture=ada]
  timing: {linear: 0.915}
- when: [tuning=stock, architecture=blackwell]
  timing: {linear: 1.092}
- when: [tuning=stock, architecture=blackwell_rtx]
  timing: {linear: 0.992}
- when: [tuning=stock, architecture=cdna3]
  timing: {linear: 1.018}
- when: [tuning=stock, architecture=hopper]
  timing: {linear: 1.018}
- when: [tuning=vendor]
  timing: {attention: 0.913, collective: 0.895, dispatch: 1.011, elementwise: 1.172, experts: 1.051, gradients: 1.243, launch: 1.246,
    linear: 0.96, network: 1.459, optimizer: 1.021, pipeline: 1.138, step: 1.005}
- when: [tuning=vendor, architecture=blackwell]
  timing: {linear: 0.994}
- when: [tuning=vendor, architecture=cdna3]
  timing: {linear: 0.965}
- when: [tuning=vendor, architecture=hopper]
  timing: {linear: 1.007}
- when: [vendor=amd]
  timing: {attention: 1.229, gradients: 1.087, linear: 0.877, network: 1.029}
- when: [vendor=google]
  timing: {attention: 1.088, gradients: 1.002, linear: 1.109, network: 1.081}
- when: [vendor=nvidia]
  timing: {attention: 0.886, gradients: 1.034, linear: 1.079, network: 1.033}
measured: [vendor=amd, vendor=google, vendor=nvidia]
spreads:
  step:
  - when: []
    below: 0.212
    above: 0.261
    median: 0.099
  - when: [experts]
    below: 0.283
    above: 0.36
    median: 0.206
  - when: [tuning=vendor]
    below: 0.248
    above: 0.324
    median: 0.142
  - when: [adapters]
    below: 0.217
    above: 0.117
    median: 0.09
  memory:
  - when: []
    below: 0.05
    above: 0.234
    median: 0.016
  - when: [method=full]
    below: 0.05
    above: 0.05
    median: 0.002
  - when: [adapters]
    below: 0.05
    above: 0.285
    median: 0.081
