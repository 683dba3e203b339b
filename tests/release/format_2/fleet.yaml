schema_version: 1
services:
  - {name: Chat, model: Qwen/Qwen3-8B, input_len: 500, output_len: 50, max_tpot_ms: 30, peak_rate: 9, tp: 1, pp: 1}
hardware:
  - {device: H100, rent_per_hour: 3}
policy: {quarters: 1}
