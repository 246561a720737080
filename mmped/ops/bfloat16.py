"""Whether half precision is worth having."""

import logging

import torch


def cpu_has_bfloat16() -> bool:
    return torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def half_precision_on(device: str, wanted: bool) -> bool:
    """Whether to use it. A CPU without kernels for it would be about ten times slower."""
    if wanted and device == 'cpu' and not cpu_has_bfloat16():
        logging.getLogger('mmped').warning('This processor has no bfloat16, so float32 is used.')
        return False
    return wanted
