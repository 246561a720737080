# INRIA Person as downloaded: Train/ and Test/, each with annotations/ and pos/.
_base_ = './crowdhuman.py'

data_root = '{{$MMPED_DATA:data}}/INRIAPerson/'
train_dataloader = dict(
    dataset=dict(data_root=data_root, ann_file='Train/annotations', data_prefix=dict(img='Train'))
)
val_dataloader = dict(
    dataset=dict(data_root=data_root, ann_file='Test/annotations', data_prefix=dict(img='Test'))
)
test_dataloader = val_dataloader
val_evaluator = dict(protocol='generic')
test_evaluator = val_evaluator
