# What each training framework does unless it is told otherwise. `Framework` in frameworks.py describes the keys,
# and `when` and `unless` list the traits of `Run.traits`. Their timing is in frameworks_fitted.yaml.
#
# Sources: the config classes of Megatron Core 0.16, torchtitan 0.4 and transformers 5.
schema_version: 1
frameworks:
  megatron:
    degrees: [tp, pp, virtual_stages, cp, ep]
    shardings: [zero1, zero3]
    recomputes: [none, selective, full]
    selective: norms
    is_fused: true
    saves_quantized_inputs: true
    preallocates_gradients: true
    defaults: {optimizer: adamw, optimizer_dtype: fp32, lora_targets: all, loss: fused, attention_kernel: native}
    vendor_defaults: {gradient_dtype: bf16}
    settings:
      - text: "# Megatron Core's config keys"
      - text: seq_length = {seq_len}
      - text: micro_batch_size = {micro_batch}
      - text: global_batch_size = {global_batch}
      - text: "{dtype} = True"
      - {when: [tp], text: "tensor_model_parallel_size = {tp}"}
      - {when: [sequence_parallel], text: sequence_parallel = True}
      - {when: [pp], text: "pipeline_model_parallel_size = {pp}"}
      - {when: [virtual_stages], text: "virtual_pipeline_model_parallel_size = {virtual_stages}"}
      - {when: [uneven_stages], text: "# pipeline_model_parallel_layout: {stage_layers} layers in the stages"}
      - {when: [cp], text: "context_parallel_size = {cp}"}
      - {when: [experts], text: "expert_model_parallel_size = {ep}\nexpert_tensor_parallel_size = {expert_tp}"}
      - {when: [experts], text: "moe_grouped_gemm = True\nmoe_token_dispatcher_type = 'alltoall'"}
      - {unless: [sharding=none], text: use_distributed_optimizer = True}
      - {when: [sharding=zero2], text: "use_megatron_fsdp = True\ndata_parallel_sharding_strategy = 'optim_grads'"}
      - {when: [sharding=zero3], text: "use_megatron_fsdp = True\ndata_parallel_sharding_strategy = 'optim_grads_params'"}
      - {when: [overlap], text: overlap_grad_reduce = True}
      - {when: [overlap], unless: [sharding=none], text: overlap_param_gather = True}
      - {when: [gradient_dtype=fp32], text: grad_reduce_in_fp32 = True}
      - {when: [recompute=selective], text: "recompute_granularity = 'selective'"}
      - {when: [recompute=selective], unless: [experts], text: "recompute_modules = ['layernorm']"}
      - {when: [recompute=selective, experts], text: "recompute_modules = ['layernorm', 'moe_act']"}
      - {when: [recompute=full], text: "recompute_granularity = 'full'\nrecompute_method = 'uniform'\nrecompute_num_layers = 1"}
      - {when: [precision=fp8], text: "fp8 = 'hybrid'"}
      - {when: [precision=mxfp8], text: "fp8 = 'e4m3'\nfp8_recipe = 'mxfp8'"}
      - {when: [precision=nvfp4], text: "fp4 = 'e2m1'"}
      - {unless: [loss=plain], text: cross_entropy_loss_fusion = True}
      - {when: [offload_activations], text: "cpu_offloading = True\ncpu_offloading_num_layers = {offloaded_layers}"}
      - {when: [optimizer=sgd], text: "optimizer = 'sgd'"}
      - {when: [optimizer=muon], text: "optimizer = 'muon'"}
      - {when: [adapters], text: "# LoRA of rank {lora_rank} on {lora_targets} projections"}
      - {when: [quantize_frozen, quantized], unless: [precision=nvfp4], text: fp8_param = True}
      - {when: [quantize_frozen, precision=nvfp4], text: fp4_param = True}
    gaps:
      - {when: [offload_activations, pp], text: offloading in a pipeline}
      - {when: [offload_activations, recompute=selective], text: offloading with recomputation}
      - {when: [offload_activations, recompute=full], text: offloading with recomputation}
      - {when: [experts, tp], unless: [sequence_parallel], text: experts under tp without sequence parallelism}
      - {unless: [optimizer_dtype=fp32], text: training without master weights}
      - {when: [method=qlora], text: qlora}

  fsdp:
    degrees: [tp, pp, virtual_stages, cp, ep]
    shardings: [zero3, zero2]
    recomputes: [none, selective, full]
    selective: every_other_product
    gathers_from_master: true
    defaults: {optimizer: adamw, optimizer_dtype: fp32, lora_targets: attention, loss: fused, attention_kernel: flash2}
    vendor_defaults: {attention_kernel: native}
    settings:
      - text: "# torchtitan's config keys"
      - text: training.max_context_length = {seq_len}
      - text: training.num_tokens_per_microbatch_per_dp_rank = {micro_batch_tokens}
      - text: training.num_tokens_per_train_step = {step_tokens}
      - {when: [optimizer_dtype=bf16], text: "training.dtype = 'bfloat16'"}
      - {when: [sharding=none], text: "parallelism.data_parallel_replicate_degree = {dp}"}
      - {unless: [sharding=none], text: "parallelism.data_parallel_shard_degree = {dp}"}
      - {unless: [sharding=none, sharding=zero3], text: "parallelism.fsdp_reshard_after_forward = 'never'"}
      - {when: [sharding=zero1], text: parallelism.fsdp_defer_gradient_reduction = True}
      - {when: [tp], text: "parallelism.tensor_parallel_degree = {tp}"}
      - {when: [tp], unless: [sequence_parallel], text: parallelism.enable_sequence_parallel = False}
      - {when: [pp], text: "parallelism.pipeline_parallel_degree = {pp}\nparallelism.num_pp_microbatches = {micro_batches}"}
      - {when: [virtual_stages], text: "parallelism.pipeline_parallel_schedule = 'Interleaved1F1B'"}
      - {when: [virtual_stages], text: "parallelism.pipeline_parallel_layers_per_stage = {layers_per_stage}"}
      - {when: [pp], text: "# {stage_layers} layers in the stages"}
      - {when: [cp], text: "parallelism.context_parallel_degree = {cp}"}
      - {when: [ep], text: "parallelism.expert_parallel_degree = {ep}"}
      - {unless: [recompute=none], text: "# {recompute} activation checkpointing"}
      - {when: [compiled], text: "# compile the model"}
      - text: "# a {loss} loss"
      - {unless: [precision=bf16], text: "# linear layers in {precision}"}
      - {when: [adapters], text: "# {method} of rank {lora_rank} on {lora_targets} projections"}
      - {unless: [optimizer=adamw], text: "# the optimiser {optimizer}"}
    gaps:
      - {when: [sharding=none, experts_over_dp], text: experts that span data-parallel ranks without sharding}
      - {when: [optimizer_dtype=int8], text: optimiser state in int8}
      - {when: [offload_activations], text: offloading activations}
      - {when: [quantize_frozen], text: quantize_frozen}

  transformers:
    degrees: []
    shardings: [none, zero3]
    recomputes: [none, full]
    selective: every_other_product
    gathers_from_master: true
    holds_logits: true
    buckets_gradients: true
    # A model trains in the type of its checkpoint, but accelerate gives FSDP fp32 weights.
    defaults: {optimizer: adamw, optimizer_dtype: bf16, lora_targets: attention, loss: plain, attention_kernel: flash2}
    sharded_defaults: {optimizer_dtype: fp32}
    settings:
      - text: "# TrainingArguments, for sequences of {seq_len} tokens"
      - text: per_device_train_batch_size = {micro_batch}
      - text: gradient_accumulation_steps = {micro_batches}
      - {when: [optimizer_dtype=fp32], text: "{dtype} = True"}
      - {when: [optimizer_dtype=fp32, method=full], text: "# load the model in float32"}
      - {unless: [optimizer_dtype=fp32], text: "# load the model in {dtype}"}
      - {unless: [optimizer_dtype=fp32, sharding=none], text: "{dtype} = False  # or FSDP keeps fp32 weights"}
      - {when: [optimizer=sgd], text: "optim = 'sgd'"}
      - {when: [optimizer=adamw_foreach], unless: [optimizer_dtype=int8], text: "optim = 'adamw_torch'"}
      - {when: [optimizer=adamw], unless: [optimizer_dtype=int8], text: "optim = 'adamw_torch_fused'"}
      - {when: [optimizer_dtype=int8], unless: [optimizer=sgd, optimizer=muon], text: "optim = 'adamw_bnb_8bit'"}
      - {when: [recompute=full], text: activation_checkpointing = True}
      - {when: [offload_activations], text: "activation_checkpointing_kwargs = {{'offload': True}}"}
      - {unless: [sharding=none], text: fsdp = True}
      - {unless: [sharding=none, sharding=zero3], text: "fsdp_config = {{'reshard_after_forward': False}}"}
      - {when: [compiled], text: torch_compile = True}
      - {when: [loss=chunked], text: use_liger_kernel = True}
      - {when: [adapters], text: "# LoraConfig(r={lora_rank}) on {lora_targets} projections"}
      - {when: [method=qlora], text: "# BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_use_double_quant=True)"}
    gaps:
      - {when: [quantized], text: products in fewer than 16 bits}
      - {when: [recompute=selective], text: selective recomputation}
      - {when: [offload_activations, recompute=none], text: offloading without recomputation}
      - {when: [optimizer=muon], text: muon}
      - {when: [quantize_frozen, method=qlora, experts], text: experts in 4 bits}
