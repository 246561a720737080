"""Native annotation files, read into one record. Nothing here imports torch."""

from mmped.annotations.reading import READERS, read_annotations
from mmped.annotations.record import Annotations

__all__ = ['READERS', 'Annotations', 'read_annotations']
