_base_ = ['../_base_/models/fcos_r50_fpn.py', '../_base_/recipes/crowdhuman_30e.py']

optim_wrapper = dict(optimizer=dict(lr=0.01), clip_grad=dict(max_norm=35))
