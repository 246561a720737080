# The authors' first stage: the proposal branches alone, on random negatives.
_base_ = './ms-cnn_vgg16_caltech.py'

model = dict(type='RPN', rpn_head=dict(hardest=False), roi_head=None)

load_from = None
optim_wrapper = dict(optimizer=dict(lr=5e-5))
param_scheduler = []
train_cfg = dict(max_iters=10000)
