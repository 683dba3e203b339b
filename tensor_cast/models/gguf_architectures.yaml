# How the header of a GGUF file gives the config of transformers, for each of llama.cpp's architectures.
#
# Under `keys`, each key of the config names a setting of the header, without the architecture before it. The rows of
# `common` hold for all. `gguf_config.py` adds what only the tensors show. `from_tensor` keys are true where a tensor's
# name ends so, and `fixed` ones are the same for every model.
common:
  hidden_size: embedding_length
  intermediate_size: feed_forward_length
  num_attention_heads: attention.head_count
  num_key_value_heads: attention.head_count_kv
  head_dim: attention.key_length
  max_position_embeddings: context_length
  num_experts_per_tok: expert_used_count

architectures:
  llama:
    model_type: llama
    with_experts: mixtral
    keys: {num_local_experts: expert_count}
    from_tensor: {attention_bias: attn_q.bias}
  mistral3: {model_type: llama}
  granite: {model_type: granite}
  llama4:
    model_type: llama4_text
    keys: {num_local_experts: expert_count, intermediate_size_mlp: feed_forward_length,
      intermediate_size: expert_feed_forward_length, interleave_moe_layer_step: interleave_moe_layer_step}
  phi3: {model_type: phi3, keys: {sliding_window: attention.sliding_window}, fixed: {pad_token_id: 0}}
  qwen2: {model_type: qwen2}
  qwen2vl: {model_type: qwen2}
  qwen3: &qwen3 {model_type: qwen3}
  qwen3vl: *qwen3
  qwen3moe: &qwen3moe
    model_type: qwen3_moe
    keys: &experts {num_experts: expert_count, moe_intermediate_size: expert_feed_forward_length}
  qwen3vlmoe: *qwen3moe
  qwen2moe:
    model_type: qwen2_moe
    keys: &shared {<<: *experts, shared_expert_intermediate_size: expert_shared_feed_forward_length}
  qwen35:
    model_type: qwen3_5_text
    keys: &delta_net {linear_conv_kernel_dim: ssm.conv_kernel, linear_key_head_dim: ssm.state_size,
      linear_value_head_dim: ssm.state_size, linear_num_key_heads: ssm.group_count,
      linear_num_value_heads: ssm.time_step_rank, full_attention_interval: full_attention_interval}
  qwen35moe: {model_type: qwen3_5_moe_text, keys: {<<: [*shared, *delta_net]}}
  qwen3next: {model_type: qwen3_next, keys: {<<: [*shared, *delta_net]}}
  gemma2: {model_type: gemma2, keys: &window {sliding_window: attention.sliding_window}}
  gemma3: {model_type: gemma3_text, keys: *window}
  gemma4:
    model_type: gemma4_text
    keys: {<<: [*window, *experts], head_dim: attention.key_length_swa, global_head_dim: attention.key_length,
      top_k_experts: expert_used_count, num_kv_shared_layers: attention.shared_kv_layers,
      hidden_size_per_layer_input: embedding_length_per_layer_input}
    from_tensor: {enable_moe_block: ffn_gate_inp.weight}
  gpt-oss:
    model_type: gpt_oss
    keys: {<<: *window, num_local_experts: expert_count, intermediate_size: expert_feed_forward_length}
  minimax-m2:
    model_type: minimax_m2
    keys: {num_local_experts: expert_count, intermediate_size: expert_feed_forward_length}
    fixed: {bos_token_id: 0, eos_token_id: 0}
  glm4moe:
    model_type: glm4_moe
    keys: &routed {n_routed_experts: expert_count, moe_intermediate_size: expert_feed_forward_length,
      n_shared_experts: expert_shared_count, first_k_dense_replace: leading_dense_block_count}
    from_tensor: {attention_bias: attn_q.bias, use_qk_norm: attn_q_norm.weight}
  deepseek2:
    model_type: deepseek_v3
    keys: {<<: *routed, num_key_value_heads: attention.head_count, head_dim: null,
      q_lora_rank: attention.q_lora_rank, kv_lora_rank: attention.kv_lora_rank,
      qk_rope_head_dim: rope.dimension_count}
    fixed: {q_lora_rank: null, n_group: 1, topk_group: 1}
  nemotron_h: &nemotron
    model_type: nemotron_h
    keys: {n_routed_experts: expert_count, moe_intermediate_size: expert_feed_forward_length,
      moe_shared_expert_intermediate_size: expert_shared_feed_forward_length, moe_latent_size: moe_latent_size,
      conv_kernel: ssm.conv_kernel, ssm_state_size: ssm.state_size, n_groups: ssm.group_count,
      mamba_num_heads: ssm.time_step_rank}
  nemotron_h_moe: *nemotron
