"""Functions over bare tensors."""
