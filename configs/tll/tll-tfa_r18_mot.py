# Start it from tll_r18_mot's weights: --cfg-options load_from=CHECKPOINT.
_base_ = './tll_r18_mot.py'

model = dict(type='TemporalTLL', data_preprocessor=dict(type='ClipDataPreprocessor'))

train_dataloader = dict(
    batch_size=2,
    dataset=dict(pipeline=[dict(type='ClipPipeline', transforms=_base_.train_pipeline)]),
)
val_dataloader = dict(
    dataset=dict(pipeline=[dict(type='ClipPipeline', transforms=_base_.test_pipeline)])
)
test_dataloader = val_dataloader
auto_scale_lr = dict(base_batch_size=2)
train_cfg = dict(max_iters=300, val_interval=300)
