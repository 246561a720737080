import subprocess
import sys

import numpy as np
import pytest
import torch
from mmdet.datasets.transforms import Resize as StockResize
from PIL import Image
from torch import nn

from mmped.apis import Detector
from mmped.cli import main
from mmped.deploy.detector_export import export_detector
from mmped.deploy.exporting import same_outputs, write_onnx
from mmped.deploy.graphs import graph_of
from mmped.deploy.onnx_model import Resize
from mmped.deploy.runtime import Session
from mmped.deploy.structures import Frame
from mmped.deploy.torch_model import TorchModel
from mmped.errors import InputError
from tests.detectors import noise, random_detector, share_alike

# Random scores lie around the prior of 0.01, so these thresholds leave queries of each kind.
PROGRESSIVE = {
    'model.num_stages': 2,
    'model.num_queries': 30,
    'model.progressive.accept_score': 0.012,
    'model.progressive.drop_score': 0.004,
    'model.progressive.neighbour_iou': 0.1,
}
SMALL_DETR = {
    'model.backbone.base_channels': 4,
    'model.neck.in_channels': [128],
    'model.encoder.num_layers': 1,
    'model.decoder.num_layers': 1,
}
SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ('name', 'options'),
    [
        ('csp_r18_quickstart', {'model.bbox_head.num_classes': 2}),
        ('tll_r18_quickstart', None),
        pytest.param('alfnet_r18_quickstart', None, marks=SLOW),
        pytest.param('detr_r50_quickstart', SMALL_DETR, marks=SLOW),
        pytest.param('progressive-sparse-rcnn_r18_quickstart', PROGRESSIVE, marks=SLOW),
        pytest.param('progressive-deformable-detr_r18_quickstart', PROGRESSIVE, marks=SLOW),
    ],
)
def test_a_file_equals_pytorch_at_another_batch_and_size(name, options, tmp_path):
    cfg, model = random_detector(name, options)
    export_detector(graph_of(model), cfg, tmp_path / 'model.onnx', noise(96, 128))
    pictures = [noise(141, 107, seed) for seed in range(3)]
    exported = Detector(tmp_path / 'model.onnx', min_score=0, batch_size=3)(pictures)
    expected = TorchModel(model, cfg)(list(map(Frame, pictures)))
    for ours, theirs in zip(exported, expected, strict=True):
        assert share_alike(ours, theirs[theirs.scores > 0]) >= 0.95


@SLOW
def test_the_commands_export_a_checkpoint_and_run_it_without_pytorch(tmp_path):
    _, model = random_detector('csp_r18_realtime_mot')
    torch.save(model.state_dict(), tmp_path / 'csp.pth')
    target, picture = str(tmp_path / 'csp.onnx'), str(tmp_path / 'a.png')
    assert main(['export', 'csp_r18_realtime_mot', str(tmp_path / 'csp.pth'), '--out', target]) == 0
    Image.fromarray(noise(64, 96)).save(picture)
    script = 'import sys, mmped.cli; sys.exit(mmped.cli.main() or "torch" in sys.modules)'
    command = ['detect', picture, '--model', target, '--out', str(tmp_path)]
    subprocess.run([sys.executable, '-c', script, *command], check=True, capture_output=True)
    assert 'bbox' in (tmp_path / 'detections.json').read_text()


@pytest.mark.parametrize(
    ('name', 'reason'),
    [
        ('faster-rcnn_r18_quickstart', 'image by image'),
        ('csp_r18_adaptive-nms_quickstart', 'suppression'),
        ('tll-tfa_r18_quickstart', 'frame to frame'),
    ],
)
def test_other_models_are_refused_with_the_reason(name, reason):
    with pytest.raises(InputError, match=f'cannot be exported: .*{reason}'):
        graph_of(random_detector(name)[1])


class Scaling(nn.Module):
    def __init__(self, count):
        super().__init__()
        self.count = count

    def forward(self, x):
        return (x * self.count(x),)


def export_scaling(count, target):
    module, axes = Scaling(count), dict(x={0: 'batch'}, y={0: 'batch'})
    check = same_outputs(module, [dict(x=torch.ones(3))])
    example, metadata = dict(x=torch.ones(2)), dict(kind='scaling')
    write_onnx(
        module, target, example=example, outputs=['y'], axes=axes, metadata=metadata, check=check
    )


def test_a_trace_that_kept_its_batch_size_replaces_nothing(tmp_path):
    target = tmp_path / 'model.onnx'
    export_scaling(lambda x: x.shape[0], target)
    with pytest.raises(InputError, match=r'not written.*y differs'):
        export_scaling(len, target)
    assert list(tmp_path.iterdir()) == [target]
    assert Session(target, 'scaling')(x=np.ones(4, np.float32))['y'].tolist() == [4] * 4
    with pytest.raises(InputError, match='not a detector'):
        Detector(target)


def test_a_damaged_file_and_a_missing_runtime_are_told(tmp_path, monkeypatch):
    (tmp_path / 'model.onnx').write_text('no model')
    with pytest.raises(InputError, match=r'model\.onnx: cannot load'):
        Detector(tmp_path / 'model.onnx')
    monkeypatch.setitem(sys.modules, 'onnxruntime', None)
    with pytest.raises(InputError, match='pip install onnxruntime'):
        Detector(tmp_path / 'model.onnx')


@pytest.mark.parametrize(
    'options',
    [
        dict(scale=(133, 80), keep_ratio=True, backend='pillow'),
        dict(scale=(64, 38), keep_ratio=True),
        dict(scale=(50, 70)),
        dict(scale_factor=1.5),
    ],
)
@pytest.mark.parametrize('shape', [(47, 93), (201, 75)])
def test_resizing_equals_mmdetections(options, shape):
    picture = noise(*shape)
    expected = StockResize(**options)(dict(img=picture))['img']
    np.testing.assert_array_equal(Resize(**options)(picture), expected)
