# CSP as Pedestron builds it, for `mmped convert pedestron-csp`. The schedule is the paper's, and
# has not been run in full.
_base_ = './csp_r50_citypersons.py'

model = dict(
    data_preprocessor=dict(pad_size_divisor=128),
    backbone=dict(frozen_stages=-1),
    bbox_head=dict(
        shared_tower=False,
        norm_cfg=dict(type='GN', num_groups=32),
        predictor_kernel=3,
        learned_gain=True,
        loss_scale=dict(type='L1Loss', loss_weight=1.0),
    ),
    train_cfg=dict(large_first=False),
    # Its MMDetection counts both end pixels of a box.
    test_cfg=dict(clip_to_last_pixel=True, nms=dict(offset=1)),
)
