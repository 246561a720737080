"""``mmped demo``: the whole path, on data that needs no download."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from mmped.cli._running import add_config_options, config_from

PICTURES = 6
MIN_SCORE = 0.3


def add_arguments(parser: ArgumentParser) -> None:
    add_config_options(parser)
    parser.set_defaults(config='csp_r18_quickstart')


def run(args: Namespace) -> None:
    from mmped.apis import train

    cfg = config_from(args)
    folder = Path(args.work_dir or 'work_dirs/demo')
    cfg.work_dir = str(folder)
    cfg.val_evaluator.outfile_prefix = str(folder / 'csp')
    runner = train(cfg)

    dataset = runner.val_dataloader.dataset
    _draw(dataset, json.loads((folder / 'csp.json').read_bytes()), folder / 'pictures')
    scores = runner.val_evaluator.metrics[0].evaluation.headline
    print(f'\nCSP on {len(dataset)} generated crowds that it has not seen:')
    print(f'  MR⁻² {scores.mr:.1%}   AP {scores.ap:.1%}   JI {scores.ji:.1%}')
    print(f'Curves:   {", ".join(map(str, sorted(folder.glob("csp_*.png"))))}')
    print(f'Pictures: {folder / "pictures"}')


def _draw(dataset: Any, detections: list[dict[str, Any]], folder: Path) -> None:
    import numpy as np
    from PIL import Image

    from mmped.annotations.record import to_corners
    from mmped.visualization import draw_boxes

    zoom = 3  # the images are small
    folder.mkdir(exist_ok=True)
    for info in map(dataset.get_data_info, range(min(PICTURES, len(dataset)))):
        own = [found for found in detections if found['image_id'] == info['img_id']]
        boxes = np.reshape([found['bbox'] for found in own if found['score'] > MIN_SCORE], (-1, 4))
        with Image.open(info['img_path']) as image:
            pixels = np.asarray(image.resize((zoom * image.width, zoom * image.height)))
        picture = draw_boxes(pixels, zoom * to_corners(boxes))
        Image.fromarray(picture).save(folder / Path(info['img_path']).name, quality=90)
