# Temporal feature aggregation over five frames. Start it from single-frame weights:
# --cfg-options load_from=CHECKPOINT. It has not been trained in full.
_base_ = './tll_r50_caltech.py'

model = dict(type='TemporalTLL', data_preprocessor=dict(type='ClipDataPreprocessor'))

clips = [dict(type='ClipPipeline', transforms=_base_.train_pipeline)]
halves = [dict(half, pipeline=clips) for half in _base_.train_dataloader.dataset.datasets]
# 4 GPUs of 4 clips.
train_dataloader = dict(batch_size=4, sampler=dict(batch_size=4), dataset=dict(datasets=halves))
val_dataloader = dict(
    dataset=dict(pipeline=[dict(type='ClipPipeline', transforms=_base_.test_pipeline)])
)
test_dataloader = val_dataloader
