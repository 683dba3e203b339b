# What all servers have alike. server_table.py describes the keys.
#
# An engine's row of the same name is laid over the one here, and a flag is printed only where the engine lists it.
# Shared code knows these flags by their names, so an engine that spells one otherwise gives its spelling as an alias.
flags:
  model: {sets: model}
  (code-)?revision|tokenizer(-path|-revision)?: {follows: [model]}
  host: {sets: host, follows: []}
  port: {sets: port, follows: [role]}
  dtype: {sets: dtype, follows: [weights]}
  quantization: {sets: weights}
  kv-cache-dtype: {sets: kv_dtype}
  enable-lora: {sets: has_adapters}
  .*lora.*: {follows: [has_adapters]}
  spec(ulative)?-.*: {follows: [speculates, speculative_method]}
  trust-remote-code: {sets: trust_remote_code, follows: []}
  nnodes: {sets: hosts}
  node-rank: {sets: node_rank, follows: [hosts]}
  load-format: {assumed: [auto, safetensors, pt, dummy, fastsafetensors, runai_streamer, runai_streamer_sharded,
    sharded_state, tensorizer, mistral, hf]}
  device: {assumed: [auto, cuda]}
harmless: >-
  host|port|uds|grpc-port|.*api-key.*|served-model-name|(.*-)?(log|logs|logging)(-.*)?|.*-parser(-plugin)?|.*chat-template.*
  |tokenizer|tokenizer-(path|mode|revision)|download-dir|(random-)?seed|(code-)?revision|trust-remote-code|hf-token|ssl-.*
  |allowed-.*|allow-credentials|.*metrics.*|.*timeout.*|(override-)?generation-config|otlp-.*|enable-auto-tool-choice
  |master-(addr|port)|dist-init-addr|nccl-port|root-path|model-loader-extra-config|config-format|middleware|response-role
  |dyn-.*|custom-jinja-template|namespace|endpoint(-types)?|(request|event|response)-plane|discovery-backend|kv-events-config
  |publish-(kv-)?events.*
variables:
  may_matter: (NCCL|RCCL|CUDA|CUBLAS|UCX|NIXL|NVSHMEM|LMCACHE|HSA|HIP|AITER|TORCH|PYTORCH|FLASHINFER)_.*
  harmless: >-
    .*_(LOG|LOGS|LOGGING|DEBUG|HOST|PORT|KEY|DIR|ROOT|HOME|PATH|MODELSCOPE|USAGE|TRACK|TIMEOUT|MULTIPROC|IMAGE|VERSION|TAG
    |IFNAME|HCA|GID)(_.*)?|.*_VISIBLE_DEVICES|CUDA_DEVICE_ORDER|TORCH_CUDA_ARCH_LIST
  assumed: {NCCL_P2P_DISABLE: "0", NCCL_IB_DISABLE: "0", NCCL_SHM_DISABLE: "0", CUDA_LAUNCH_BLOCKING: "0"}
