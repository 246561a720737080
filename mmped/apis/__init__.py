"""What programs call.

Each name is imported on first use. All but ``Detector`` and ``Forecaster``, which can run an
exported file without PyTorch, then check the stack and register all of mmped.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mmped.registry import register_all

if TYPE_CHECKING:
    from mmped.apis.detection import Detector
    from mmped.apis.exporting import export
    from mmped.apis.running import build_dataset, load_config, test, train
    from mmped.apis.tracking import Tracker
    from mmped.deploy.forecaster import Forecaster

__all__ = [
    'Detector',
    'Forecaster',
    'Tracker',
    'build_dataset',
    'export',
    'load_config',
    'test',
    'train',
]
_MODULES = dict(
    Detector='apis.detection',
    Forecaster='deploy.forecaster',
    Tracker='apis.tracking',
    export='apis.exporting',
)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f'module {__name__!r} has no attribute {name!r}')
    if name not in ('Detector', 'Forecaster'):
        register_all()
    return getattr(import_module(f'mmped.{_MODULES.get(name, "apis.running")}'), name)
