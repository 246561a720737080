"""LAformer against its plain, padded transcription in tests/, on real nuScenes targets.

    python -m tools.benchmarks.laformer_speed NUSCENES/v1.0-mini RELEASED_K5_WEIGHTS

Both run the same weights on the same batches, in turns; so does the exported file. With
nuscenes-devkit installed, vectorising is also timed against fetching the same history and lanes
through it.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch

from mmped.apis import export
from mmped.deploy.runtime import Session
from mmped.trajectory import Scene
from mmped.trajectory.laformer import LAformer
from mmped.trajectory.readers import NuScenes
from mmped.trajectory.vectors import build_vectoriser, model_inputs, model_labels
from mmped.weights.laformer import LAFORMER

Job = Callable[[Any], Any]


def compare(name: str, theirs: Job, ours: Job, inputs: Sequence[Any], rounds: int) -> None:
    """Each input's best time over the rounds, averaged over the inputs."""
    seconds = np.zeros((rounds, 2, len(inputs)))
    for round_, job, item in np.ndindex(seconds.shape):
        start = time.perf_counter()
        (theirs, ours)[job](inputs[item])
        seconds[round_, job, item] = time.perf_counter() - start
    peer, own = 1e3 * seconds.min(0).mean(1)
    print(f'| {name} | {peer:.3g} | {own:.3g} | {peer / own:.1f}× |', flush=True)


def training_step(model: torch.nn.Module, loss: Job) -> Job:
    optimiser = torch.optim.Adam(model.train().parameters(), 1e-5)

    def step(batch: Any) -> None:
        loss(batch).backward()
        optimiser.step()
        optimiser.zero_grad()

    return step


def exported(model: LAformer) -> Job:
    with tempfile.TemporaryDirectory() as folder:
        weights, file = Path(folder, 'k5.pth'), Path(folder, 'k5.onnx')
        torch.save(dict(state_dict=model.state_dict()), weights)
        export('laformer_k5_released_nuscenes', weights, file)
        session = Session(file, device='cpu')
    return lambda batch: session(**{name: tensor.numpy() for name, tensor in batch.items()})


def devkit_fetcher(source: NuScenes) -> Job:
    """Fetches what the authors' code does, and stops before any row is written."""
    data = import_module('nuscenes').NuScenes(source.version, source.root, verbose=False)
    helper = import_module('nuscenes.prediction').PredictHelper(data)
    maps = import_module('nuscenes.prediction.input_representation.static_layers')
    cities = maps.load_all_maps(helper)

    def fetch(target: tuple[Scene, int]) -> Any:
        scene, agent = target
        pasts = helper.get_past_for_sample(scene.id, 2, in_agent_frame=False)
        x, y, _ = helper.get_sample_annotation(scene.agent_ids[agent], scene.id)['translation']
        city = cities[helper.get_map_name_from_sample_token(scene.id)]
        return pasts, maps.get_lanes_in_radius(x, y, 100, 1.0, city)

    return fetch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('tables', type=Path)
    parser.add_argument('weights')
    parser.add_argument('--batches', type=int, default=3, help='of 32 targets, drawn at random')
    parser.add_argument('--rounds', type=int, default=3)
    args = parser.parse_args()

    source = NuScenes(str(args.tables.parent), args.tables.name)
    everybody = [(scene, target) for scene in source.scenes() for target in scene.targets]
    drawn = np.random.default_rng(0).permutation(len(everybody))[: 32 * args.batches]
    targets = [everybody[index] for index in drawn]
    vectoriser = build_vectoriser(dict(layout='nuscenes', authors_conventions=True))
    samples = [vectoriser(*target) for target in targets]

    def batches(size: int) -> list[dict[str, torch.Tensor]]:
        groups = [samples[first : first + size] for first in range(0, len(samples), size)]
        arrays = [model_inputs(group) | model_labels(group) for group in groups]
        latent = dict(latent=np.zeros((size, 5, 2), np.float32))
        return [{k: torch.from_numpy(v) for k, v in (each | latent).items()} for each in arrays]

    weights = LAFORMER.read(args.weights)
    oracle, model = import_module('tests.trajectory.oracle').Oracle(weights), LAformer()
    model.load_state_dict(LAFORMER.convert(weights))
    print(
        f'| {torch.get_num_threads()} threads | Peer, ms | mmped, ms | Ratio |\n|---|---|---|---|'
    )
    on_onnx = exported(model)
    with torch.inference_mode():
        compare('Inference, batch 1, exported', oracle.eval(), on_onnx, batches(1), args.rounds)
        for size in (1, 32):
            name = f'Inference, batch {size}'
            compare(name, oracle.eval(), model.eval(), batches(size), args.rounds)
    steps = (
        training_step(oracle, oracle.loss),
        training_step(model, lambda batch: sum(model.loss(batch).values())),
    )
    compare('Training step, batch 32', *steps, batches(32), min(args.rounds, 2))
    if find_spec('nuscenes'):
        jobs = devkit_fetcher(source), lambda target: vectoriser(*target)
        compare('Vectorising a target', *jobs, targets[:32], args.rounds)


if __name__ == '__main__':
    main()
