schema_version: 1
description: A chat assistant to which people also paste long documents.
source: >-
  Kimi's conversations (Mooncake, FAST 2025): prompts of 12,035 tokens and replies of 343 in the mean, and 37% of
  prompt tokens reusable. The first prompt and the turns are set to give those figures. The other figures are from
  `tcast workload` on the first 3,000 requests, which last 16 minutes and so show no longer pause.
input_len: 11150
input_len_std: 15800
output_len: 343
output_len_std: 250
prefix_len: 512
turns: 1.52
turns_std: 0.9
turn_input_len: 1282
turn_input_len_std: 1975
think_time_s: 158
think_time_std_s: 140
