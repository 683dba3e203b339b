# Written by benchmarks/training_accuracy.py; see docs/training.md.
schema_version: 1
training:
- when: []
  timing: {attention: 1.444, collective: 1.059, dispatch: 1.11, elementwise: 1.131, experts: 1.44, gradients: 1.552, launch: 1.174,
    linear: 1.057, network: 1.463, optimizer: 0.956, pipeline: 1.033, step: 1.108}
- when: [architecture=ada]
  timing: {attention: 0.963, linear: 0.957}
- when: [architecture=ampere]
  timing: {attention: 0.939}
- when: [architecture=blackwell]
  timing: {attention: 0.994, linear: 1.039}
- when: [architecture=blackwell_rtx]
  timing: {attention: 1.005, linear: 0.996}
- when: [architecture=cdna3]
  timing: {attention: 1.024, linear: 0.99}
- when: [architecture=cdna4]
  timing: {attention: 1.012, linear: 1.003}
- when: [architecture=hopper]
  timing: {attention: 1.083, linear: 1.016}
- when: [attention_kernel=flash2]
  timing: {attention: 1.416}
- when: [attention_kernel=flash2, architecture=ada]
  timing: {attention: 1.007}
- when: [attention_kernel=flash2, architecture=ampere]
  timing: {attention: 0.776}
- when: [attention_kernel=flash2, architecture=cdna3]
  timing: {attention: 1.325}
- when: [attention_kernel=flash2, architecture=hopper]
  timing: {attention: 1.368}
- when: [attention_kernel=native]
  timing: {attention: 0.806}
- when: [attention_kernel=native, architecture=ada]
  timing: {attention: 0.854}
- when: [attention_kernel=native, architecture=blackwell]
  timing: {attention: 0.975}
- when: [attention_kernel=native, architecture=blackwell_rtx]
  timing: {attention: 1.019}
- when: [attention_kernel=native, architecture=cdna3]
  timing: {attention: 0.831}
- when: [attention_kernel=native, architecture=cdna4]
  timing: {attention: 1.047}
- when: [attention_kernel=native, architecture=hopper]
  timing: {attention: 1.007}
- when: [framework=fsdp]
  timing: {elementwise: 0.899, experts: 1.037, gradients: 0.996, network: 1.074, optimizer: 0.924, step: 0.987}
- when: [framework=megatron]
  timing: {collective: 1.021, dispatch: 1.038, elementwise: 1.097, experts: 1.196, gradients: 1.005, launch: 1.02, network: 1.068, optimizer: 0.992,
    pipeline: 1.012, step: 1.028}
- when: [framework=transformers]
  timing: {elementwise: 1.034, experts: 1.161, gradients: 1.171, launch: 1.039, optimizer: 1.074, step: 1.022}
- when: [kernels=compiled]
  timing: {elementwise: 0.868, experts: 1.095}
- when: [kernels=eager]
  timing: {elementwise: 0.979, experts: 0.976, launch: 1.111}
- when: [kernels=fused]
  timing: {elementwise: 1.231, experts: 1.067, launch: 1.056}
- when: [links=pcie]
  timing: {gradients: 0.419}
- when: [method=full]
  timing: {linear: 0.983}
- when: [method=lora]
  timing: {linear: 1.021}
- when: [precision=bf16]
  timing: {elementwise: 0.92, experts: 1.046, linear: 1.024}
- when: [precision=fp16]
  timing: {elementwise: 1.055, linear: 1.044}
- when: [precision=fp8]
  timing: {elementwise: 1.119, experts: 1.036, linear: 0.947}
- when: [precision=mxfp8]
  timing: {elementwise: 0.883, experts: 0.921, linear: 1.034}
- when: [precision=nvfp4]
  timing: {elementwise: 1.062, experts: 1.017, linear: 0.969}
- when: [tuning=stock]
  timing: {attention: 1.154, collective: 1.266, dispatch: 1.191, elementwise: 0.873, experts: 1.129, gradients: 1.979, launch: 1.081,
    linear: 1.047, network: 1.455, optimizer: 0.906, pipeline: 0.927, step: 1.221}
- when: [tuning=stock, architecture=ada]
  timing: {linear: 0.917}
- when: [tuning=stock, architecture=ampere]
  timing: {linear: 0.996}
- when: [tuning=stock, architecture=blackwell]
  timing: {linear: 1.09}
- when: [tuning=stock, architecture=blackwell_rtx]
  timing: {linear: 0.993}
- when: [tuning=stock, architecture=cdna3]
  timing: {linear: 1.016}
- when: [tuning=stock, architecture=hopper]
  timing: {linear: 1.019}
- when: [tuning=vendor]
  timing: {attention: 0.919, collective: 0.884, dispatch: 1.03, elementwise: 1.198, experts: 1.01, gradients: 1.195, launch: 1.267,
    linear: 0.969, network: 1.449, optimizer: 1.011, pipeline: 1.15}
- when: [tuning=vendor, architecture=blackwell]
  timing: {linear: 0.989}
- when: [tuning=vendor, architecture=cdna3]
  timing: {linear: 0.966}
- when: [tuning=vendor, architecture=cdna4]
  timing: {linear: 1.006}
- when: [tuning=vendor, architecture=hopper]
  timing: {linear: 1.013}
- when: [vendor=amd]
  timing: {attention: 1.152, gradients: 1.168, linear: 0.895, network: 1.026}
- when: [vendor=google]
  timing: {attention: 1.085, gradients: 0.996, linear: 1.1, network: 1.082}
- when: [vendor=nvidia]
  timing: {attention: 0.913, gradients: 1.007, linear: 1.073, network: 1.033}
measured: [vendor=amd, vendor=google, vendor=nvidia]
allocator_slack: 0.254
spreads:
  step:
  - when: []
    below: 0.234
    above: 0.258
    median: 0.111
  - when: [tuning=vendor]
    below: 0.171
    above: 0.146
    median: 0.1
  - when: [adapters]
    below: 0.148
    above: 0.134
    median: 0.076
  - when: [experts]
    below: 0.49
    above: 0.375
    median: 0.268
  memory:
  - when: []
    below: 0.053
    above: 0.171
    median: 0.026
  - when: [method=full]
    below: 0.073
    above: 0.05
    median: 0.003
  - when: [adapters]
    below: 0.05
    above: 0.266
    median: 0.051
  reserved:
  - when: []
    below: 0.118
    above: 0.222
    median: 0.059
  - when: [method=full]
    below: 0.127
    above: 0.208
    median: 0.053
  - when: [adapters]
    below: 0.086
    above: 0.208
    median: 0.06
