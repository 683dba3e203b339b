# What a stored file may name, and the values that a stored profile leaves to defaults.
profile:
  DeviceProfile: [schema_version, name, extends, vendor, description, architecture, made_up, power_w, compute,
    memory, comm_grid, efficiency, launch_us, sources, calibration]
  AttentionFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup, cache_reach,
    replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, tile_keys, window_keys, softmax_flops,
    wide_head_cost, sequence_us, block_us, token_us, walk_us, split_keys, serial_us, serial_exponent, query_passes,
    write_passes, unskipped_share]
  Calibration: [gemm, attention_prefill, attention_decode, mla_prefill, mla_decode, moe, linear_attention,
    elementwise, collective]
  CollectiveFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup, cache_reach,
    replay_us, dispatch_us, rows, median_error_pct, typical, tree_step_us, tree_efficiency, ring_setup_us,
    ring_step_us, ring_efficiency, bulk_setup_us, bulk_step_us, bulk_efficiency, scaling, wide_scaling, network_step_us,
    network_efficiency]
  Compute: [matrix_tflops, vector_tflops, units]
  Efficiency: [compute, memory]
  ExpertsFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup, cache_reach,
    replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, ragged_rows, tile_columns, pipeline_depth,
    reread_passes, up_depth_us, down_depth_us, local_passes, global_passes, inner_passes, token_passes, sort_us,
    sort_exponent, expert_us, ep_rows]
  GemmFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup, cache_reach,
    replay_us, dispatch_us, rows, median_error_pct, typical, tile_rows, ragged_share, wave_share, pipeline_depth,
    throttling, repack_passes, feed_cost, depth_us, depth_exponent, large_tile_us, output_passes, input_passes,
    unaligned_cost]
  LaunchCosts: [matrix, vector, collective, eager]
  Level: [group_size, topology, bandwidth_gb_s, latency_us, efficiency]
  Memory: [capacity_gib, bandwidth_gb_s, cache_mib]
  Rates: [fp32, tf32, bf16, fp16, fp8, int8, nvfp4, mxfp4]
  StreamFit: [floor_us, compute_efficiency, memory_efficiency, ramp_us, sharpness, cache_speedup, cache_reach,
    replay_us, dispatch_us, rows, median_error_pct, typical, row_us, serial_us, serial_exponent]
defaults:
  AttentionFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, split_keys=1.0, serial_exponent=1.0]
  CollectiveFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, tree_efficiency=1.0, ring_efficiency=1.0, bulk_efficiency=1.0, scaling=1.0, wide_scaling=1.0,
    network_efficiency=1.0]
  ExpertsFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, sort_exponent=1.0]
  GemmFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, depth_exponent=1.0]
  LaunchCosts: [eager=10]
  Level: [topology=switch]
  StreamFit: [compute_efficiency=1.0, memory_efficiency=1.0, sharpness=inf, cache_speedup=1.0, cache_reach=1.0,
    typical=True, serial_exponent=1.0]
built in:
  devices: [MI250X, MI300X, MI325X, MI355X, TRAINIUM2, TPU_V5E, TPU_V5P, TPU_V6E, ATLAS_350_425T_112G, ATLAS_350_425T_84G,
    ATLAS_800_A2_280T_32G_PCIE, ATLAS_800_A2_280T_64G, ATLAS_800_A2_280T_64G_PCIE, ATLAS_800_A2_313T_64G, ATLAS_800_A2_376T_64G,
    ATLAS_800_A3_560T_128G_DIE, ATLAS_800_A3_560T_128G_DIE_ROCE, ATLAS_800_A3_752T_128G_DIE, ARC_B60, GAUDI2,
    GAUDI3, TEST_DEVICE, A100, A100_40GB, A100_PCIE, A10G, B200, B300, GB200, GB300, GH200, H100, H100_NVL,
    H100_PCIE, H20, H200, H800, L4, L40S, RTX_4090, RTX_5090, RTX_PRO_6000, RTX_PRO_6000_WS, T4]
  models: [deepseek-ai/DeepSeek-R1, deepseek-ai/DeepSeek-R1-0528, deepseek-ai/DeepSeek-V2-Lite, deepseek-ai/DeepSeek-V3,
    deepseek-ai/DeepSeek-V3.1, deepseek-ai/DeepSeek-V3.2, deepseek-ai/DeepSeek-V4-Flash, deepseek-ai/DeepSeek-V4-Pro,
    google/gemma-2-2b, google/gemma-2-9b, google/gemma-3-1b-it, google/gemma-3-27b-it, google/gemma-4-26B-A4B,
    meta-llama/Llama-2-13b-hf, meta-llama/Llama-2-70b-hf, meta-llama/Llama-2-7b-hf, meta-llama/Llama-3.1-405B,
    meta-llama/Llama-3.1-405B-Instruct, meta-llama/Llama-3.1-70B, meta-llama/Llama-3.1-70B-Instruct, meta-llama/Llama-3.1-8B,
    meta-llama/Llama-3.1-8B-Instruct, meta-llama/Llama-3.2-1B-Instruct, meta-llama/Llama-3.2-3B-Instruct, meta-llama/Llama-3.3-70B-Instruct,
    meta-llama/Llama-4-Maverick-17B-128E, meta-llama/Llama-4-Scout-17B-16E-Instruct, meta-llama/Meta-Llama-3-70B,
    meta-llama/Meta-Llama-3-8B, microsoft/Phi-3-mini-128k-instruct, microsoft/phi-4, MiniMaxAI/MiniMax-M2.5,
    MiniMaxAI/MiniMax-M2.7, mistralai/Mistral-7B-v0.1, mistralai/Mistral-Nemo-Instruct-2407, mistralai/Mixtral-8x22B-v0.1,
    mistralai/Mixtral-8x7B-v0.1, moonshotai/Kimi-K2-Instruct, moonshotai/Kimi-K2.5, nvidia/Nemotron-H-56B-Base-8K,
    nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16, nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16, nvidia/NVIDIA-Nemotron-3-Ultra-550B-A55B-BF16,
    openai/gpt-oss-120b, openai/gpt-oss-20b, Qwen/Qwen2-72B, Qwen/Qwen2-7B, Qwen/Qwen2.5-0.5B, Qwen/Qwen2.5-14B,
    Qwen/Qwen2.5-32B, Qwen/Qwen2.5-72B, Qwen/Qwen2.5-7B, Qwen/Qwen2.5-7B-Instruct, Qwen/Qwen2.5-VL-7B-Instruct,
    Qwen/Qwen3-0.6B, Qwen/Qwen3-1.7B, Qwen/Qwen3-14B, Qwen/Qwen3-235B-A22B, Qwen/Qwen3-235B-A22B-FP8, Qwen/Qwen3-30B-A3B,
    Qwen/Qwen3-30B-A3B-FP8, Qwen/Qwen3-32B, Qwen/Qwen3-32B-FP8, Qwen/Qwen3-4B, Qwen/Qwen3-8B, Qwen/Qwen3-Coder-480B-A35B-Instruct,
    Qwen/Qwen3-Next-80B-A3B-Instruct, Qwen/Qwen3-VL-235B-A22B-Instruct, Qwen/Qwen3-VL-2B-Instruct, Qwen/Qwen3-VL-30B-A3B-Instruct,
    Qwen/Qwen3-VL-32B-Instruct, Qwen/Qwen3.5-122B-A10B, Qwen/Qwen3.5-27B, Qwen/Qwen3.5-35B-A3B, Qwen/Qwen3.5-397B-A17B,
    zai-org/GLM-4.5, zai-org/GLM-4.5-Air, zai-org/GLM-5, zai-org/GLM-5.1, zai-org/GLM-5.2, black-forest-labs/FLUX.1-dev,
    hunyuanvideo-community/HunyuanVideo, Qwen/Qwen-Image, Qwen/Qwen-Image-Edit, Qwen/Qwen-Image-Edit-2509,
    stabilityai/stable-diffusion-3-medium-diffusers, stabilityai/stable-diffusion-xl-base-1.0, Wan-AI/Wan2.1-T2V-14B-Diffusers,
    Wan-AI/Wan2.2-T2V-A14B-Diffusers]
