"""Heads that predict from every cell of a feature map."""
