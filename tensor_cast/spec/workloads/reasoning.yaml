schema_version: 1
description: Single questions to a model that thinks at length before it answers.
source: Means and standard deviations of ServeGen's deepseek-r1 clients, by their rates (alibaba/ServeGen f891d11)
input_len: 1268
input_len_std: 3961
output_len: 1527
output_len_std: 2317
