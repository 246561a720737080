"""Times the default detector, from files to boxes, beside MMDetection's ``DetInferencer``.

    python tools/benchmarks/detect_speed.py FOLDER

Every route has the same weights and pictures, draws nothing, and runs in a fresh process, which
reads one picture and then all of them. ``DetInferencer`` gets MMDetection's own DETR config.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

ROUTES = ('DetInferencer', 'float32', 'bfloat16', 'onnx', 'compile')
REPEATS = 3


def prepare(folder: Path, onnx: bool) -> None:
    import torch

    from mmped.apis import export, load_config
    from mmped.weights import CONVERTERS

    weights = CONVERTERS['hf-detr'].load(load_config('detr_r50_person').load_from)
    meta = dict(dataset_meta=dict(classes=list(map(str, range(91)))))
    torch.save(dict(state_dict=weights, meta=meta), folder / 'detr.pth')
    if onnx:
        export('detr_r50_person', None, folder / 'detr.onnx')


def stock_route(folder: Path, batch_size: int) -> Callable[[list[str]], Any]:
    import mmdet
    from mmdet.apis import DetInferencer
    from mmengine import Config

    cfg = Config.fromfile(
        Path(mmdet.__file__).parent / '.mim/configs/detr/detr_r50_8xb2-150e_coco.py'
    )
    cfg.model.bbox_head.num_classes = 91
    inferencer = DetInferencer(cfg, str(folder / 'detr.pth'), palette='random', show_progress=False)
    return lambda files: inferencer(files, batch_size=batch_size, no_save_vis=True)


def compiled_route() -> Callable[[list[str]], Any]:
    """``torch.compile`` in place of our fused ResNet, with all else as it is."""
    os.environ['TORCHINDUCTOR_FREEZING'] = '1'
    import torch

    from mmped.apis import Detector
    from mmped.deploy.loading import config_of, load_detector

    detector: Any = Detector()
    cfg = config_of(None)
    cfg.model.backbone.type = 'ResNet'  # which compiles into one graph
    backbone = load_detector(cfg, None, 'cpu').backbone
    detector.model.detector.backbone = torch.compile(backbone, dynamic=False, fullgraph=True)
    return detector


def our_route(folder: Path, route: str, out: Path) -> Callable[[list[str]], Any]:
    """What ``mmped detect --no-draw`` calls."""
    from mmped.apis import Detector
    from mmped.cli._detecting import keep_freed_memory

    keep_freed_memory()
    model = folder / 'detr.onnx' if route == 'onnx' else None
    detector = Detector(model, bfloat16=route == 'bfloat16')
    return lambda files: detector.write(files, out, draw=False)


def measure(route: str, files: list[str], folder: Path, args: argparse.Namespace) -> list[float]:
    """Seconds to the first boxes, for one picture after that, and for all."""
    # One thread's CPU time is its wall time on a quiet machine, and means something on a busy one.
    clock = time.process_time if args.threads == 1 else time.perf_counter
    start = clock()
    if route == 'DetInferencer':
        run = stock_route(folder, args.stock_batch_size)
    elif route == 'compile':
        run = compiled_route()
    else:
        run = our_route(folder, route, (args.out or folder) / route)
    run(files[:1])
    cold = clock() - start

    def timed(chosen: list[str]) -> float:
        start = clock()
        run(chosen)
        return clock() - start

    return [cold, min(timed(files[:1]) for _ in range(REPEATS)), timed(files)]


def in_fresh_process(function: Callable, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context('spawn')) as process:
        return process.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('folder', type=Path, help='with JPEG files')
    parser.add_argument('--images', type=int, default=200, help='taken evenly from the folder')
    parser.add_argument('--routes', nargs='+', choices=ROUTES, default=ROUTES[:-1])
    parser.add_argument('--threads', type=int, default=2)
    parser.add_argument('--stock-batch-size', type=int, default=1)
    parser.add_argument('--out', type=Path, help="keep each route's detections.json here")
    args = parser.parse_args()
    os.environ['OMP_NUM_THREADS'] = str(args.threads)
    every = sorted(args.folder.rglob('*.jpg'))
    files = [str(every[i * len(every) // args.images]) for i in range(args.images)]

    print(f'| Route | Start and one picture | One picture | All {len(files)} |')
    print('|---' * 4 + '|')
    with tempfile.TemporaryDirectory() as folder:
        in_fresh_process(prepare, Path(folder), 'onnx' in args.routes)
        baseline = None
        for route in args.routes:
            times = in_fresh_process(measure, route, files, Path(folder), args)
            baseline = baseline or times
            cells = [
                f'{t:.2f} s ({first / t:.1f}×)' for t, first in zip(times, baseline, strict=True)
            ]
            print(f'| {route} |', ' | '.join(cells), '|', flush=True)


if __name__ == '__main__':
    main()
