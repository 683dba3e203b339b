# Written by benchmarks/training_accuracy.py; see docs/training.md.
schema_version: 1
training:
- when: []
  timing: {attention: 1.628, collective: 1.063, dispatch: 1.138, elementwise: 0.955, experts: 1.394, gradients: 1.355, launch: 1.145,
    linear: 1.088, network: 1.361, optimizer: 0.994, pipeline: 0.982, step: 1.034}
- when: [architecture=ada]
  timing: {attention: 0.974, linear: 0.974}
- when: [architecture=ampere]
  timing: {attention: 0.934}
- when: [architecture=blackwell]
  timing: {attention: 0.998, linear: 1.028}
- when: [architecture=blackwell_rtx]
  timing: {attention: 0.997, linear: 0.993}
- when: [architecture=cdna3]
  timing: {attention: 1.093}
- when: [architecture=cdna4]
  timing: {attention: 0.981, linear: 0.995}
- when: [architecture=hopper]
  timing: {attention: 1.064, linear: 1.01}
- when: [attention_kernel=flash2]
  timing: {attention: 1.469}
- when: [attention_kernel=flash2, architecture=ada]
  timing: {attention: 0.989}
- when: [attention_kernel=flash2, architecture=ampere]
  timing: {attention: 0.761}
- when: [attention_kernel=flash2, architecture=cdna3]
  timing: {attention: 1.472}
- when: [attention_kernel=flash2, architecture=hopper]
  timing: {attention: 1.327}
- when: [attention_kernel=native]
  timing: {attention: 0.811}
- when: [attention_kernel=native, architecture=ada]
  timing: {attention: 0.912}
- when: [attention_kernel=native, architecture=blackwell]
  timing: {attention: 0.99}
- when: [attention_kernel=native, architecture=blackwell_rtx]
  timing: {attention: 0.987}
- when: [attention_kernel=native, architecture=cdna3]
  timing: {attention: 0.971}
- when: [attention_kernel=native, architecture=cdna4]
  timing: {attention: 0.928}
- when: [attention_kernel=native, architecture=hopper]
  timing: {attention: 0.966}
- when: [framework=fsdp]
  timing: {elementwise: 0.898, experts: 1.077, gradients: 1.025, network: 1.051, optimizer: 0.932, step: 0.991}
- when: [framework=megatron]
  timing: {collective: 1.022, dispatch: 1.048, elementwise: 1.053, experts: 1.284, gradients: 1.033, launch: 1.011, network: 1.063,
    optimizer: 1.015, pipeline: 0.993, step: 1.013}
- when: [framework=transformers]
  timing: {elementwise: 1.049, experts: 1.008, gradients: 1.053, launch: 1.039, optimizer: 1.055, step: 1.008}
- when: [kernels=compiled]
  timing: {elementwise: 0.857, experts: 1.071}
- when: [kernels=eager]
  timing: {elementwise: 1.021, experts: 0.961, launch: 1.113}
- when: [kernels=fused]
  timing: {elementwise: 1.124, experts: 1.094, launch: 1.03}
- when: [links=pcie]
  timing: {gradients: 0.628}
- when: [method=full]
  timing: {linear: 0.996}
- when: [method=lora]
  timing: {linear: 1.004}
- when: [method=qlora]
  timing: {linear: 1.006}
- when: [precision=bf16]
  timing: {elementwise: 0.964, experts: 1.024, linear: 0.986}
- when: [precision=fp16]
  timing: {elementwise: 1.055, linear: 1.044}
- when: [precision=fp8]
  timing: {elementwise: 0.99, experts: 1.018, linear: 0.985}
- when: [precision=mxfp8]
  timing: {elementwise: 0.973, experts: 0.966, linear: 1.022}
- when: [precision=nvfp4]
  timing: {elementwise: 1.014, experts: 1.008, linear: 0.986}
- when: [tuning=stock]
  timing: {attention: 1.118, collective: 1.303, dispatch: 1.221, elementwise: 0.966, experts: 1.062, gradients: 1.639, launch: 1.132,
    linear: 1.024, network: 1.49, optimizer: 0.964, pipeline: 0.957, step: 1.055}
- when: [tuning=stock, architecture=ada]
  timing: {linear: 0.95}
- when: [tuning=stock, architecture=blackwell]
  timing: {linear: 1.058}
- when: [tuning=stock, architecture=blackwell_rtx]
  timing: {linear: 0.986}
- when: [tuning=stock, architecture=cdna3]
  timing: {linear: 1.008}
- when: [tuning=stock, architecture=hopper]
  timing: {linear: 1.014}
- when: [tuning=vendor]
  timing: {attention: 0.967, collective: 0.865, dispatch: 1.055, elementwise: 1.019, experts: 1.062, gradients: 1.107, launch: 1.155,
    linear: 0.998, network: 1.229, optimizer: 1.026, pipeline: 1.008, step: 1.012}
- when: [tuning=vendor, architecture=cdna3]
  timing: {linear: 0.994}
- when: [tuning=vendor, architecture=cdna4]
  timing: {linear: 0.99}
- when: [tuning=vendor, architecture=hopper]
  timing: {linear: 1.005}
- when: [vendor=amd]
  timing: {attention: 1.326, gradients: 1.084, linear: 0.937, network: 0.977}
- when: [vendor=google]
  timing: {attention: 1.046, gradients: 0.985, linear: 1.097, network: 1.054}
- when: [vendor=nvidia]
  timing: {attention: 0.86, gradients: 1.045, linear: 1.059, network: 1.085}
measured: [vendor=amd, vendor=google, vendor=nvidia]
allocator_slack: 0.254
accuracy:
  spreads:
    step:
    - when: []
      below: 0.21
      above: 0.768
      median: 0.113
    - when: [tuning=vendor]
      below: 0.718
      above: 0.519
      median: 0.866
    - when: [adapters]
      below: 0.829
      above: 0.684
      median: 0.575
    - when: [experts]
      below: 2.02
      above: 2.66
      median: 1.63
    memory:
    - when: []
      below: 0.076
      above: 0.0234
      median: 0.02
    - when: [adapters]
      below: 1.1
      above: 11.9
      median: 2.47
    - when: [experts]
      below: 0.542
      above: 0.855
    reserved:
    - when: []
      below: 0.131
      above: 0.236
      median: 0.0598
