# PyTorch under torch.compile. It has no scheduler: a batch is as large as it is asked to be.
order: 91
versions:
  "0": {runtime_gib: 0.5, collectives_gib: 0.5}
