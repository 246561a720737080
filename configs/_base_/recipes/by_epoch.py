# default_runtime.py, for schedules that count epochs.
_base_ = '../default_runtime.py'

default_hooks = dict(
    logger=dict(log_metric_by_epoch=True), checkpoint=dict(by_epoch=True, interval=1)
)
log_processor = dict(by_epoch=True)
