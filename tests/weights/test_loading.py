import functools
import http.server
import pickle
import tarfile
import threading
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
from mmengine import ConfigDict
from mmengine.logging import MessageHub
from mmengine.runner import CheckpointLoader

import mmped.weights  # noqa: F401  registers the loaders
from mmped.errors import InputError

WEIGHTS = {'w': torch.arange(6.0).reshape(2, 3)}


def load(path):
    return CheckpointLoader.load_checkpoint(str(path))


class Touch:
    """Unpickling this makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize('zipped', [True, False])
def test_mmengines_own_checkpoints_load(tmp_path, zipped):
    hub = MessageHub('test')
    hub.update_scalar('train/loss', 0.5)
    hub.update_info('best_score', np.float64(0.25))
    meta = dict(palette=np.eye(2, dtype='>i4'), options=ConfigDict(a=1), raw=b'\xff', none=set())
    checkpoint = dict(state_dict=WEIGHTS, meta=meta, message_hub=hub.state_dict())
    torch.save(checkpoint, tmp_path / 'a.pth', _use_new_zipfile_serialization=zipped)

    loaded = load(tmp_path / 'a.pth')
    assert torch.equal(loaded['state_dict']['w'], WEIGHTS['w'])
    assert loaded['meta'].pop('palette').tolist() == [[1, 0], [0, 1]]
    assert loaded['meta'] == dict(options=dict(a=1), raw=b'\xff', none=set())
    resumed = MessageHub('resumed')
    resumed.load_state_dict(loaded['message_hub'])
    assert resumed.get_info('best_score') == 0.25


@pytest.mark.parametrize('form', ['zip', 'legacy', 'pickle', 'tar'])
def test_a_checkpoint_cannot_run_code(tmp_path, monkeypatch, form):
    monkeypatch.setenv('TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD', '1')
    path, payload = tmp_path / 'a.pth', dict(state_dict=Touch(tmp_path / 'ran'))
    if form in ('zip', 'legacy'):
        torch.save(payload, path, _use_new_zipfile_serialization=form == 'zip')
    elif form == 'pickle':
        path.write_bytes(pickle.dumps(payload))
    else:
        (tmp_path / 'storages').write_bytes(pickle.dumps(payload))
        with tarfile.open(path, 'w') as archive:
            archive.add(tmp_path / 'storages', 'storages')
    with pytest.raises(InputError, match=r'a\.pth: cannot load'):
        load(path)
    assert not (tmp_path / 'ran').exists()


@pytest.mark.filterwarnings('ignore::DeprecationWarning')
def test_torchscript_and_object_arrays_are_refused(tmp_path):
    torch.jit.trace(torch.nn.ReLU(), torch.ones(1)).save(tmp_path / 'script.pth')
    with pytest.raises(InputError, match='TorchScript'):
        load(tmp_path / 'script.pth')
    torch.save(dict(meta=np.array([None])), tmp_path / 'objects.pth')
    with pytest.raises(InputError, match='array of type object'):
        load(tmp_path / 'objects.pth')


@pytest.mark.parametrize('share', [0, 0.1, 0.9])
def test_a_truncated_checkpoint_is_named(tmp_path, share):
    path = tmp_path / 'cut.pth'
    torch.save(WEIGHTS, path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=r'cut\.pth: cannot load'):
        load(path)


def test_safetensors(tmp_path):
    safetensors.torch.save_file(WEIGHTS, tmp_path / 'a.safetensors')
    assert torch.equal(load(tmp_path / 'a.safetensors')['w'], WEIGHTS['w'])


def test_urls_get_the_same_care(tmp_path, monkeypatch):
    monkeypatch.setenv('TORCH_HOME', str(tmp_path / 'torch'))
    torch.save(WEIGHTS, tmp_path / 'good.pth')
    torch.save(dict(w=Touch(tmp_path / 'ran')), tmp_path / 'bad.pth')
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(('127.0.0.1', 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f'http://127.0.0.1:{server.server_port}'
        assert torch.equal(load(f'{root}/good.pth')['w'], WEIGHTS['w'])
        with pytest.raises(InputError, match='which is code'):
            load(f'{root}/bad.pth')
        server.shutdown()
    assert not (tmp_path / 'ran').exists()


@pytest.mark.slow
def test_a_backbone_starts_from_the_hub():
    from mmdet.models import ResNet

    name = 'hf://timm/resnet18.tv_in1k'
    backbone = ResNet(18, init_cfg=dict(type='Pretrained', checkpoint='torchvision://resnet18'))
    backbone.init_weights()
    published = load(f'{name}@main/model.safetensors')
    assert all(torch.equal(value, published[key]) for key, value in backbone.state_dict().items())
