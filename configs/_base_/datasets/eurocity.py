# The daytime part of EuroCity Persons as downloaded: day/img/ and day/labels/.
_base_ = './citypersons.py'

data_root = '{{$MMPED_DATA:data}}/ECP/'
train_dataloader = dict(
    dataset=dict(
        data_root=data_root, ann_file='day/labels/train', data_prefix=dict(img='day/img/train')
    )
)
val_dataloader = dict(
    dataset=dict(
        data_root=data_root, ann_file='day/labels/val', data_prefix=dict(img='day/img/val')
    )
)
test_dataloader = val_dataloader

# The benchmark's ranges under the generic rules, which is not its official score.
protocol = dict(
    name='generic, EuroCity ranges',
    subsets=dict(
        Reasonable=dict(height=(40, None), visibility=(0.6, None)),
        Small=dict(height=(30, 60), visibility=(0.6, None)),
        Occluded=dict(height=(40, None), visibility=(0.2, 0.6)),
        All=dict(height=(20, None), visibility=(0.2, None)),
    ),
)
val_evaluator = dict(protocol=dict(protocol, _delete_=True))
test_evaluator = dict(protocol=dict(protocol, _delete_=True))
