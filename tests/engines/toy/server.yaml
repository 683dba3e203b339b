title: Toy
release: 2.0.0
default_port: 7000
programs: [toy-server start]
image: {pattern: toys/server, repository: toys/server}
flags:
  model: {aliases: [weights-at], printed_as: weights-at}
  port: {}
  shards: {field: tp, short: s, tcast_accepts: [shards]}
  slots: {field: max_num_seqs}
  kv-cache-dtype: {aliases: [cache], printed_as: cache, values: {fp8: fp8_small}}
log:
  memory: {kv_tokens: 'Roomfor(\d+)tokens'}
  settings: [{pattern: 'Toysettings:(\{.*)'}]
