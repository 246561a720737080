"""Native annotation files, read into one record. Nothing here imports torch."""

from mmped.annotations.record import Annotations

__all__ = ['Annotations']
