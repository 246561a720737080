"""Reads a detector's case under detectors/ in the reference data."""

import json

import numpy as np
import torch
from safetensors.torch import load_file

from tests.reference import reference


class DetectorCase:
    def __init__(self, name):
        self.folder = reference(f'detectors/{name}')
        self.case = json.loads((self.folder / 'case.json').read_text())
        self.full_model = json.loads((self.folder / 'full_model.json').read_text())

    def tensors(self, name):
        tensors = load_file(self.folder / f'{name}.safetensors')
        return {k: v.float() if v.is_floating_point() else v for k, v in tensors.items()}

    def full_weights(self):
        """The full-size model's weights, under its authors' names."""
        return {
            name: torch.from_numpy(
                np.random.RandomState(t['seed']).uniform(t['low'], t['high'], t['shape'])
            ).float()
            for name, t in self.full_model['tensors'].items()
        }
