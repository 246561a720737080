"""With an ordinary last stage and no ignore region, our detectors are MMDetection's."""

from pathlib import Path

import mmdet
import pytest
import torch
from mmdet.registry import MODELS
from mmengine import Config

from tests.models.progressive.helpers import QUERIES, WIDTH, batch, tiny, tiny_config

CLASSES = 3
LABELS = ([2, 0, 1], [1])


def stock_config(path, host):
    model = Config.fromfile(Path(mmdet.__file__).parent / '.mim/configs' / path).model
    ours = tiny_config(host)
    model.backbone = dict(ours['backbone'], type='ResNet')
    model.neck = ours['neck']
    return model


def stock_sparse_rcnn():
    model = stock_config('sparse_rcnn/sparse-rcnn_r50_fpn_1x_coco.py', 'PedSparseRCNN')
    model.rpn_head.update(num_proposals=QUERIES, proposal_feature_channel=WIDTH)
    model.test_cfg.rcnn.max_per_img = QUERIES
    head = model.roi_head
    head.update(num_stages=3, stage_loss_weights=[1] * 3, proposal_feature_channel=WIDTH)
    head.bbox_roi_extractor.out_channels = WIDTH
    head.bbox_head, model.train_cfg.rcnn = head.bbox_head[:3], model.train_cfg.rcnn[:3]
    for stage in head.bbox_head:
        stage.update(num_classes=CLASSES, in_channels=WIDTH, num_heads=4, feedforward_channels=16)
        stage.dynamic_conv_cfg.update(in_channels=WIDTH, out_channels=WIDTH, feat_channels=4)
    return MODELS.build(model)


def stock_dino():
    model = stock_config('dino/dino-4scale_r50_8xb2-12e_coco.py', 'PedDINO')
    # Stock DINO works at a width of 256 only.
    model.neck.out_channels = 256
    model.num_queries = model.test_cfg.max_per_img = QUERIES
    model.bbox_head.num_classes = CLASSES
    model.encoder.num_layers, model.decoder.num_layers = 1, 3
    for part in (model.encoder, model.decoder):
        part.layer_cfg.ffn_cfg.feedforward_channels = 16
    dino = MODELS.build(model)
    if dino.decoder.ref_point_head.layers[0].in_features != 2 * 256:
        pytest.skip("onedl-mmdetection's DINO has another position encoding than MMDetection's")
    return dino


@pytest.fixture(scope='module', params=['PedSparseRCNN', 'PedDINO'])
def pair(request):
    options = dict(num_classes=CLASSES, test_cfg=dict(clip=False, score_thr=0))
    if request.param == 'PedDINO':
        neck = dict(tiny_config('PedDINO')['neck'], out_channels=256)
        options.update(width=256, num_heads=8, neck=neck, test_cfg=dict(clip=True, score_thr=0))
    ours = tiny(request.param, **options)
    stock = stock_dino() if request.param == 'PedDINO' else stock_sparse_rcnn()
    with torch.no_grad():
        for parameter in ours.parameters():
            parameter.add_(torch.randn_like(parameter), alpha=0.02)
    stock.load_state_dict(ours.state_dict())
    return ours, stock


def test_same_losses_and_gradients(pair):
    results = []
    for model in pair:
        torch.manual_seed(0)  # for DINO's noise
        losses = model.train().loss(*batch(labels=LABELS))
        losses = [loss.sum() for name, loss in losses.items() if 'loss' in name]
        sum(losses).backward()
        norms = {name: p.grad.norm() for name, p in model.named_parameters()}
        results.append((torch.stack(losses).sort().values, norms))
    torch.testing.assert_close(*results, atol=1e-4, rtol=2e-3)


@torch.no_grad()
def test_same_detections(pair):
    results = []
    for model in pair:
        found = [sample.pred_instances for sample in model.eval().predict(*batch())]
        found = [image[image.scores.argsort()] for image in found]
        results.append([(image.bboxes, image.scores, image.labels) for image in found])
    torch.testing.assert_close(*results, atol=1e-3, rtol=1e-3)
