"""MMDetection's ``train.py`` for mmped, and what ``mim train mmped`` runs."""

import sys

from mmped.cli import main

if __name__ == '__main__':
    sys.exit(main(['train', *sys.argv[1:]]))
