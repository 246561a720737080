"""Targets and assignment: the parts of training that have no weights."""
