# Penn-Fudan as downloaded: Annotation/ and PNGImages/. It has no official split; here its 74
# Fudan images validate and its 96 Penn images train.
_base_ = './crowdhuman.py'

data_root = '{{$MMPED_DATA:data}}/PennFudanPed/'
train_dataloader = dict(
    dataset=dict(
        data_root=data_root,
        ann_file='Annotation',
        data_prefix=dict(img=''),
        indices=list(range(74, 170)),
    )
)
val_dataloader = dict(
    dataset=dict(data_root=data_root, ann_file='Annotation', data_prefix=dict(img=''), indices=74)
)
test_dataloader = val_dataloader
val_evaluator = dict(protocol='generic')
test_evaluator = val_evaluator
