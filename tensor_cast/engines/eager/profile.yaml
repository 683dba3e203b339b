# Plain PyTorch, with a kernel for each operator. It has no scheduler: a batch is as large as it is asked to be.
order: 90
versions:
  "0": {pays_torch_dispatch: true, runtime_gib: 0.5, collectives_gib: 0.5}
