# Start it from tll_r18_quickstart's weights: --cfg-options load_from=CHECKPOINT.
_base_ = './tll_r18_quickstart.py'

model = dict(type='TemporalTLL', data_preprocessor=dict(type='ClipDataPreprocessor'))

clips = dict(type='ClipPipeline', sequence_length=5)
train_dataloader = dict(
    batch_size=2,
    dataset=dict(
        crowd_cfg=dict(clip_length=5), pipeline=[dict(clips, transforms=_base_.train_pipeline)]
    ),
)
val_dataloader = dict(
    dataset=dict(
        crowd_cfg=dict(clip_length=5), pipeline=[dict(clips, transforms=_base_.test_pipeline)]
    )
)
test_dataloader = val_dataloader
auto_scale_lr = dict(base_batch_size=2)
optim_wrapper = dict(optimizer=dict(lr=1e-3))
train_cfg = dict(max_iters=300, val_interval=300)
