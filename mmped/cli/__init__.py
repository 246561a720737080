"""The ``mmped`` command.

Each command is a module of its name here, with ``add_arguments(parser)`` and ``run(args)``. Only
the chosen one is imported, and it leaves heavy imports to ``run``, so that help comes at once.
"""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mmped import __version__
from mmped.errors import InputError

COMMANDS = {
    'detect': 'find people in pictures, folders or video',
    'track': 'follow people through a video, and forecast their paths',
    'forecast': 'predict where people and vehicles will go',
    'train': 'train a model from a config',
    'test': "score a checkpoint on its config's test data",
    'eval': "score detection files under a benchmark's protocol",
    'data': 'check, summarise, preview or generate a dataset',
    'convert': "turn another project's checkpoint into ours",
    'export': 'write a model as ONNX',
    'models': 'list the configs',
    'demo': 'generate a crowd, train CSP on it, and show the results',
}


def main(argv: Sequence[str] | None = None) -> int:
    # torch's idle threads spin so long by default that one other busy program on the machine can
    # make training ten times slower. OpenMP reads this when torch is first imported.
    if 'OMP_WAIT_POLICY' not in os.environ:
        os.environ.setdefault('GOMP_SPINCOUNT', '3000')
    atexit.register(gc.freeze)  # or Python would search PyTorch's objects for cycles as it exits
    argv = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(prog='mmped', description='Find people in crowds.')
    parser.add_argument('--version', action='version', version=f'mmped {__version__}')
    commands = parser.add_subparsers(dest='command', metavar='COMMAND', required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = import_module(f'{__name__}.{name}')
            module.add_arguments(command)
    args = parser.parse_args(argv)
    try:
        return module.run(args) or 0
    except (InputError, OSError) as error:
        # A data loader's worker puts its traceback before the message.
        message = str(error).strip().rpartition('\n')[2]
        print(f'mmped {args.command}: {message}', file=sys.stderr)
        return 1
