# Written by benchmarks/diffusion_accuracy.py --write.
launch_us: 19.3
collective_us: 84.5
attention_peak_share: 0.579
attention_tflops_per_unit: 2.66
eager_elementwise_slowdown: 1.58
linear_slowdown: 1.04
communication_slowdown: 1.0
output_ms_per_megapixel: 265.0
attention_share_elsewhere: 0.355
median_error_pct: 4.6
below: 0.077
above: 0.097
devices:
- B200
- H100
- H20
