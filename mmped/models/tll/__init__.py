"""TLL (Song et al., 2018): a person is a line from the top of the head to between the feet."""

from mmped.models.tll.detector import TLL, ClipDataPreprocessor, TemporalTLL
from mmped.models.tll.head import TLLHead

__all__ = ['TLL', 'ClipDataPreprocessor', 'TLLHead', 'TemporalTLL']
