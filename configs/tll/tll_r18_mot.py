_base_ = '../csp/csp_r18_mot.py'

model = dict(
    type='TLL',
    bbox_head=dict(
        _delete_=True,
        type='TLLHead',
        in_channels=96,
        feat_channels=48,
        link_weight=0.2,
        aspect_ratio=0.36,  # these people are narrower than Caltech's
    ),
    # After a short run, peaks and links are faint.
    test_cfg=dict(_delete_=True, vertex_thr=0.05, link_thr=0.15, weigh_vertices=True),
)
train_cfg = dict(max_iters=1400, val_interval=1400)
