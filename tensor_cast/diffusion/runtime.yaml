# Written by benchmarks/diffusion_accuracy.py --write.
launch_us: 19.1
collective_us: 95.4
attention_peak_share: 0.575
attention_tflops_per_unit: 2.41
eager_elementwise_slowdown: 1.58
linear_slowdown: 1.0
communication_slowdown: 1.02
vae_slowdown: 23.4
median_error_pct: 5.8
devices:
- B200
- H100
- H20
