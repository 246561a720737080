"""Every quickstart's model beside MMDetection's nearest, of the same backbone and widths."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import mmdet
import torch
from mmdet.registry import DATASETS, MODELS
from mmengine import Config
from mmengine.dataset import pseudo_collate
from mmengine.optim import build_optim_wrapper

from mmped import zoo
from mmped.config import load_config
from mmped.trajectory.dataset import collate_scenes
from tools.benchmarks.everything.timing import Case, Cases, Job

IMAGE_SIZES = {1: (192, 160), 10: (608, 512)}
# By a part of the name; the first that fits, and Faster R-CNN if none does.
NEAREST = {
    'sparse-rcnn': 'Sparse R-CNN',
    'deformable-detr': 'Deformable DETR',
    'dino': 'Deformable DETR',  # MMDetection's DINO works only at width 256
    'detr': 'DETR',
    'csp': 'CenterNet',
    'tll': 'CenterNet',
    'centernet': 'CenterNet',
    'cornernet': 'CornerNet',
    'alfnet': 'RetinaNet',
    'retinanet': 'RetinaNet',
    'fcos': 'FCOS',
    'ssd': 'SSD',
    'crowddet': 'CrowdDet',
    'cascade': 'Cascade R-CNN',
    'jointdet': 'Cascade R-CNN',  # three RoI stages in all
}
OWN_CONFIGS = {
    'DETR': 'detr_r50',
    'CenterNet': 'centernet_r18',
    'CornerNet': 'cornernet_r18',
    'RetinaNet': 'retinanet_r18',
    'FCOS': 'fcos_r18',
    'SSD': 'ssd_r18',
    'CrowdDet': 'crowddet_r18',
    'Cascade R-CNN': 'cascade-rcnn_r18',
    'Faster R-CNN': 'faster-rcnn_r18',
}
STOCK_CONFIGS = {
    'Sparse R-CNN': 'sparse_rcnn/sparse-rcnn_r50_fpn_1x_coco.py',
    'Deformable DETR': 'deformable_detr/deformable-detr-refine_r50_16xb2-50e_coco.py',
}
# MMDetection 3.3's own SSDHead cannot predict, its CornerHead has a fixed width, and it has no
# neck that only upsamples.
KEPT = ('PedSSDHead', 'PedCornerHead', 'CSPNeck')


def rewritten(settings: Any, change: Any) -> Any:
    """A copy, with ``change(key, value)`` in place of each value, however deep."""
    if isinstance(settings, list | tuple):
        return type(settings)(rewritten(each, change) for each in settings)
    if not isinstance(settings, dict):
        return settings
    return type(settings)({k: change(k, rewritten(v, change)) for k, v in settings.items()})


def stock_parent(key: str, value: Any) -> Any:
    """The class of MMDetection that one of ours extends."""
    if key != 'type' or value in KEPT or not (ours := MODELS.module_dict.get(value)):
        return value
    if not ours.__module__.startswith('mmped'):
        return value
    return next(kind.__name__ for kind in ours.__mro__ if kind.__module__.startswith('mmdet'))


def stock_model(name: str, ours: Any) -> Any:
    if name in OWN_CONFIGS:
        model = load_config(f'{OWN_CONFIGS[name]}_quickstart').model
        if name == 'DETR':
            loss = dict(type='CrossEntropyLoss', bg_cls_weight=0.1, class_weight=1.0)
            model.bbox_head = dict(type='DETRHead', num_classes=91, loss_cls=loss)
        return rewritten(model, stock_parent)

    model = Config.fromfile(
        Path(mmdet.__file__).parent / '.mim/configs' / STOCK_CONFIGS[name]
    ).model
    width, stages = ours.width, ours.num_stages
    sizes = dict(
        dict.fromkeys(('embed_dims', 'in_channels', 'out_channels'), width),
        **dict.fromkeys(('num_queries', 'num_proposals', 'max_per_img'), ours.num_queries),
        proposal_feature_channel=width,
        num_feats=width // 2,
        feedforward_channels=ours.ffn_width,
        feat_channels=ours.get('dynamic_width'),
        num_heads=ours.get('num_heads', 8),
        num_classes=1,
    )
    model = rewritten(model, lambda key, value: sizes.get(key, value))
    model.update(rewritten(dict(backbone=ours.backbone, neck=ours.neck), stock_parent))
    if name == 'Sparse R-CNN':
        head = model.roi_head
        head.update(num_stages=stages, stage_loss_weights=[1] * stages)
        head.bbox_head, model.train_cfg.rcnn = (
            head.bbox_head[:stages],
            model.train_cfg.rcnn[:stages],
        )
        head.bbox_roi_extractor.featmap_strides = ours.strides
    else:
        model.encoder.num_layers, model.decoder.num_layers = ours.num_encoder_layers, stages
        model.bbox_head.embed_dims = width
        model.num_feature_levels = ours.neck.num_outs
        attentions = model.encoder.layer_cfg.self_attn_cfg, model.decoder.layer_cfg.cross_attn_cfg
        for attention in attentions:
            attention.update(num_levels=ours.neck.num_outs, num_heads=sizes['num_heads'])
    return model


def batch_for(cfg: Config, size: int, training: bool) -> Any:
    dataset = cfg['train_dataloader' if training else 'test_dataloader'].dataset
    if 'source' in dataset:
        dataset.source.count = 20
        return collate_scenes([DATASETS.build(dataset)[i] for i in range(4 * size)])
    dataset.crowd_cfg.update(images=dataset.crowd_cfg.get('clip_length', 1), size=IMAGE_SIZES[size])
    return pseudo_collate([DATASETS.build(dataset)[0]])


def step(settings: Any, batch: Any, device: str, training: bool) -> Job:
    torch.manual_seed(0)
    model = MODELS.build(rewritten(settings, lambda key, v: None if key == 'init_cfg' else v))
    model.init_weights()
    model.to(device)
    model.train(training)
    if not training:
        return torch.no_grad()(lambda: model.test_step(batch))
    # The optimiser does all its work, but the weights stay as they are.
    optimiser = build_optim_wrapper(model, dict(optimizer=dict(type='AdamW', lr=0, fused=True)))
    return lambda: model.train_step(batch, optimiser)


def on_the_next_frame(job: Job, clip: Any, serials: Iterator[int]) -> Any:
    """As in a video. The model keeps the features of frames that it has seen."""
    clip.set_metainfo(dict(frame_paths=[*clip.frame_paths[1:], next(serials)]))
    return job()


def jobs(name: str, stock: str, device: str, training: bool, size: int) -> tuple[Job, ...]:
    cfg = load_config(name)
    own_batch = batch_for(cfg, size, training)
    ours = step(cfg.model, own_batch, device, training)
    if not stock:
        return (ours,)
    batch = batch_for(load_config('faster-rcnn_r18_quickstart'), size, training)
    batch['data_samples'][0].set_metainfo(dict(border=[0] * 4))  # for CenterNet
    if frames := own_batch['data_samples'][0].get('frame_paths'):
        if training:
            batch = {key: values * len(frames) for key, values in batch.items()}
        else:
            ours = partial(on_the_next_frame, ours, own_batch['data_samples'][0], count())
    return ours, step(stock_model(stock, cfg.model), batch, device, training)


def cases(device: str, training: bool) -> Cases:
    for path in zoo.shipped_configs():
        if (name := path.stem.removesuffix('_quickstart')) != path.stem:
            stock = next((stock for part, stock in NEAREST.items() if part in name), 'Faster R-CNN')
            stock = '' if name == 'laformer' else stock
            yield Case(name, stock, partial(jobs, path.stem, stock, device, training))
