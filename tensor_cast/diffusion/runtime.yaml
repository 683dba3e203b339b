# Written by benchmarks/diffusion_accuracy.py --write.
launch_us: 16.2
collective_us: 129.0
attention_peak_share: 0.578
attention_tflops_per_unit: 2.68
eager_elementwise_slowdown: 1.59
linear_slowdown: 1.0
communication_slowdown: 1.0
output_ms_per_megapixel: 258.0
attention_share_elsewhere: 0.357
errors:
  below: 0.0666
  above: 0.0905
  median: 0.0425
devices:
- B200
- H100
- H20
