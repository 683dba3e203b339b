schema_version: 1
description: Questions with retrieved documents. Each request retrieves afresh, so nothing is taken as cached.
source: Means and standard deviations of the RAGPulse trace (flashserve/RAGPulse 3672232)
input_len: 2944
input_len_std: 1009
output_len: 283
output_len_std: 198
