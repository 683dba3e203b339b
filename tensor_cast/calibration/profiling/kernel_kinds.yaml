# How the kernels of a profiler's trace are sorted into tcast's kinds. The first rule that matches decides.
#
# `kernels` are searched for in a kernel's name, and `operators` in that of the operator that launched it. Both are
# regular expressions, and ignore case. A kernel in a CUDA graph has no operator, and on a CPU an operator is the kernel.
# With `shapes`, a rule matches only a product that is `batched`, or has one matrix `for_each_expert` of the model.
rules:
- kind: communication
  kernels: [nccl, rccl, 'all_?reduce', 'all_?gather', 'reduce_?scatter', 'all_?to_?all', cross_device_reduce, 'quick_?reduce',
    'deep_?ep', mscclpp, nvshmem]
  operators: [record_param_comms, '^c10d', '^_c10d', '^gloo:', '^symm_mem::', 'all_?reduce', 'all_?gather']

# Inductor names a pointwise kernel after all the operators beside it.
- kind: elementwise
  kernels: ['^triton_(poi|per|red)_']

- kind: experts
  shapes: for_each_expert
  operators: ['^aten::(bmm|baddbmm|matmul)$']
- kind: experts
  kernels: [moe, expert, matmul_ogs, finalize_matmul, routing, bitmatrix, '^_topk_forward', 'topk_?(gating|softmax)',
    'grouped_?topk', 'group(ed)?_?gemm', GroupProblemShape, '^bmm_.*(E2m1|E4m3|Bfloat16)', ep_(scatter|gather),
    (expandInputRows|doActivation)Kernel]
  operators: [moe, expert, grouped_mm]

# Our attention includes the write to the cache, the products that absorb a latent, and recurrent layers.
- kind: attention
  shapes: batched
  operators: ['^aten::(bmm|baddbmm|matmul)$']
- kind: attention
  kernels: [attention, attn, fmha, 'flash_?(fwd|bwd|mla)', '(?<![a-z])mla', '(?<![a-z])mha', sdpa, Batch(Prefill|Decode),
    MergeStates, '^_fwd_(grouped_)?kernel', '^reduce_segments', reshape_and_cache, concat_and_cache, store_kv,
    'kv_?cache', set_kv_buffer, kv_indices, page_indices, mqa_logits, gated_delta, selective_(scan|state), causal_conv1d,
    '^_?chunk_(scan|state|cumsum|fwd)', fused_recurrent, pa_fwd]
  operators: [attention, attn, fmha, '(?<![a-z])mha', '^_C_cache_ops::', store_cache]

- kind: linear
  kernels: [gemm, gemv, '^Cijk_', '^nvjet', xmma, cublas, splitKreduce, marlin, machete, wvSplitK, scaled_mm, matmul,
    '^triton_tem_', cutlass_\d+, lora_(shrink|expand), '^_?(gptq|awq)']
  operators: ['^aten::(_int_|_scaled_|add|b|badd)?b?mm$', '^aten::(add)?mv$', '^aten::(linear|matmul)$',
    '^aten::_?(cudnn_|miopen_|mkldnn_)?conv', gemm, '(scaled|onednn)_mm', '_linear', _weight_int\d]

- kind: elementwise
  kernels: [elementwise, reduce_kernel, norm, rotary, rope, act_and_mul, silu, gelu, swiglu, quant, softmax, sampl,
    argmax, 'top_?[kp]', embedding, gather, scatter, 'index_?(select|put)', CatArray, multi_tensor_apply, scan, sort,
    position, token_ids, penalt, slot_mapping, '^cpp_fused_']
  operators: [norm, rotary, rope, silu, gelu, quant, softmax, embedding, '^aten::_foreach',
    '^aten::_*(add|sub|rsub|mul|div|neg|pow|sqrt|rsqrt|reciprocal|exp|log|sin|cos|tanh|sigmoid|relu|abs|clamp|where)_*$',
    '^aten::_*(eq|ne|lt|le|gt|ge|and|or|bitwise_\w+|logical_\w+|all|any|isin|diff|triu|tril|masked_fill|dropout)_*$',
    '^aten::(mean|sum|cumsum|max|min|amax|argmax|topk|sort|multinomial|exponential_|one_hot|nonzero|type_as)$',
    '^aten::(copy_|to|_to_copy|clone|contiguous|cat|stack|repeat\w*|\w*pad\w*|fill_|zero_|gather|scatter\w*|index\w*)$',
    '^aten::(new_)?(empty|zeros|ones|full|arange|rand\w*)(_like|_strided)?$',
    '^aten::(view\w*|reshape|flatten|expand\w*|t|transpose|permute|(un)?squeeze|slice|select|narrow|split\w*|chunk)$',
    '^aten::(unbind|alias|as_strided|detach_?|lift_fresh|item|is_nonzero|_local_scalar_dense|resolve_\w+)$']

# On a CPU, these only call other operators, which are the kernels.
wrappers: ['^autograd::', 'Backward\d*$', '^Torch-Compiled', '^TorchDynamo', '^CompiledFunction', '^Pregraph',
  '^AOTDispatcher', '^PythonDispatchMode', '^aten::einsum$']

# The position of each product's input among its operator's arguments. The other factor is the next one.
products:
  aten::mm: 0
  aten::bmm: 0
  aten::matmul: 0
  aten::linear: 0
  aten::addmm: 1
  aten::baddbmm: 1
  aten::_int_mm: 0
  aten::_scaled_mm: 0
  _C::cutlass_scaled_mm: 1
  sgl_kernel::fp8_scaled_mm: 0

# Calls of attention proper, whose first argument is the query.
attention: [attention, 'attn_?(fwd|varlen)?$', '::fwd$', '(?<![a-z])mha']

# The formats that a product's weights may have, by the profiler's names.
formats:
  float: fp32
  c10::BFloat16: bf16
  c10::Half: fp16
  c10::Float8_e4m3fn: fp8
  c10::Float8_e4m3fnuz: fp8
  signed char: int8
