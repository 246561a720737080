import torch
from mmcv.cnn import VGG

from mmped.models.scale.vgg_blocks import VGG16Blocks


def test_a_backbone_and_a_neck_make_up_vgg16_under_its_names():
    with torch.device('meta'):
        whole = VGG(16).state_dict()
        backbone, neck = VGG16Blocks(out_blocks=(2, 3)), VGG16Blocks((4, 5), first=4, unpooled=(5,))
        shared = backbone(torch.empty(1, 3, 64, 64))
        shapes = [tuple(level.shape[1:3]) for level in (*shared, *neck(shared))]
    ours = {**backbone.state_dict(), **neck.state_dict()}
    assert [(k, v.shape) for k, v in ours.items()] == [(k, v.shape) for k, v in whole.items()]
    assert shapes == [(128, 32), (256, 16), (512, 8), (512, 8)]
    assert [own.requires_grad for own in backbone.parameters()] == [False] * 8 + [True] * 6
