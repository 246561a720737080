_base_ = ['../_base_/forecasting/junctions.py', '../_base_/forecasting/short_run.py']

model = dict(
    type='LAformer', width=32, heads=2, scoring_heads=2, relative=dict(unit_m=0.5), dropout=0.0
)
