"""Reads checkpoints without running them, from a file, a URL or the Hugging Face hub.

The loaders take their place in mmengine's table of schemes, so ``load_from``, ``init_cfg``,
resuming and MMDetection's inference all go through them.
"""

import hashlib
import zipfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from mmengine.runner import CheckpointLoader

from mmped.errors import InputError
from mmped.weights import unpickling

HUB_FILE = 'model.safetensors'


def _unpickle(path: Path, map_location: Any) -> Any:
    # torch.load hands TorchScript and its oldest, tar-based format to readers other than ours.
    with path.open('rb') as file:
        start = file.read(512)
    if start.startswith(b'PK'):
        with zipfile.ZipFile(path) as archive:
            if any(name.lower().endswith('constants.pkl') for name in archive.namelist()):
                raise ValueError('it is a TorchScript program')
    elif not start.startswith(b'\x80') or b'ustar' in start:
        raise ValueError("it is not in torch.save's format")
    return torch.load(path, map_location, pickle_module=unpickling, weights_only=False)


@CheckpointLoader.register_scheme('', force=True)
def load_from_file(filename: str | Path, map_location: Any = 'cpu') -> dict[str, Any]:
    """Read a ``.safetensors`` file, or anything that ``torch.save`` wrote from plain data."""
    path = Path(filename).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f'{path}: no such checkpoint')
    try:
        if path.suffix.lower() == '.safetensors':
            return safetensors.torch.load_file(path)
        checkpoint = _unpickle(path, map_location or 'cpu')
        if not isinstance(checkpoint, dict):
            raise ValueError(f'it holds a {type(checkpoint).__name__}, not a dict')
    except Exception as error:  # a damaged pickle can raise anything
        cause = ' '.join(str(error).split()) or type(error).__name__
        raise InputError(f'{path}: cannot load this checkpoint: {cause}') from error
    if isinstance(checkpoint.get('meta'), dict):
        # Runner.resume would execute this text as a config.
        checkpoint['meta'].pop('config', None)
    forget_log_history(checkpoint)
    return checkpoint


def forget_log_history(checkpoint: dict[str, Any]) -> None:
    """Drop the logger's running averages, the one part of a checkpoint that is not plain data."""
    hub = checkpoint.get('message_hub')
    if isinstance(hub, dict):
        kept = hub.get('runtime_info', {})
        hub['log_scalars'] = {}
        hub['resumed_keys'] = {k: v for k, v in hub.get('resumed_keys', {}).items() if k in kept}


@CheckpointLoader.register_scheme('hf://', force=True)
def load_from_hub(filename: str, map_location: Any = 'cpu') -> dict[str, Any]:
    """Read ``hf://OWNER/MODEL[@REVISION][/FILE]``."""
    from huggingface_hub import hf_hub_download

    owner, _, rest = filename.removeprefix('hf://').partition('/')
    model, _, file = rest.partition('/')
    model, _, revision = model.partition('@')
    try:
        path = hf_hub_download(f'{owner}/{model}', file or HUB_FILE, revision=revision or None)
    except Exception as error:  # the client's HTTP errors have no common base
        cause = str(error).strip().partition('\n')[0]
        raise InputError(f'{filename}: cannot download it ({cause}); name a local file') from error
    return load_from_file(path, map_location)


def load_from_timm(filename: str, map_location: Any = 'cpu') -> dict[str, Any]:
    """``torchvision://resnet50`` and its kin, from timm's copy of the same weights."""
    return load_from_hub(f'hf://timm/{filename.partition("://")[2]}.tv_in1k', map_location)


# MMDetection's configs name their backbones' weights this way.
if find_spec('torchvision') is None:
    CheckpointLoader.register_scheme('torchvision://', load_from_timm, force=True)


@CheckpointLoader.register_scheme(('http://', 'https://'), force=True)
def load_from_url(filename: str, map_location: Any = 'cpu') -> dict[str, Any]:
    """Download once into torch's cache."""
    digest = hashlib.sha256(filename.encode()).hexdigest()[:12]
    name = Path(filename.partition('?')[0]).name
    path = Path(torch.hub.get_dir(), 'checkpoints', f'{digest}-{name}')
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.hub.download_url_to_file(filename, str(path))
    return load_from_file(path, map_location)


def weights_in(checkpoint: Mapping[str, Any], key: str = 'state_dict') -> dict[str, Any]:
    """The tensors under ``key``, or at the top, without a distributed wrapper's prefix."""
    return {name.removeprefix('module.'): v for name, v in checkpoint.get(key, checkpoint).items()}
