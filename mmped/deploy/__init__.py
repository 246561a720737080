"""Trained models made ready to run: fused layers, tiles, ONNX and its runtime.

Nothing is imported here, so that an exported model runs without PyTorch.
"""
