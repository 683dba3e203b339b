schema_version: 1
description: An agent that works through one task, and pauses only for its tools. People pause for longer.
source: >-
  Codex on SWE-bench Pro (vLLM blog, 2026-05-06): at the median 33 turns from a prompt of 12,000 tokens, 2,242 more
  a turn, 131 input tokens for each of output, and pauses of 5.2 s with 81.4 s at percentile 99. The pauses here are
  the log-normal through those two figures. No other spread was published.
input_len: 12000
output_len: 365
turns: 33
turn_input_len: 1877
think_time_s: 10.5
think_time_std_s: 18.3
