# WiderPerson as downloaded: train.txt, val.txt, Annotations/ and Images/.
_base_ = './crowdhuman.py'

data_root = '{{$MMPED_DATA:data}}/WiderPerson/'
train_dataloader = dict(dataset=dict(data_root=data_root, ann_file='train.txt'))
val_dataloader = dict(dataset=dict(data_root=data_root, ann_file='val.txt'))
test_dataloader = val_dataloader
val_evaluator = dict(protocol='generic')
test_evaluator = val_evaluator
