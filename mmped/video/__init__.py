"""Frames from files, and what follows detection in them: tracks, the ground plane, forecasts."""
