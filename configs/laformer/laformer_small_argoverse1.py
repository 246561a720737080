# For a few thousand scenes in one folder, of which a fifth are held out.
_base_ = ['../_base_/forecasting/argoverse1.py', '../_base_/forecasting/short_run.py']

model = dict(
    type='LAformer',
    future_steps=30,
    width=32,
    heads=2,
    scoring_heads=2,
    modes=6,
    relative=dict(steps=6, unit_m=0.1),
    dropout=0.0,
)

train_cfg = dict(max_iters=1600, val_interval=1600)
optim_wrapper = dict(optimizer=dict(lr=3e-3))

vectoriser = dict(slice_points=10, slice_stride=3, numbered=False, neighbours=4, velocities=True)
train_dataloader = dict(dataset=dict(source=dict(share='kept'), vectoriser=vectoriser))
val_source = dict(root=_base_.train_source.root, share='held_out')
val_dataloader = test_dataloader = dict(dataset=dict(source=val_source, vectoriser=vectoriser))
