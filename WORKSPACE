workspace(name = "cuda_stack_check")
