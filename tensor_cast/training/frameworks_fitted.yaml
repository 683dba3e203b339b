# Written by benchmarks/training_accuracy.py; see docs/training.md.
schema_version: 1
training:
- when: []
  timing: {attention: 1.626, collective: 1.063, dispatch: 1.14, elementwise: 0.969, experts: 1.386, gradients: 1.354, launch: 1.145,
    linear: 1.09, network: 1.362, pipeline: 0.981, step: 1.068}
- when: [architecture=ada]
  timing: {attention: 0.976, linear: 0.975}
- when: [architecture=ampere]
  timing: {attention: 0.933}
- when: [architecture=blackwell]
  timing: {attention: 0.998, linear: 1.028}
- when: [architecture=blackwell_rtx]
  timing: {linear: 0.994}
- when: [architecture=cdna3]
  timing: {attention: 1.093}
- when: [architecture=cdna4]
  timing: {attention: 0.982, linear: 0.995}
- when: [architecture=hopper]
  timing: {attention: 1.061, linear: 1.009}
- when: [attention_kernel=flash2]
  timing: {attention: 1.47}
- when: [attention_kernel=flash2, architecture=ada]
  timing: {attention: 0.995}
- when: [attention_kernel=flash2, architecture=ampere]
  timing: {attention: 0.758}
- when: [attention_kernel=flash2, architecture=cdna3]
  timing: {attention: 1.472}
- when: [attention_kernel=flash2, architecture=hopper]
  timing: {attention: 1.324}
- when: [attention_kernel=native]
  timing: {attention: 0.811}
- when: [attention_kernel=native, architecture=ada]
  timing: {attention: 0.911}
- when: [attention_kernel=native, architecture=blackwell]
  timing: {attention: 0.99}
- when: [attention_kernel=native, architecture=cdna3]
  timing: {attention: 0.971}
- when: [attention_kernel=native, architecture=cdna4]
  timing: {attention: 0.928}
- when: [attention_kernel=native, architecture=hopper]
  timing: {attention: 0.957}
- when: [framework=fsdp]
  timing: {elementwise: 0.895, experts: 1.079, gradients: 1.025, network: 1.052, optimizer: 0.93, step: 0.99}
- when: [framework=megatron]
  timing: {collective: 1.022, dispatch: 1.048, elementwise: 1.053, experts: 1.286, gradients: 1.032, launch: 1.011, network: 1.063,
    optimizer: 1.012, pipeline: 0.993, step: 1.014}
- when: [framework=transformers]
  timing: {elementwise: 1.055, gradients: 1.053, launch: 1.039, optimizer: 1.061, step: 1.02}
- when: [kernels=compiled]
  timing: {elementwise: 0.863, experts: 1.073}
- when: [kernels=eager]
  timing: {elementwise: 1.02, experts: 0.957, launch: 1.112}
- when: [kernels=fused]
  timing: {elementwise: 1.124, experts: 1.095, launch: 1.03}
- when: [links=pcie]
  timing: {gradients: 0.628}
- when: [method=full]
  timing: {linear: 0.993}
- when: [method=lora]
  timing: {linear: 1.007}
- when: [method=qlora]
  timing: {linear: 1.006}
- when: [precision=bf16]
  timing: {elementwise: 0.963, experts: 1.024, linear: 0.986}
- when: [precision=fp16]
  timing: {elementwise: 1.055, linear: 1.045}
- when: [precision=fp8]
  timing: {elementwise: 0.995, experts: 1.017, linear: 0.985}
- when: [precision=mxfp8]
  timing: {elementwise: 0.972, experts: 0.966, linear: 1.023}
- when: [precision=nvfp4]
  timing: {elementwise: 1.013, experts: 1.008, linear: 0.985}
- when: [tuning=stock]
  timing: {attention: 1.119, collective: 1.3, dispatch: 1.223, elementwise: 0.97, experts: 1.059, gradients: 1.634, launch: 1.133, linear: 1.024,
    network: 1.487, optimizer: 0.974, pipeline: 0.957, step: 1.123}
- when: [tuning=stock, architecture=ada]
  timing: {linear: 0.951}
- when: [tuning=stock, architecture=ampere]
  timing: {linear: 0.997}
- when: [tuning=stock, architecture=blackwell]
  timing: {linear: 1.057}
- when: [tuning=stock, architecture=blackwell_rtx]
  timing: {linear: 0.988}
- when: [tuning=stock, architecture=cdna3]
  timing: {linear: 1.008}
- when: [tuning=stock, architecture=hopper]
  timing: {linear: 1.013}
- when: [tuning=vendor]
  timing: {attention: 0.966, collective: 0.868, dispatch: 1.056, elementwise: 1.019, experts: 1.062, gradients: 1.108, launch: 1.154,
    linear: 0.998, network: 1.231, optimizer: 1.026, pipeline: 1.008, step: 1.013}
- when: [tuning=vendor, architecture=cdna3]
  timing: {linear: 0.994}
- when: [tuning=vendor, architecture=cdna4]
  timing: {linear: 0.99}
- when: [tuning=vendor, architecture=hopper]
  timing: {linear: 1.005}
- when: [vendor=amd]
  timing: {attention: 1.326, gradients: 1.084, linear: 0.936, network: 0.977}
- when: [vendor=google]
  timing: {attention: 1.045, gradients: 0.985, linear: 1.097, network: 1.054}
- when: [vendor=nvidia]
  timing: {attention: 0.86, gradients: 1.044, linear: 1.061, network: 1.085}
measured: [vendor=amd, vendor=google, vendor=nvidia]
allocator_slack: 0.254
accuracy:
  spreads:
    step:
    - when: []
      below: 0.22
      above: 0.734
      median: 0.117
    - when: [tuning=vendor]
      below: 0.765
      above: 0.562
      median: 0.767
    - when: [adapters]
      below: 0.709
      above: 0.71
      median: 0.637
    - when: [experts]
      below: 1.9
      above: 2.35
      median: 1.71
    memory:
    - when: []
      below: 0.0818
      above: 0.028
      median: 0.0233
    - when: [adapters]
      below: 0.991
      above: 7.57
      median: 2.4
    - when: [experts]
      below: 0.558
      above: 0.715
      median: 0.726
    reserved:
    - when: []
      below: 0.131
      above: 0.236
      median: 0.0598
