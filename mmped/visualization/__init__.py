"""Curves and pictures. Nothing here imports torch or OpenCV."""

from mmped.visualization.boxes import draw_boxes
from mmped.visualization.curves import plot_curves, plot_miss_rate, plot_precision_recall

__all__ = ['draw_boxes', 'plot_curves', 'plot_miss_rate', 'plot_precision_recall']
