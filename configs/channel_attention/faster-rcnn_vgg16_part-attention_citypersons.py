_base_ = ['../baselines/faster-rcnn_vgg16_citypersons.py', '../_base_/datasets/coco_keypoints.py']

model = dict(roi_head=dict(modulators=[dict(type='PartGuidedAttention')]))

# CityPersons has no key points, so each of its images is joined by one of COCO's.
both = [_base_.train_dataloader.dataset, _base_.coco_keypoints]
train_dataloader = dict(
    batch_size=2,
    sampler=_base_.one_of_each,
    dataset=dict(_delete_=True, type='ConcatDataset', datasets=both),
)
auto_scale_lr = dict(base_batch_size=8)
