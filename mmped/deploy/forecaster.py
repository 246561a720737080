"""A trained forecaster, ready to be called on scenes."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mmped.deploy.runtime import Session, is_onnx
from mmped.errors import InputError
from mmped.trajectory import Forecast, Kind, Scene, read_scene
from mmped.trajectory.vectors import build_vectoriser, forecasts_of, model_inputs

GROUPS = {
    'all': list(Kind),
    'pedestrians': [Kind.PEDESTRIAN],
    'vehicles': [Kind.VEHICLE, Kind.EGO],
}


class Forecaster:
    """Construct it once, then call it.

    Args:
        model: a config, by path or name, or a file from ``mmped export``. By default, the small
            model for people that comes with mmped.
        checkpoint: the config's weights.
        device: such as ``'cpu'`` or ``'cuda:1'``. By default, a GPU if there is one.
        batch_size: the most agents in one pass.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        checkpoint: str | Path | None = None,
        *,
        device: str | None = None,
        batch_size: int = 256,
    ) -> None:
        self._run: Callable[..., dict[str, np.ndarray]]
        if model and is_onnx(model):
            if checkpoint:
                raise InputError(f'{model}: holds its weights; drop the checkpoint')
            self._run = session = Session(model, 'forecaster', device)
            settings = session.metadata['vectoriser']
        else:
            from mmped.deploy.torch_forecaster import TorchForecaster

            self._run = network = TorchForecaster(model, checkpoint, device)
            settings = network.vectoriser
        self.vectoriser, self.batch_size = build_vectoriser(settings), batch_size

    def __call__(
        self,
        scene: Scene | str | Path | ArrayLike,
        agents: str | Sequence[Any] | None = None,
        **options: Any,
    ) -> list[Forecast]:
        """A forecast for each agent asked for, in the scene's frame.

        Args:
            scene: a scene; a file, with the options of :func:`read_scene`; or tracks, with those
                of :meth:`Scene.from_arrays`.
            agents: their ids, or ``'all'``, ``'pedestrians'`` or ``'vehicles'`` of those who are
                seen at the last step. By default, the scene's targets.
        """
        if isinstance(scene, str | Path):
            scene = read_scene(scene, **options)
        elif not isinstance(scene, Scene):
            scene = Scene.from_arrays(scene, **options)
        targets = _chosen(scene, agents)
        if self.vectoriser.people_only and (scene.kinds[targets] != Kind.PEDESTRIAN).any():
            raise InputError(
                f'{scene.id}: this model is for people; name one for vehicles, or forecast only '
                "the agents 'pedestrians'"
            )
        scene, forecasts = self.vectoriser.at_own_rate(scene), []
        for first in range(0, len(targets), self.batch_size):
            samples = [self.vectoriser(scene, i) for i in targets[first : first + self.batch_size]]
            forecasts += forecasts_of(samples, self._run(**model_inputs(samples)))
        return forecasts


def _chosen(scene: Scene, agents: str | Sequence[Any] | None) -> list[int]:
    if agents is None:
        return scene.targets
    if isinstance(agents, str) and agents in GROUPS:
        return scene.present[np.isin(scene.kinds[scene.present], GROUPS[agents])].tolist()
    names = [agents] if isinstance(agents, str) else list(map(str, agents))
    if unknown := set(names) - set(scene.agent_ids):
        raise InputError(f'{scene.id}: has no agent {min(unknown)!r}')
    return [scene.agent_ids.index(name) for name in names]
