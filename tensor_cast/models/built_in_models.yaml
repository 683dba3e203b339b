# The sizes of popular open models, from their publishers' config.json. Keys are those of transformers,
# and only what shapes the computation is here. `like` starts from another entry; `runs` spells a long
# list as [items, times] pairs.

01-ai/Yi-34B: {
  like: meta-llama/Llama-2-70b-hf, dtype: bfloat16, num_hidden_layers: 60, hidden_size: 7168,
  intermediate_size: 20480, num_attention_heads: 56, vocab_size: 64000}
codellama/CodeLlama-34b-Instruct-hf: {
  like: meta-llama/Llama-2-70b-hf, dtype: bfloat16, num_hidden_layers: 48, intermediate_size: 22016,
  max_position_embeddings: 16384}
deepseek-ai/DeepSeek-R1: {
  model_type: deepseek_v3, dtype: bfloat16, num_hidden_layers: 61, hidden_size: 7168,
  intermediate_size: 18432, num_attention_heads: 128, num_key_value_heads: 128, vocab_size: 129280,
  max_position_embeddings: 163840, moe_intermediate_size: 2048, n_routed_experts: 256,
  num_experts_per_tok: 8, num_nextn_predict_layers: 1,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
deepseek-ai/DeepSeek-R1-0528: {like: deepseek-ai/DeepSeek-R1}
deepseek-ai/DeepSeek-V2-Lite: {
  model_type: deepseek_v2, dtype: bfloat16, num_hidden_layers: 27, hidden_size: 2048,
  intermediate_size: 10944, num_attention_heads: 16, num_key_value_heads: 16, vocab_size: 102400,
  max_position_embeddings: 163840, moe_intermediate_size: 1408, n_routed_experts: 64,
  num_experts_per_tok: 6, first_k_dense_replace: 1, n_group: 1, q_lora_rank: null, topk_group: 1}
deepseek-ai/DeepSeek-V3: {like: deepseek-ai/DeepSeek-R1}
deepseek-ai/DeepSeek-V3.1: {like: deepseek-ai/DeepSeek-R1}
deepseek-ai/DeepSeek-V3.2: {
  model_type: deepseek_v32, dtype: bfloat16, num_hidden_layers: 61, hidden_size: 7168,
  intermediate_size: 18432, num_attention_heads: 128, num_key_value_heads: 128, vocab_size: 129280,
  max_position_embeddings: 163840, moe_intermediate_size: 2048, n_routed_experts: 256,
  num_experts_per_tok: 8, num_nextn_predict_layers: 1,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
deepseek-ai/DeepSeek-V4-Flash: {
  model_type: deepseek_v4, dtype: bfloat16, num_hidden_layers: 43, hidden_size: 4096,
  num_attention_heads: 64, num_key_value_heads: 1, head_dim: 512, vocab_size: 129280,
  max_position_embeddings: 1048576, expert_dtype: fp4, moe_intermediate_size: 2048, n_routed_experts: 256,
  num_experts_per_tok: 6, num_nextn_predict_layers: 1,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]},
  compress_ratios: {runs: [[[0], 2], [[4, 128], 20], [[4, 0], 1]]}}
deepseek-ai/DeepSeek-V4-Pro: {
  like: deepseek-ai/DeepSeek-V4-Flash, num_hidden_layers: 61, hidden_size: 7168, num_attention_heads: 128,
  moe_intermediate_size: 3072, n_routed_experts: 384, index_topk: 1024, o_groups: 16, q_lora_rank: 1536,
  compress_ratios: {runs: [[[128], 1], [[128, 4], 30], [[0], 1]]}}

google/gemma-2-2b: {
  model_type: gemma2, dtype: float32, num_hidden_layers: 26, hidden_size: 2304, intermediate_size: 9216,
  num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, vocab_size: 256000,
  max_position_embeddings: 8192}
google/gemma-2-9b: {
  like: google/gemma-2-2b, num_hidden_layers: 42, hidden_size: 3584, intermediate_size: 14336,
  num_attention_heads: 16, num_key_value_heads: 8}
google/gemma-3-1b-it: {
  model_type: gemma3_text, dtype: bfloat16, num_hidden_layers: 26, hidden_size: 1152,
  intermediate_size: 6912, num_attention_heads: 4, num_key_value_heads: 1, head_dim: 256,
  vocab_size: 262144, max_position_embeddings: 32768, sliding_window: 512, sliding_window_pattern: 6}
google/gemma-3-27b-it: {
  model_type: gemma3, dtype: bfloat16,
  text_config: {
    model_type: gemma3_text, num_hidden_layers: 62, hidden_size: 5376, intermediate_size: 21504,
    num_attention_heads: 32, num_key_value_heads: 16, head_dim: 128, sliding_window: 1024},
  vision_config: {
    model_type: siglip_vision_model, num_hidden_layers: 27, hidden_size: 1152, intermediate_size: 4304,
    num_attention_heads: 16, image_size: 896, patch_size: 14, vision_use_head: false}}
google/gemma-4-26B-A4B: {
  model_type: gemma4, dtype: bfloat16,
  text_config: {
    model_type: gemma4_text, num_hidden_layers: 30, hidden_size: 2816, intermediate_size: 2112,
    num_attention_heads: 16, num_key_value_heads: 8, head_dim: 256, vocab_size: 262144,
    max_position_embeddings: 262144, moe_intermediate_size: 704, num_experts: 128, attention_k_eq_v: true,
    enable_moe_block: true, final_logit_softcapping: 30.0, hidden_size_per_layer_input: 0,
    num_global_key_value_heads: 2, sliding_window: 1024, top_k_experts: 8,
    use_bidirectional_attention: vision},
  vision_config: {
    model_type: gemma4_vision, num_hidden_layers: 27, hidden_size: 1152, intermediate_size: 4304,
    num_attention_heads: 16, num_key_value_heads: 16, head_dim: 72, max_position_embeddings: 131072,
    global_head_dim: 72, standardize: true}}

meta-llama/Llama-2-13b-hf: {
  model_type: llama, dtype: float16, num_hidden_layers: 40, hidden_size: 5120, intermediate_size: 13824,
  num_attention_heads: 40, num_key_value_heads: 40, vocab_size: 32000, max_position_embeddings: 4096}
meta-llama/Llama-2-70b-hf: {
  like: meta-llama/Llama-2-13b-hf, num_hidden_layers: 80, hidden_size: 8192, intermediate_size: 28672,
  num_attention_heads: 64, num_key_value_heads: 8}
meta-llama/Llama-2-7b-hf: {
  like: meta-llama/Llama-2-13b-hf, num_hidden_layers: 32, hidden_size: 4096, intermediate_size: 11008,
  num_attention_heads: 32, num_key_value_heads: 32}
meta-llama/Llama-3.1-405B: {
  like: meta-llama/Llama-2-70b-hf, dtype: bfloat16, num_hidden_layers: 126, hidden_size: 16384,
  intermediate_size: 53248, num_attention_heads: 128, vocab_size: 128256, max_position_embeddings: 131072}
meta-llama/Llama-3.1-405B-Instruct: {like: meta-llama/Llama-3.1-405B}
meta-llama/Llama-3.1-70B: {
  like: meta-llama/Llama-2-70b-hf, dtype: bfloat16, vocab_size: 128256, max_position_embeddings: 131072}
meta-llama/Llama-3.1-70B-Instruct: {like: meta-llama/Llama-3.1-70B}
meta-llama/Llama-3.1-8B: {
  like: meta-llama/Llama-3.1-70B, num_hidden_layers: 32, hidden_size: 4096, intermediate_size: 14336,
  num_attention_heads: 32}
meta-llama/Llama-3.1-8B-Instruct: {like: meta-llama/Llama-3.1-8B}
meta-llama/Llama-3.2-1B: {like: meta-llama/Llama-3.2-1B-Instruct}
meta-llama/Llama-3.2-1B-Instruct: {
  like: meta-llama/Llama-3.1-8B, num_hidden_layers: 16, hidden_size: 2048, intermediate_size: 8192,
  head_dim: 64, tie_word_embeddings: true}
meta-llama/Llama-3.2-3B-Instruct: {
  like: meta-llama/Llama-3.2-1B-Instruct, num_hidden_layers: 28, hidden_size: 3072,
  num_attention_heads: 24, head_dim: 128}
meta-llama/Llama-3.3-70B-Instruct: {like: meta-llama/Llama-3.1-70B}
meta-llama/Llama-4-Maverick-17B-128E: {
  model_type: llama4, dtype: bfloat16,
  vision_config: {
    model_type: llama4_vision_model,
    vision_output_dim: 4096, num_hidden_layers: 34, hidden_size: 1408, intermediate_size: 5632,
    num_attention_heads: 16, image_size: 336},
  text_config: {
    model_type: llama4_text, num_hidden_layers: 48, hidden_size: 5120, intermediate_size: 8192,
    num_attention_heads: 40, num_key_value_heads: 8, head_dim: 128, vocab_size: 202048,
    max_position_embeddings: 262144, num_experts_per_tok: 1, num_local_experts: 128,
    interleave_moe_layer_step: 2, use_qk_norm: false}}
meta-llama/Llama-4-Scout-17B-16E-Instruct: {
  model_type: llama4, dtype: bfloat16,
  text_config: {
    model_type: llama4_text, num_hidden_layers: 48, hidden_size: 5120, intermediate_size: 8192,
    num_attention_heads: 40, num_key_value_heads: 8, head_dim: 128, vocab_size: 202048,
    max_position_embeddings: 10485760, num_experts_per_tok: 1, num_local_experts: 16},
  vision_config: {
    model_type: llama4_vision_model,
    vision_output_dim: 4096, num_hidden_layers: 34, hidden_size: 1408, intermediate_size: 5632,
    num_attention_heads: 16, image_size: 336}}
meta-llama/Meta-Llama-3-70B: {like: meta-llama/Llama-3.1-70B, max_position_embeddings: 8192}
meta-llama/Meta-Llama-3-8B: {like: meta-llama/Llama-3.1-8B, max_position_embeddings: 8192}

microsoft/Phi-3-mini-128k-instruct: {
  model_type: phi3, dtype: bfloat16, num_hidden_layers: 32, hidden_size: 3072, intermediate_size: 8192,
  num_attention_heads: 32, num_key_value_heads: 32, vocab_size: 32064, max_position_embeddings: 131072,
  sliding_window: 262144}
microsoft/phi-4: {
  model_type: phi3, dtype: bfloat16, num_hidden_layers: 40, hidden_size: 5120, intermediate_size: 17920,
  num_attention_heads: 40, num_key_value_heads: 10, vocab_size: 100352, max_position_embeddings: 16384,
  original_max_position_embeddings: 16384}

MiniMaxAI/MiniMax-M2.5: {
  model_type: minimax_m2, dtype: bfloat16, num_hidden_layers: 62, hidden_size: 3072, intermediate_size: 1536,
  num_attention_heads: 48, num_key_value_heads: 8, head_dim: 128, vocab_size: 200064,
  max_position_embeddings: 196608, num_experts_per_tok: 8, num_local_experts: 256, num_mtp_modules: 3,
  rotary_dim: 64,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
MiniMaxAI/MiniMax-M2.7: {like: MiniMaxAI/MiniMax-M2.5, dtype: bfloat16, max_position_embeddings: 204800}

mistralai/Mistral-7B-v0.1: {
  model_type: mistral, dtype: bfloat16, num_hidden_layers: 32, hidden_size: 4096, intermediate_size: 14336,
  num_attention_heads: 32, num_key_value_heads: 8, vocab_size: 32000, max_position_embeddings: 32768}
mistralai/Mistral-Nemo-Instruct-2407: {
  like: mistralai/Mistral-7B-v0.1, num_hidden_layers: 40, hidden_size: 5120, head_dim: 128,
  vocab_size: 131072, max_position_embeddings: 131072, sliding_window: null}
mistralai/Mixtral-8x22B-v0.1: {
  model_type: mixtral, dtype: bfloat16, num_hidden_layers: 56, hidden_size: 6144, intermediate_size: 16384,
  num_attention_heads: 48, num_key_value_heads: 8, vocab_size: 32000, max_position_embeddings: 65536,
  num_experts_per_tok: 2, num_local_experts: 8}
mistralai/Mixtral-8x7B-v0.1: {
  like: mistralai/Mixtral-8x22B-v0.1, num_hidden_layers: 32, hidden_size: 4096, intermediate_size: 14336,
  num_attention_heads: 32, max_position_embeddings: 32768}

moonshotai/Kimi-K2-Instruct: {
  like: deepseek-ai/DeepSeek-R1, num_attention_heads: 64, num_key_value_heads: 64, vocab_size: 163840,
  max_position_embeddings: 131072, n_routed_experts: 384, num_nextn_predict_layers: 0,
  first_k_dense_replace: 1, n_group: 1, topk_group: 1}
moonshotai/Kimi-K2.5: {
  model_type: kimi_k25, dtype: bfloat16, tie_word_embeddings: false,
  text_config: {
    model_type: deepseek_v3, num_hidden_layers: 61, hidden_size: 7168, intermediate_size: 18432,
    num_attention_heads: 64, num_key_value_heads: 64, vocab_size: 163840, max_position_embeddings: 262144,
    moe_intermediate_size: 2048, n_routed_experts: 384, num_experts_per_tok: 8,
    num_nextn_predict_layers: 0, first_k_dense_replace: 1, n_group: 1, topk_group: 1},
  vision_config: {},
  quantization_config: {
    quant_method: compressed-tensors,
    config_groups: {experts: {targets: [experts], weights: {num_bits: 4, group_size: 32}}}}}

nvidia/Nemotron-H-56B-Base-8K: {
  model_type: nemotron_h, dtype: bfloat16, num_hidden_layers: 118, hidden_size: 8192,
  intermediate_size: 32768, num_attention_heads: 64, num_key_value_heads: 8, vocab_size: 131072,
  max_position_embeddings: 8192,
  hybrid_override_pattern: M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M*-M-M-M-M-M-,
  mamba_num_heads: 256, ssm_state_size: 256}
nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16: {
  model_type: nemotron_h, dtype: bfloat16, num_hidden_layers: 52, hidden_size: 2688,
  intermediate_size: 1856, num_attention_heads: 32, num_key_value_heads: 2, head_dim: 128,
  vocab_size: 131072, max_position_embeddings: 262144, moe_intermediate_size: 1856, n_routed_experts: 128,
  num_experts_per_tok: 6, hybrid_override_pattern: MEMEM*EMEMEM*EMEMEM*EMEMEM*EMEMEM*EMEMEMEM*EMEMEMEME,
  mamba_num_heads: 64, moe_shared_expert_intermediate_size: 3712}
nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16: {
  model_type: nemotron_h, dtype: bfloat16, hidden_size: 4096, intermediate_size: 2688,
  num_attention_heads: 32, num_key_value_heads: 2, head_dim: 128, vocab_size: 131072,
  max_position_embeddings: 262144, n_routed_experts: 512, moe_intermediate_size: 2688,
  num_experts_per_tok: 22, num_nextn_predict_layers: 1, moe_shared_expert_intermediate_size: 5376,
  moe_latent_size: 1024, moe_shared_expert_overlap: false,
  layers_block_type: {runs: [
    [[linear_attention, moe], 3],
    [[linear_attention, full_attention, moe, linear_attention, moe, linear_attention, moe, linear_attention, moe], 3],
    [[linear_attention, moe, linear_attention, full_attention, moe, linear_attention, moe, linear_attention, moe, linear_attention, moe], 4],
    [[linear_attention, full_attention, moe], 1],
    [[linear_attention, moe], 4]]}}
nvidia/NVIDIA-Nemotron-3-Ultra-550B-A55B-BF16: {
  like: nvidia/NVIDIA-Nemotron-3-Super-120B-A12B-BF16, hidden_size: 8192, intermediate_size: 5120,
  num_attention_heads: 64, moe_intermediate_size: 5120, mamba_num_heads: 256, moe_latent_size: 2048,
  moe_shared_expert_intermediate_size: 10240,
  layers_block_type: {runs: [
    [[mamba, moe], 3],
    [[mamba, attention], 1],
    [[moe, mamba, moe, mamba, moe, mamba, attention, moe, mamba], 3],
    [[moe, mamba, moe, mamba, attention, moe, mamba, moe, mamba], 3],
    [[moe, mamba, attention, moe, mamba, moe, mamba, moe, mamba], 3],
    [[attention, moe, mamba, moe, mamba, moe, mamba, moe, mamba], 2],
    [[moe], 1]]}}

openai/gpt-oss-120b: {
  model_type: gpt_oss, dtype: bfloat16, num_hidden_layers: 36, hidden_size: 2880, intermediate_size: 2880,
  num_attention_heads: 64, num_key_value_heads: 8, head_dim: 64, vocab_size: 201088,
  max_position_embeddings: 131072, num_experts_per_tok: 4, num_local_experts: 128,
  quantization_config: {quant_method: mxfp4, modules_to_not_convert: [self_attn]}}
openai/gpt-oss-20b: {like: openai/gpt-oss-120b, num_hidden_layers: 24, num_local_experts: 32}

Qwen/Qwen2-72B: {
  model_type: qwen2, dtype: bfloat16, num_hidden_layers: 80, hidden_size: 8192, intermediate_size: 29568,
  num_attention_heads: 64, num_key_value_heads: 8, vocab_size: 152064, max_position_embeddings: 131072}
Qwen/Qwen2-7B: {
  like: Qwen/Qwen2-72B, num_hidden_layers: 28, hidden_size: 3584, intermediate_size: 18944,
  num_attention_heads: 28, num_key_value_heads: 4}
Qwen/Qwen2.5-0.5B: {
  like: Qwen/Qwen2-7B, num_hidden_layers: 24, hidden_size: 896, intermediate_size: 4864,
  num_attention_heads: 14, num_key_value_heads: 2, vocab_size: 151936, max_position_embeddings: 32768,
  tie_word_embeddings: true}
Qwen/Qwen2.5-14B: {
  like: Qwen/Qwen2-72B, num_hidden_layers: 48, hidden_size: 5120, intermediate_size: 13824,
  num_attention_heads: 40}
Qwen/Qwen2.5-32B: {like: Qwen/Qwen2.5-14B, intermediate_size: 27648, num_hidden_layers: 64}
Qwen/Qwen2.5-72B: {like: Qwen/Qwen2-72B}
Qwen/Qwen2.5-7B: {like: Qwen/Qwen2-7B}
Qwen/Qwen2.5-7B-Instruct: {like: Qwen/Qwen2-7B, max_position_embeddings: 32768}
Qwen/Qwen2.5-VL-7B-Instruct: {
  model_type: qwen2_5_vl, dtype: bfloat16, num_hidden_layers: 28, hidden_size: 3584,
  intermediate_size: 18944, num_attention_heads: 28, num_key_value_heads: 4, vocab_size: 152064,
  max_position_embeddings: 128000,
  vision_config: {hidden_size: 1280, intermediate_size: 3420}}
Qwen/Qwen3-0.6B: {
  model_type: qwen3, dtype: bfloat16, num_hidden_layers: 28, hidden_size: 1024, intermediate_size: 3072,
  num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128, vocab_size: 151936,
  max_position_embeddings: 40960, tie_word_embeddings: true}
Qwen/Qwen3-1.7B: {like: Qwen/Qwen3-0.6B, hidden_size: 2048, intermediate_size: 6144}
Qwen/Qwen3-14B: {
  model_type: qwen3, dtype: bfloat16, num_hidden_layers: 40, hidden_size: 5120, intermediate_size: 17408,
  num_attention_heads: 40, num_key_value_heads: 8, head_dim: 128, vocab_size: 151936,
  max_position_embeddings: 40960}
Qwen/Qwen3-235B-A22B: {
  model_type: qwen3_moe, dtype: bfloat16, num_hidden_layers: 94, hidden_size: 4096,
  intermediate_size: 12288, num_attention_heads: 64, num_key_value_heads: 4, head_dim: 128,
  vocab_size: 151936, max_position_embeddings: 40960, moe_intermediate_size: 1536, num_experts: 128,
  num_experts_per_tok: 8, norm_topk_prob: true}
Qwen/Qwen3-235B-A22B-FP8: {
  like: Qwen/Qwen3-235B-A22B,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
Qwen/Qwen3-30B-A3B: {
  like: Qwen/Qwen3-235B-A22B, num_hidden_layers: 48, hidden_size: 2048, intermediate_size: 6144,
  num_attention_heads: 32, moe_intermediate_size: 768}
Qwen/Qwen3-30B-A3B-FP8: {
  like: Qwen/Qwen3-30B-A3B,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
Qwen/Qwen3-32B: {
  like: Qwen/Qwen3-14B, num_hidden_layers: 64, intermediate_size: 25600, num_attention_heads: 64}
Qwen/Qwen3-32B-FP8: {
  like: Qwen/Qwen3-32B,
  quantization_config: {quant_method: fp8, weight_block_size: [128, 128]}}
Qwen/Qwen3-4B: {
  like: Qwen/Qwen3-0.6B, num_hidden_layers: 36, hidden_size: 2560, intermediate_size: 9728,
  num_attention_heads: 32}
Qwen/Qwen3-8B: {
  like: Qwen/Qwen3-14B, num_hidden_layers: 36, hidden_size: 4096, intermediate_size: 12288,
  num_attention_heads: 32}
Qwen/Qwen3-Coder-480B-A35B-Instruct: {
  like: Qwen/Qwen3-30B-A3B, num_hidden_layers: 62, hidden_size: 6144, intermediate_size: 8192,
  num_attention_heads: 96, num_key_value_heads: 8, max_position_embeddings: 262144,
  moe_intermediate_size: 2560, num_experts: 160}
Qwen/Qwen3-Next-80B-A3B-Instruct: {
  model_type: qwen3_next, dtype: bfloat16, num_hidden_layers: 48, hidden_size: 2048,
  intermediate_size: 5120, num_attention_heads: 16, num_key_value_heads: 2, head_dim: 256,
  vocab_size: 151936, max_position_embeddings: 262144, moe_intermediate_size: 512, num_experts: 512,
  num_experts_per_tok: 10}
Qwen/Qwen3-VL-235B-A22B-Instruct: {
  model_type: qwen3_vl_moe, dtype: bfloat16,
  text_config: {
    model_type: qwen3_vl_moe_text, num_hidden_layers: 94, hidden_size: 4096, intermediate_size: 12288,
    num_attention_heads: 64, num_key_value_heads: 4, head_dim: 128, vocab_size: 151936,
    max_position_embeddings: 262144, moe_intermediate_size: 1536, num_experts: 128, num_experts_per_tok: 8,
    norm_topk_prob: true},
  vision_config: {
    model_type: qwen3_vl_moe, hidden_size: 1152, intermediate_size: 4304, out_hidden_size: 4096}}
Qwen/Qwen3-VL-2B-Instruct: {
  model_type: qwen3_vl, dtype: bfloat16, tie_word_embeddings: true,
  text_config: {
    model_type: qwen3_vl_text, num_hidden_layers: 28, hidden_size: 2048, intermediate_size: 6144,
    num_attention_heads: 16, num_key_value_heads: 8, head_dim: 128, vocab_size: 151936,
    max_position_embeddings: 262144, tie_word_embeddings: true},
  vision_config: {
    model_type: qwen3_vl, hidden_size: 1024, intermediate_size: 4096,
    deepstack_visual_indexes: [5, 11, 17], depth: 24, out_hidden_size: 2048}}
Qwen/Qwen3-VL-30B-A3B-Instruct: {
  like: Qwen/Qwen3-VL-235B-A22B-Instruct,
  text_config: {
    num_hidden_layers: 48, hidden_size: 2048, intermediate_size: 6144, num_attention_heads: 32,
    moe_intermediate_size: 768},
  vision_config: {out_hidden_size: 2048}}
Qwen/Qwen3-VL-32B-Instruct: {
  model_type: qwen3_vl, dtype: bfloat16,
  text_config: {
    model_type: qwen3_vl_text, num_hidden_layers: 64, hidden_size: 5120, intermediate_size: 25600,
    num_attention_heads: 64, num_key_value_heads: 8, head_dim: 128, vocab_size: 151936,
    max_position_embeddings: 262144},
  vision_config: {hidden_size: 1152, intermediate_size: 4304, model_type: qwen3_vl, out_hidden_size: 5120}}
Qwen/Qwen3.5-122B-A10B: {
  model_type: qwen3_5_moe, dtype: bfloat16,
  text_config: {
    model_type: qwen3_5_moe_text, num_hidden_layers: 48, hidden_size: 3072, num_attention_heads: 32,
    num_key_value_heads: 2, head_dim: 256, vocab_size: 248320, max_position_embeddings: 262144,
    moe_intermediate_size: 1024, mtp_num_hidden_layers: 1, num_experts: 256, num_experts_per_tok: 8,
    full_attention_interval: 4, linear_num_value_heads: 64, mlp_only_layers: [],
    shared_expert_intermediate_size: 1024,
    layer_types: {runs: [[[linear_attention, linear_attention, linear_attention, full_attention], 12]]},
    rope_parameters: {
      mrope_interleaved: true, mrope_section: [11, 11, 10], rope_type: default, rope_theta: 10000000,
      partial_rotary_factor: 0.25}},
  vision_config: {
    model_type: qwen3_5_moe, hidden_size: 1152, intermediate_size: 4304, out_hidden_size: 3072}}
Qwen/Qwen3.5-27B: {
  model_type: qwen3_5, dtype: bfloat16,
  text_config: {
    model_type: qwen3_5_text, num_hidden_layers: 64, hidden_size: 5120, intermediate_size: 17408,
    num_attention_heads: 24, num_key_value_heads: 4, head_dim: 256, vocab_size: 248320,
    max_position_embeddings: 262144, mtp_num_hidden_layers: 1, full_attention_interval: 4,
    linear_num_value_heads: 48, mlp_only_layers: [],
    layer_types: {runs: [[[linear_attention, linear_attention, linear_attention, full_attention], 16]]},
    rope_parameters: {
      mrope_interleaved: true, mrope_section: [11, 11, 10], rope_type: default, rope_theta: 10000000,
      partial_rotary_factor: 0.25}},
  vision_config: {
    model_type: qwen3_5, hidden_size: 1152, intermediate_size: 4304, deepstack_visual_indexes: [],
    out_hidden_size: 5120}}
Qwen/Qwen3.5-35B-A3B: {
  model_type: qwen3_5_moe, dtype: bfloat16,
  text_config: {
    model_type: qwen3_5_moe_text, num_hidden_layers: 40, hidden_size: 2048, num_attention_heads: 16,
    num_key_value_heads: 2, head_dim: 256, vocab_size: 248320, max_position_embeddings: 262144,
    moe_intermediate_size: 512, mtp_num_hidden_layers: 1, num_experts: 256, num_experts_per_tok: 8,
    full_attention_interval: 4, mlp_only_layers: [],
    layer_types: {runs: [[[linear_attention, linear_attention, linear_attention, full_attention], 10]]},
    rope_parameters: {
      mrope_interleaved: true, mrope_section: [11, 11, 10], rope_type: default, rope_theta: 10000000,
      partial_rotary_factor: 0.25}},
  vision_config: {
    model_type: qwen3_5_moe, hidden_size: 1152, intermediate_size: 4304, out_hidden_size: 2048}}
Qwen/Qwen3.5-397B-A17B: {
  like: Qwen/Qwen3.5-122B-A10B,
  text_config: {
    num_hidden_layers: 60, hidden_size: 4096, num_experts: 512, num_experts_per_tok: 10,
    layer_types: {runs: [[[linear_attention, linear_attention, linear_attention, full_attention], 15]]}},
  vision_config: {out_hidden_size: 4096}}

zai-org/GLM-4.5: {
  model_type: glm4_moe, dtype: bfloat16, num_hidden_layers: 92, hidden_size: 5120,
  intermediate_size: 12288, num_attention_heads: 96, num_key_value_heads: 8, head_dim: 128,
  vocab_size: 151552, max_position_embeddings: 131072, moe_intermediate_size: 1536, n_routed_experts: 160,
  num_experts_per_tok: 8, num_nextn_predict_layers: 1, attention_bias: true, first_k_dense_replace: 3,
  use_qk_norm: true}
zai-org/GLM-4.5-Air: {
  model_type: glm4_moe, dtype: bfloat16, num_hidden_layers: 46, hidden_size: 4096,
  intermediate_size: 10944, num_attention_heads: 96, num_key_value_heads: 8, head_dim: 128,
  vocab_size: 151552, max_position_embeddings: 131072, moe_intermediate_size: 1408, num_experts_per_tok: 8,
  n_routed_experts: 128, num_nextn_predict_layers: 1, attention_bias: true,
  rope_parameters: {rope_theta: 1000000, partial_rotary_factor: 0.5, rope_type: default}}
zai-org/GLM-5: {
  model_type: glm_moe_dsa, dtype: bfloat16, num_hidden_layers: 78, hidden_size: 6144,
  intermediate_size: 12288, num_attention_heads: 64, num_key_value_heads: 64, head_dim: 64,
  vocab_size: 154880, max_position_embeddings: 202752, moe_intermediate_size: 2048, n_routed_experts: 256,
  num_experts_per_tok: 8, num_nextn_predict_layers: 1,
  rope_parameters: {rope_theta: 1000000, rope_type: default}}
zai-org/GLM-5.1: {like: zai-org/GLM-5}
zai-org/GLM-5.2: {
  like: zai-org/GLM-5, head_dim: 192, max_position_embeddings: 1048576, index_skip_topk_offset: 3,
  index_topk_freq: 4, index_topk_pattern: null,
  rope_parameters: {rope_theta: 8000000}}

# Diffusion pipelines: model_index.json, and under `components` the config of each network.
black-forest-labs/FLUX.1-dev:
  _class_name: FluxPipeline
  text_encoder: [transformers, CLIPTextModel]
  text_encoder_2: [transformers, T5EncoderModel]
  transformer: [diffusers, FluxTransformer2DModel]
  vae: [diffusers, AutoencoderKL]
  components:
    text_encoder: {hidden_size: 768, intermediate_size: 3072, model_type: clip_text_model, vocab_size: 49408,
      num_attention_heads: 12, num_hidden_layers: 12, projection_dim: 768}
    text_encoder_2: {d_ff: 10240, d_model: 4096, feed_forward_proj: gated-gelu, model_type: t5, vocab_size: 32128,
      num_heads: 64, num_layers: 24, tie_word_embeddings: false}
    transformer: {guidance_embeds: true, num_attention_heads: 24, num_layers: 19}
    vae: {block_out_channels: [128, 256, 512, 512],
      down_block_types: [DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D],
      latent_channels: 16, layers_per_block: 2,
      up_block_types: [UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D],
      use_post_quant_conv: false, use_quant_conv: false}
hunyuanvideo-community/HunyuanVideo:
  _class_name: HunyuanVideoPipeline
  text_encoder: [transformers, LlamaModel]
  text_encoder_2: [transformers, CLIPTextModel]
  transformer: [diffusers, HunyuanVideoTransformer3DModel]
  vae: [diffusers, AutoencoderKLHunyuanVideo]
  components:
    transformer: {num_attention_heads: 24, num_layers: 20}
Qwen/Qwen-Image:
  _class_name: QwenImagePipeline
  text_encoder: [transformers, Qwen2_5_VLForConditionalGeneration]
  transformer: [diffusers, QwenImageTransformer2DModel]
  vae: [diffusers, AutoencoderKLQwenImage]
  components:
    transformer: {num_attention_heads: 24, num_layers: 60}
Qwen/Qwen-Image-Edit:
  like: Qwen/Qwen-Image
  _class_name: QwenImageEditPipeline
  components:
    text_encoder: {model_type: qwen2_5_vl, num_hidden_layers: 28, hidden_size: 3584,
      intermediate_size: 18944, num_attention_heads: 28, num_key_value_heads: 4, vocab_size: 152064,
      max_position_embeddings: 128000, vision_config: {hidden_size: 1280, intermediate_size: 3420}}
    vae: {z_dim: 16}
Qwen/Qwen-Image-Edit-2509:
  like: Qwen/Qwen-Image-Edit
  _class_name: QwenImageEditPlusPipeline
stabilityai/stable-diffusion-3-medium-diffusers:
  _class_name: StableDiffusion3Pipeline
  text_encoder: [transformers, CLIPTextModelWithProjection]
  text_encoder_2: [transformers, CLIPTextModelWithProjection]
  text_encoder_3: [transformers, T5EncoderModel]
  transformer: [diffusers, SD3Transformer2DModel]
  vae: [diffusers, AutoencoderKL]
  components:
    text_encoder: {hidden_size: 768, intermediate_size: 3072, model_type: clip_text_model, vocab_size: 49408,
      num_attention_heads: 12, num_hidden_layers: 12, projection_dim: 768}
    text_encoder_2: {hidden_act: gelu, hidden_size: 1280, intermediate_size: 5120,
      model_type: clip_text_model, vocab_size: 49408, num_attention_heads: 20, num_hidden_layers: 32, projection_dim: 1280}
    text_encoder_3: {d_ff: 10240, d_model: 4096, feed_forward_proj: gated-gelu, model_type: t5, vocab_size: 32128,
      num_heads: 64, num_layers: 24, tie_word_embeddings: false}
    transformer: {caption_projection_dim: 1536, num_attention_heads: 24, num_layers: 24,
      pos_embed_max_size: 192}
    vae: {block_out_channels: [128, 256, 512, 512],
      down_block_types: [DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D],
      latent_channels: 16, layers_per_block: 2,
      up_block_types: [UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D],
      use_post_quant_conv: false, use_quant_conv: false}
stabilityai/stable-diffusion-xl-base-1.0:
  _class_name: StableDiffusionXLPipeline
  text_encoder: [transformers, CLIPTextModel]
  text_encoder_2: [transformers, CLIPTextModelWithProjection]
  unet: [diffusers, UNet2DConditionModel]
  vae: [diffusers, AutoencoderKL]
  components:
    text_encoder: {hidden_size: 768, intermediate_size: 3072, model_type: clip_text_model, vocab_size: 49408,
      num_attention_heads: 12, num_hidden_layers: 12, projection_dim: 768}
    text_encoder_2: {hidden_act: gelu, hidden_size: 1280, intermediate_size: 5120,
      model_type: clip_text_model, vocab_size: 49408, num_attention_heads: 20, num_hidden_layers: 32, projection_dim: 1280}
    unet: {addition_embed_type: text_time, addition_time_embed_dim: 256, attention_head_dim: [5, 10, 20],
      block_out_channels: [320, 640, 1280], cross_attention_dim: 2048,
      down_block_types: [DownBlock2D, CrossAttnDownBlock2D, CrossAttnDownBlock2D],
      num_attention_heads: null, projection_class_embeddings_input_dim: 2816,
      transformer_layers_per_block: [1, 2, 10],
      up_block_types: [CrossAttnUpBlock2D, CrossAttnUpBlock2D, UpBlock2D], upcast_attention: null,
      use_linear_projection: true}
    vae: {block_out_channels: [128, 256, 512, 512],
      down_block_types: [DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D, DownEncoderBlock2D],
      layers_per_block: 2,
      up_block_types: [UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D, UpDecoderBlock2D]}
Wan-AI/Wan2.1-T2V-14B-Diffusers:
  _class_name: WanPipeline
  text_encoder: [transformers, UMT5EncoderModel]
  transformer: [diffusers, WanTransformer3DModel]
  vae: [diffusers, AutoencoderKLWan]
  components:
    text_encoder: {d_ff: 10240, d_model: 4096, model_type: umt5, num_heads: 64, num_layers: 24,
      tie_word_embeddings: false, vocab_size: 256384}
    transformer: {num_attention_heads: 40, num_layers: 40}
    vae: {z_dim: 16}
Wan-AI/Wan2.2-T2V-A14B-Diffusers:
  like: Wan-AI/Wan2.1-T2V-14B-Diffusers
  transformer_2: [diffusers, WanTransformer3DModel]
  components:
    transformer_2: {num_attention_heads: 40, num_layers: 40}
