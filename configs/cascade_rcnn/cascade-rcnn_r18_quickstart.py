_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# The baseline's RoI head three times over, ever stricter and finer. It has no mask branch.
model = _base_.model
_head, _training = model.roi_head.bbox_head, model.train_cfg.rcnn
model.roi_head.update(
    type='PedCascadeRoIHead', num_stages=3, stage_loss_weights=[1, 0.5, 0.25], bbox_head=[]
)
model.train_cfg.rcnn = []
for _stage, _iou in enumerate([0.5, 0.6, 0.7], 1):
    _stds = [_std / _stage for _std in _head.bbox_coder.target_stds]
    _coder = dict(_head.bbox_coder, target_stds=_stds)
    _assigner = dict(_training.assigner, pos_iou_thr=_iou, neg_iou_thr=_iou)
    model.roi_head.bbox_head.append(dict(_head, reg_class_agnostic=True, bbox_coder=_coder))
    model.train_cfg.rcnn.append(dict(_training, assigner=_assigner))
