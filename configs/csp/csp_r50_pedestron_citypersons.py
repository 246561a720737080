# Pedestron's model, for its checkpoints, with the paper's recipe. It has not been trained in full.
_base_ = ['../_base_/models/csp_r50_pedestron.py', '../_base_/recipes/csp_citypersons.py']
