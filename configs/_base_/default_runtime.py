custom_imports = dict(imports=['mmped'])
default_scope = 'mmdet'
runner_type = 'PedRunner'

val_cfg = dict(type='ValLoop')
test_cfg = dict(type='TestLoop')

# Schedules count iterations. A config that counts epochs sets by_epoch here and in log_processor.
default_hooks = dict(
    logger=dict(type='LoggerHook', interval=50, log_metric_by_epoch=False),
    checkpoint=dict(
        type='CheckpointHook',
        by_epoch=False,
        interval=1000,
        max_keep_ckpts=2,
        save_best='ped/mr',
        rule='less',
    ),
    visualization=dict(type='DetVisualizationHook'),
)
log_processor = dict(window_size=50, by_epoch=False)
visualizer = dict(type='DetLocalVisualizer', vis_backends=[dict(type='LocalVisBackend')])
env_cfg = dict(
    mp_cfg=dict(mp_start_method='fork', opencv_num_threads=0),
    dist_cfg=dict(backend='nccl'),  # gloo where there is no GPU
)
