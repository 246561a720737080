_base_ = ['../_base_/models/ssd_vgg16.py', '../_base_/recipes/crowdhuman_30e.py']

optim_wrapper = dict(optimizer=dict(lr=0.001, weight_decay=5e-4), clip_grad=dict(max_norm=35))
