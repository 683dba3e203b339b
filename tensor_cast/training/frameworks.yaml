# What each training framework does unless it is told otherwise, and the settings that give a simulated run.
# `Framework` in frameworks.py describes the keys, and `when` and `unless` list the traits of `Run.traits`.
# Their timing is in frameworks_fitted.yaml.
#
# A plain line of the settings assigns one key of the framework's config. A comment holds the environment, or code that
# goes beside the config. `make conformance` gives both to the versions that the first line names.
schema_version: 1
frameworks:
  megatron:
    degrees: [tp, pp, virtual_stages, cp, ep]
    shardings: [zero1, zero3]
    recomputes: [none, selective, full]
    selective: around_experts
    offloads: [optimizer]
    is_fused: true
    saves_quantized_inputs: true
    preallocates_gradients: true
    defaults:
      - fields: {optimizer: adamw, optimizer_dtype: fp32, lora_targets: all, loss: fused, attention_kernel: native}
      - {when: [tuning=vendor], fields: {gradient_dtype: bf16}}
    settings:
      - text: "# The config keys of Megatron Core 0.21, with Transformer Engine 2.19 or later"
      - text: "# export {allocator}"
      - {when: [tp_or_cp], unless: [architecture=blackwell, architecture=blackwell_rtx, architecture=rubin, sharding=zero2, sharding=zero3],
         text: "# export CUDA_DEVICE_MAX_CONNECTIONS=1"}
      - text: seq_length = {seq_len}
      - text: micro_batch_size = {micro_batch}
      - text: global_batch_size = {global_batch}
      - text: "{dtype} = True\nparams_dtype = torch.{torch_dtype}"
      - {when: [tp], text: "tensor_model_parallel_size = {tp}"}
      - {when: [sequence_parallel], text: sequence_parallel = True}
      - {when: [sequence_parallel, overlap, tuning=vendor], text: tp_comm_overlap = True}
      - {when: [pp], text: "pipeline_model_parallel_size = {pp}\npipeline_dtype = torch.{torch_dtype}\ndeallocate_pipeline_outputs = True"}
      - {when: [virtual_stages], text: "virtual_pipeline_model_parallel_size = {virtual_stages}"}
      - {when: [virtual_stages, overlap], text: "overlap_p2p_comm = True\nbatch_p2p_comm = False"}
      - {when: [uneven_stages], text: "pipeline_model_parallel_layout = {stage_layout!r}"}
      - {when: [cp], text: "context_parallel_size = {cp}"}
      - {when: [experts], text: "expert_model_parallel_size = {ep}\nexpert_tensor_parallel_size = {expert_tp}"}
      - {when: [experts], text: "moe_grouped_gemm = True\nmoe_permute_fusion = True\nmoe_token_dispatcher_type = 'alltoall'"}
      - {unless: [sharding=none], text: use_distributed_optimizer = True}
      - {when: [sharding=zero2], text: "use_megatron_fsdp = True\ndata_parallel_sharding_strategy = 'optim_grads'"}
      - {when: [sharding=zero3], text: "use_megatron_fsdp = True\ndata_parallel_sharding_strategy = 'optim_grads_params'"}
      - {when: [gradient_dtype=fp32], text: grad_reduce_in_fp32 = True}
      - {when: [gradient_dtype=fp32], unless: [sharding=none, sharding=zero1],
         text: "megatron_fsdp_main_grads_dtype = torch.float32\nmegatron_fsdp_grad_comm_dtype = torch.float32"}
      - {when: [overlap], text: overlap_grad_reduce = True}
      - {when: [overlap], unless: [sharding=none], text: overlap_param_gather = True}
      - {when: [recompute=selective], text: "recompute_granularity = 'selective'"}
      - {when: [recompute=selective, experts], text: "recompute_modules = ['layernorm', 'moe_act']"}
      - {when: [recompute=full], text: "recompute_granularity = 'full'\nrecompute_method = 'uniform'\nrecompute_num_layers = 1"}
      - {when: [precision=fp8], text: "fp8 = 'hybrid'\nfp8_recipe = 'tensorwise'"}
      - {when: [precision=mxfp8], text: "fp8 = 'e4m3'\nfp8_recipe = 'mxfp8'"}
      - {when: [precision=nvfp4], text: "fp4 = 'e2m1'"}
      - text: "gradient_accumulation_fusion = True\nbias_dropout_fusion = True"
      - {when: [swiglu], text: bias_activation_fusion = True}
      - {when: [rotary], text: apply_rope_fusion = True}
      # The default fusion keeps the logits in fp32.
      - {unless: [loss=plain], text: "cross_entropy_loss_fusion = True\ncross_entropy_fusion_impl = 'te'"}
      - {when: [attention_kernel=flash2], text: attention_backend = AttnBackend.flash}
      - {when: [offload_activations], text: "cpu_offloading = True\ncpu_offloading_num_layers = {offloaded_layers}"}
      - {when: [offload_optimizer], text: "optimizer_cpu_offload = True\noptimizer_offload_fraction = 1.0"}
      - {when: [offload_optimizer], text: "overlap_cpu_optimizer_d2h_h2d = True\nuse_precision_aware_optimizer = True"}
      - {when: [optimizer=sgd], text: "optimizer = 'sgd'"}
      - {when: [optimizer=muon], text: "optimizer = 'muon'"}
      - {when: [adapters], text: "# With Megatron Bridge, add LoRA of rank {lora_rank} on {lora_targets} projections"}
      - {when: [quantize_frozen, quantized], unless: [precision=nvfp4], text: fp8_param = True}
      - {when: [quantize_frozen, precision=nvfp4], text: fp4_param = True}
    gaps:
      - &other_vendor {unless: [vendor=nvidia, vendor=amd, made_up], text: "this vendor's devices"}
      - {when: [offload_activations, pp], text: offloading in a pipeline}
      - {when: [offload_activations], unless: [recompute=none], text: offloading with recomputation}
      - {when: [recompute=selective], unless: [experts], text: "recomputing a dense model's norms, which are fused into its linears"}
      - {when: [experts, tp], unless: [sequence_parallel], text: experts under tp without sequence parallelism}
      - {when: [optimizer=muon], unless: [sharding=none, sharding=zero1], text: muon with sharded gradients}
      - {when: [offload_optimizer], unless: [optimizer=adamw, optimizer=adamw_foreach], text: offloading an optimiser other than AdamW}
      - {when: [offload_optimizer], unless: [sharding=zero1], text: offloading the optimiser without zero1}
      - {unless: [optimizer_dtype=fp32], text: training without master weights}
      - {when: [loss=chunked], text: a chunked loss}
      - {when: [method=qlora], text: qlora}
      - {when: [objective=dpo], text: dpo}

  fsdp:
    degrees: [tp, pp, virtual_stages, cp, ep]
    shardings: [zero3, zero2]
    recomputes: [none, selective, full]
    selective: every_other_product
    offloads: [optimizer, gradients, weights]
    gathers_from_master: true
    defaults:
      - fields: {optimizer: adamw, optimizer_dtype: fp32, lora_targets: attention, loss: fused, attention_kernel: flash2}
      # PyTorch and torchtitan choose cuDNN, or FlashAttention 3 or 4, where there is one.
      - &hopper {when: [architecture=hopper], fields: {attention_kernel: native}}
      - &blackwell {when: [architecture=blackwell], fields: {attention_kernel: native}}
      - {when: [tuning=vendor], fields: {attention_kernel: native}}
    settings:
      - text: "# The keys of torchtitan 0.5's Trainer.Config"
      - text: "# export {allocator}"
      - text: training.num_tokens_per_microbatch_per_dp_rank = {micro_batch_tokens}
      - text: training.num_tokens_per_train_step = {step_tokens}
      - {when: [ep], text: training.disable_accelerator_graphs = True}
      - {when: [optimizer_dtype=bf16], text: "precision.dtype = 'bfloat16'"}
      - {when: [gradient_dtype=bf16], text: "precision.reduce_dtype = 'bfloat16'"}
      - {when: [sharding=none], text: "parallelism.data_parallel_replicate_degree = {dp}\nparallelism.data_parallel_shard_degree = 1"}
      - {unless: [sharding=none], text: "parallelism.data_parallel_shard_degree = {dp}"}
      - {unless: [sharding=none, sharding=zero3], text: "parallelism.fsdp_reshard_after_forward = 'never'"}
      - {when: [sharding=zero1], text: parallelism.fsdp_defer_gradient_reduction = True}
      - {when: [offload_optimizer], text: "parallelism.fsdp_enable_cpu_offloading = True\ndebug.distinct_seed_mesh_axes = ['pp', 'dp_shard']"}
      - text: "parallelism.tensor_parallel_degree = {tp}"
      - {when: [tp], unless: [sequence_parallel], text: parallelism.enable_sequence_parallel = False}
      - {when: [pp], text: "parallelism.pipeline_parallel_degree = {pp}\nparallelism.num_pp_microbatches = {micro_batches}"}
      - {when: [virtual_stages], text: "parallelism.pipeline_parallel_schedule = 'Interleaved1F1B'"}
      - {when: [pp], text: "parallelism.pipeline_parallel_module_fqns_per_model_part = {stage_modules}"}
      - {when: [cp], text: "parallelism.context_parallel_degree = {cp}\nparallelism.context_parallel_load_balancer = HeadTailCPLoadBalancer.Config()"}
      - {when: [ep], text: "parallelism.expert_parallel_degree = {ep}"}
      - {when: [recompute=none], text: activation_remat = None}
      # Its projections are fused, so it cannot keep every other one. This holds no more than that would.
      - {when: [recompute=selective], text: "activation_remat = ActivationRematConfig(save_regions=['attention.*'])"}
      - {when: [recompute=full], text: activation_remat = FullActivationRematConfig()}
      - {when: [offload_activations], unless: [recompute=none], text: activation_remat.offload_block_input = True}
      - {when: [offload_activations, recompute=selective], text: "activation_remat.offload_regions = ['*']"}
      - {when: [loss=chunked], text: "loss = ChunkedLossWrapper.Config(num_chunks=8, loss_fn=CrossEntropyLoss.Config(global_vocab_size={vocab_size}))"}
      - {unless: [loss=chunked], text: "loss = CrossEntropyLoss.Config(global_vocab_size={vocab_size})"}
      - {unless: [cp], text: "model = build_model_config(FLAVOR, seq_len={seq_len}, parallelism=parallelism)"}
      - {when: [cp], text: "model = build_model_config(FLAVOR, seq_len={seq_len}, parallelism=parallelism, attn_backend='flex')"}
      - {when: [cp], unless: [latent], text: "# transforms.append(ContextParallelTransform(inner_attention_map={{FlexInnerAttention: AllGatherKVFlexInnerAttention}}))"}
      - {when: [cp, latent], text: "# transforms.append(ContextParallelTransform(inner_attention_map={{MLAAttention: AllGatherKVMLAFlexAttention}}))"}
      - {when: [precision=mxfp8], text: "# Add MXFP8LinearTransform, and for experts MXFP8GroupedLinearTransform"}
      - {when: [precision=nvfp4], text: "# Add NVFP4LinearTransform, and for experts NVFP4GroupedLinearTransform"}
      - {when: [adapters], text: "# Add LoRATransform of rank {lora_rank} on {lora_targets} projections"}
      - {when: [optimizer=muon], text: "# Choose the optimiser DistMuon"}
    gaps:
      - *other_vendor
      - text: this model
        unless: [model_type=llama, model_type=qwen3, model_type=qwen3_moe, model_type=qwen3_5, model_type=qwen3_5_moe, model_type=gpt_oss,
                 model_type=deepseek_v3, model_type=deepseek_v4]
      - {when: [sharding=none, experts_over_dp], text: experts that span data-parallel ranks without sharding}
      - {when: [sliced_experts], text: an ep below tp × cp}
      - {when: [copied_kv_heads], text: a tp above the number of KV heads}
      - {when: [tied_embeddings, pp], text: tied embeddings in a pipeline}
      - {when: [optimizer_dtype=int8], text: optimiser state in int8}
      - {when: [optimizer_dtype=fp32, gradient_dtype=bf16], text: 16-bit gradients of fp32 weights}
      - {when: [optimizer=sgd], text: sgd}
      - {when: [offload_activations, recompute=none], text: offloading without recomputation}
      - {when: [offload_optimizer, tp_or_cp], text: offloading the optimiser under tp or cp}
      - {when: [offload_optimizer, sharding=none], text: offloading the optimiser without sharding}
      - {when: [compiled], text: compiling whole layers}
      - {when: [dtype=fp16], text: fp16}
      - {when: [precision=fp8], text: fp8 without block scales}
      - {when: [quantize_frozen], text: quantize_frozen}
      - {when: [method=qlora], text: qlora}
      - {when: [objective=dpo], text: dpo}

  transformers:
    degrees: [cp]
    shardings: [none, zero3]
    recomputes: [none, full]
    selective: every_other_product
    offloads: [optimizer, gradients]
    gathers_from_master: true
    autocasts: true
    holds_logits: true
    buckets_gradients: true
    defaults:
      # A model trains in the type of its checkpoint, but accelerate gives FSDP fp32 weights.
      - fields: {optimizer: adamw, optimizer_dtype: bf16, lora_targets: attention, loss: plain, attention_kernel: flash2}
      - {when: [may_shard], fields: {optimizer_dtype: fp32}}
      - {when: [method=qlora], fields: {optimizer_dtype: bf16}}
      - {when: [objective=dpo], fields: {loss: chunked}}
      - *hopper
      - *blackwell
      - {when: [windows], fields: {attention_kernel: flash2}}
    settings:
      - {unless: [objective=dpo, loss=chunked], text: "# TrainingArguments of transformers 5.27, for sequences of {seq_len} tokens"}
      - {when: [loss=chunked], unless: [objective=dpo], text: "# SFTConfig of TRL 1.21 with transformers 5.27, whose loss is chunked\nmax_length = {seq_len}"}
      - {when: [objective=dpo], text: "# DPOConfig of TRL 1.21 with transformers 5.27, whose batches count pairs\nmax_length = {seq_len}"}
      - text: per_device_train_batch_size = {micro_batch}
      - text: gradient_accumulation_steps = {micro_batches}
      - {when: [optimizer_dtype=fp32], text: "{dtype} = True"}
      - {unless: [optimizer_dtype=fp32], text: bf16 = False}
      - {when: [optimizer=sgd], text: "optim = 'sgd'\noptim_args = 'momentum=0.9'"}
      - {when: [optimizer=adamw_foreach], unless: [optimizer_dtype=int8], text: "optim = 'adamw_torch'"}
      - {when: [optimizer=adamw], unless: [optimizer_dtype=int8], text: "optim = 'adamw_torch_fused'"}
      - {when: [optimizer_dtype=int8], unless: [optimizer=sgd, optimizer=muon], text: "optim = 'adamw_bnb_8bit'"}
      - {when: [recompute=full], text: activation_checkpointing = True}
      - {unless: [recompute=full], text: activation_checkpointing = False}
      - {when: [offload_activations], text: "activation_checkpointing_kwargs = {{'offload': True}}"}
      - {unless: [sharding=none, offload_optimizer], text: "fsdp = True\nfsdp_config = {{'reshard_after_forward': {reshards}, 'cpu_ram_efficient_loading': True}}"}
      - {when: [cp], text: "parallelism_config = ParallelismConfig(cp_size={cp}, dp_shard_size={dp})"}
      - when: [offload_optimizer]
        text: >-
          deepspeed = {{'zero_optimization': {{'stage': {zero_stage}, 'offload_optimizer': {{'device': 'cpu', 'pin_memory': True}}}},
          'optimizer': {{'type': 'AdamW', 'params': {{'lr': 'auto', 'betas': 'auto', 'eps': 'auto', 'weight_decay': 'auto'}}}},
          '{dtype}': {{'enabled': True}}, 'train_micro_batch_size_per_gpu': 'auto', 'gradient_accumulation_steps': 'auto', 'gradient_clipping': 'auto'}}
      - {when: [compiled], text: torch_compile = True}
      - text: "# export {allocator}"
      - when: [method=qlora]
        text: >-
          # quantization = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type='nf4', bnb_4bit_use_double_quant=True,
          bnb_4bit_compute_dtype='{torch_dtype}', bnb_4bit_quant_storage='{torch_dtype}')
      - {when: [method=qlora], text: "# model = {auto_class}.from_pretrained(MODEL, dtype='{torch_dtype}', attn_implementation='{attention}', quantization_config=quantization)"}
      - {unless: [method=qlora], text: "# model = {auto_class}.from_pretrained(MODEL, dtype='{loaded_dtype}', attn_implementation='{attention}')"}
      - {when: [objective=dpo, method=full], text: "# ref_model = {auto_class}.from_pretrained(MODEL, dtype='{torch_dtype}', attn_implementation='{attention}')"}
      - {when: [adapters], unless: [multimodal], text: "# adapters = LoraConfig(r={lora_rank}, target_modules={target_modules})  # PEFT 0.22"}
      - {when: [adapters, multimodal], text: "# adapters = LoraConfig(r={lora_rank}, target_modules={target_modules}, exclude_modules='.*(visual|vision|audio).*')  # PEFT 0.22"}
      - {when: [adapters], text: "# model = get_peft_model(model, adapters, autocast_adapter_dtype={has_master})"}
      - text: "# model.config.use_cache = False"
    gaps:
      - {when: [quantized], text: products in fewer than 16 bits}
      - {when: [recompute=selective], text: selective recomputation}
      - {when: [offload_activations, recompute=none], text: offloading without recomputation}
      - {when: [optimizer=muon], text: muon}
      - {when: [sharding=zero1], text: zero1}
      - {when: [one_rank], unless: [sharding=none, offload_optimizer], text: sharding on one device}
      - {when: [optimizer_dtype=fp32, gradient_dtype=bf16], unless: [offload_optimizer], text: 16-bit gradients of fp32 weights}
      - {when: [gradient_dtype=fp32], unless: [optimizer_dtype=fp32], text: fp32 gradients of 16-bit weights}
      - {when: [loss=fused], unless: [compiled], text: a fused loss without compiling}
      - {when: [objective=dpo], unless: [loss=chunked], text: dpo that makes all its logits at once}
      - {when: [cp, sharding=none], text: cp without sharding}
      - {when: [cp, windows], text: cp over sliding windows}
      - {when: [cp, recurrent], text: cp over recurrent layers}
      - {when: [windows], unless: [attention_kernel=flash2], text: sliding windows without FlashAttention 2}
      - {when: [method=qlora, loss=chunked, optimizer_dtype=fp32, dtype=bf16, sharding=none], text: "fp32 adapters under TRL's QLoRA"}
      - {when: [cp, objective=dpo], text: cp under dpo}
      - {when: [cp, offload_optimizer], text: offloading the optimiser under cp}
      - {when: [offload_optimizer], unless: [optimizer_dtype=fp32], text: offloading an optimiser without master weights}
      - {when: [offload_optimizer, optimizer=sgd], text: offloading an optimiser other than AdamW}
      - {when: [quantize_frozen, method=qlora, experts], text: experts in 4 bits}
