# Written by benchmarks/diffusion_accuracy.py --write.
launch_us: 18.2
collective_us: 101.0
attention_peak_share: 0.58
attention_tflops_per_unit: 2.7
eager_elementwise_slowdown: 1.61
linear_slowdown: 1.03
communication_slowdown: 1.0
output_ms_per_megapixel: 266.0
attention_share_elsewhere: 0.36
errors:
  below: 0.0593
  above: 0.0888
  median: 0.0397
devices:
- B200
- H100
- H20
