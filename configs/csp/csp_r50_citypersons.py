# The paper's model and recipe. It has not been trained in full.
_base_ = ['../_base_/models/csp_r50.py', '../_base_/recipes/csp_citypersons.py']
