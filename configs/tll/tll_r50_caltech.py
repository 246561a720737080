# TLL with the MRF step, on CSP's trunk and recipe. It has not been trained in full.
_base_ = '../csp/csp_r50_caltech.py'

model = dict(
    type='TLL',
    bbox_head=dict(_delete_=True, type='TLLHead', in_channels=768, feat_channels=256),
    test_cfg=dict(_delete_=True),
)
