# Caltech's videos with the new annotations (Zhang et al., 2016): one text file a frame.
_base_ = './caltech.py'

train_dataloader = dict(
    dataset=dict(ann_file='anno_train10x_alignedby_RotatedFilters', reader=dict(people=['person']))
)
val_dataloader = dict(dataset=dict(ann_file='anno_test_1xnew'))
test_dataloader = val_dataloader
