# llama.cpp's metrics and routes, from tools/server. ../monitoring.py describes the keys.
counters:
  computed_tokens: [llamacpp:prompt_tokens_total]
  cached_tokens: [llamacpp:prompt_tokens_cached_total]
  generation_tokens: [llamacpp:tokens_predicted_total]
  itl_sum: [llamacpp:tokens_predicted_seconds_total]
  drafts: [llamacpp:spec_decode_num_drafts_total]
counter_digits: 6
gauges:
  running: [llamacpp:requests_processing]
  waiting: [llamacpp:requests_deferred]
settings:
  /props: {--model: model_path, engine_version: build_info, max_num_seqs: total_slots,
    max_model_len: default_generation_settings.n_ctx}
# A build that was made outside its repository calls itself b0 or b1.
version: 'b(\d{3,9})\b'
assumed: {kv_unified: true}
slots: [/slots, is_processing]
request:
  timings_per_token: true
  # It fails a reply that is not valid UTF-8, which a random prompt may get. So replies are made of these tokens.
  logit_bias:
    - ["the of and to in is you that it he was for on are as with his they at be this have from or one had by word
        but not what all were we when your can said there use an each which she do how if will up out many then", 100]
