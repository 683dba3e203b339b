schema_version: 1
training:
- when: [framework=megatron, device=B200]
  timing: {linear: 2.0, launch: 1.1}
measured: [vendor=nvidia]
spreads:
  step:
  - {when: [framework=megatron, device=B200], below: 0.05, above: 0.06, median: 0.02}
