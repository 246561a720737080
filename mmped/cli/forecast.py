"""``mmped forecast``."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mmped.errors import InputError
from mmped.garbage import without_collecting


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        'scene',
        type=Path,
        help="a text file of `frame id x y` in metres, a .json scene, Argoverse's .csv or "
        ".parquet, or nuScenes' folder of tables",
    )
    parser.add_argument('--model', help='a config or an .onnx file (default: ours, for people)')
    parser.add_argument('--checkpoint', help="the config's weights")
    parser.add_argument(
        '--agents',
        nargs='+',
        metavar='ID',
        help="their ids, or all, pedestrians or vehicles (default: the scene's targets)",
    )
    parser.add_argument('--step', type=float, help="seconds between a text file's frames")
    parser.add_argument('--maps', help="Argoverse 1's map_files folder")
    parser.add_argument('--sample', help="the token of nuScenes' sample to forecast from")
    parser.add_argument(
        '--out', type=Path, default=Path('forecasts'), help='the folder to write to'
    )
    parser.add_argument('--no-plot', action='store_true', help='write no picture')
    parser.add_argument('--device', help='such as cpu or cuda:1 (default: a GPU if there is one)')


@without_collecting()
def run(args: Namespace) -> None:
    from mmped.deploy.forecaster import Forecaster
    from mmped.trajectory import read_scene
    from mmped.trajectory.submission import write_forecasts

    scene = read_scene(args.scene, maps=args.maps, sample=args.sample, step_s=args.step)
    forecaster = Forecaster(args.model, args.checkpoint, device=args.device)
    if forecaster.vectoriser.lanes and not scene.road:
        print('The model reads lanes, and the scene has none; see --maps.', file=sys.stderr)
    agents = args.agents[0] if args.agents and len(args.agents) == 1 else args.agents
    if not (forecasts := forecaster(scene, agents)):
        raise InputError(f'{args.scene}: no such agent is seen at the last step')

    prefix = args.out / f'{scene.id if args.scene.is_dir() else args.scene.stem}.forecast'
    written = [write_forecasts(forecasts, prefix)]
    if not args.no_plot:
        from mmped.visualization.forecasts import plot_forecasts

        written.append(Path(f'{prefix}.png'))
        plot_forecasts(forecasts, written[-1], scene)
    modes, steps, _ = forecasts[0].trajectories.shape
    print(f'{len(forecasts)} agents, {modes} modes each, {steps * forecasts[0].step_s:g} s ahead:')
    print(*written, sep='\n')
