# Written by `tcast calibrate` from 516 runs; see docs/training.md.
schema_version: 1
training:
- when: []
  timing: {attention: 1.509, collective: 1.069, dispatch: 1.135, elementwise: 1.042, experts: 1.444, gradients: 1.553, launch: 1.112,
    linear: 1.054, network: 1.469, optimizer: 0.85, pipeline: 1.028, step: 1.052}
- when: [architecture=ada]
  timing: {attention: 0.958, linear: 0.957}
- when: [architecture=ampere]
  timing: {attention: 0.937}
- when: [architecture=blackwell]
  timing: {attention: 0.979, linear: 1.04}
- when: [architecture=blackwell_rtx]
  timing: {attention: 1.011}
- when: [architecture=cdna3]
  timing: {attention: 1.02, linear: 0.991}
- when: [architecture=cdna4]
  timing: {attention: 1.011, linear: 1.002}
- when: [architecture=hopper]
  timing: {attention: 1.108, linear: 1.012}
- when: [attention_kernel=flash2]
  timing: {attention: 1.349}
- when: [attention_kernel=flash2, architecture=ada]
  timing: {attention: 0.997}
- when: [attention_kernel=flash2, architecture=ampere]
  timing: {attention: 0.771}
- when: [attention_kernel=flash2, architecture=cdna3]
  timing: {attention: 1.323}
- when: [attention_kernel=flash2, architecture=hopper]
  timing: {attention: 1.326}
- when: [attention_kernel=native]
  timing: {attention: 0.86}
- when: [attention_kernel=native, architecture=ada]
  timing: {attention: 0.843}
- when: [attention_kernel=native, architecture=blackwell]
  timing: {attention: 0.92}
- when: [attention_kernel=native, architecture=blackwell_rtx]
  timing: {attention: 1.044}
- when: [attention_kernel=native, architecture=cdna3]
  timing: {attention: 0.818}
- when: [attention_kernel=native, architecture=cdna4]
  timing: {attention: 1.044}
- when: [attention_kernel=native, architecture=hopper]
  timing: {attention: 1.138}
- when: [framework=fsdp]
  timing: {elementwise: 0.901, gradients: 0.989, network: 1.072, optimizer: 0.947, step: 0.982}
- when: [framework=megatron]
  timing: {collective: 1.024, dispatch: 1.047, elementwise: 1.113, gradients: 1.011, launch: 1.039, network: 1.071, optimizer: 1.029,
    pipeline: 1.01, step: 1.032}
- when: [framework=transformers]
  timing: {elementwise: 1.004, gradients: 1.172, optimizer: 0.969, step: 1.005}
- when: [kernels=compiled]
  timing: {elementwise: 0.838, experts: 1.055}
- when: [kernels=eager]
  timing: {elementwise: 0.951, experts: 0.917}
- when: [kernels=fused]
  timing: {elementwise: 1.272, experts: 1.18, launch: 1.112}
- when: [links=pcie]
  timing: {gradients: 0.424}
- when: [method=full]
  timing: {linear: 0.98}
- when: [method=lora]
  timing: {linear: 1.036}
- when: [method=qlora]
  timing: {linear: 0.989}
- when: [precision=bf16]
  timing: {elementwise: 0.905, experts: 1.047, linear: 1.03}
- when: [precision=fp16]
  timing: {elementwise: 1.066, linear: 1.036}
- when: [precision=fp8]
  timing: {elementwise: 1.099, experts: 1.033, linear: 0.948}
- when: [precision=mxfp8]
  timing: {elementwise: 0.896, experts: 0.922, linear: 1.034}
- when: [precision=nvfp4]
  timing: {elementwise: 1.06, experts: 1.017, linear: 0.969}
- when: [tuning=stock]
  timing: {attention: 1.162, collective: 1.279, dispatch: 1.269, elementwise: 0.864, experts: 1.084, gradients: 1.96, launch: 0.988,
    linear: 1.055, network: 1.46, optimizer: 0.716, pipeline: 0.928, step: 1.101}
- when: [tuning=stock, architecture=ada]
  timing: {linear: 0.917}
- when: [tuning=stock, architecture=blackwell]
  timing: {linear: 1.086}
- when: [tuning=stock, architecture=blackwell_rtx]
  timing: {linear: 0.997}
- when: [tuning=stock, architecture=cdna3]
  timing: {linear: 1.016}
- when: [tuning=stock, architecture=hopper]
  timing: {linear: 1.019}
- when: [tuning=vendor]
  timing: {attention: 0.919, collective: 0.891, dispatch: 1.011, elementwise: 1.174, experts: 1.053, gradients: 1.209, launch: 1.247,
    linear: 0.961, network: 1.456, optimizer: 1.017, pipeline: 1.138, step: 1.003}
- when: [tuning=vendor, architecture=blackwell]
  timing: {linear: 0.994}
- when: [tuning=vendor, architecture=cdna3]
  timing: {linear: 0.966}
- when: [tuning=vendor, architecture=cdna4]
  timing: {linear: 1.004}
- when: [tuning=vendor, architecture=hopper]
  timing: {linear: 1.005}
- when: [vendor=amd]
  timing: {attention: 1.131, gradients: 1.164, linear: 0.892, network: 1.028}
- when: [vendor=google]
  timing: {attention: 1.092, gradients: 0.997, linear: 1.102, network: 1.08}
- when: [vendor=nvidia]
  timing: {attention: 0.939, gradients: 1.01, linear: 1.072, network: 1.034}
measured: [vendor=amd, vendor=google, vendor=nvidia]
allocator_slack: 0.14
spreads:
  step:
  - when: []
    below: 0.216
    above: 0.251
    median: 0.103
  - when: [experts]
    below: 0.294
    above: 0.346
    median: 0.216
  - when: [tuning=vendor]
    below: 0.253
    above: 0.313
    median: 0.136
  - when: [adapters]
    below: 0.22
    above: 0.107
    median: 0.091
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
