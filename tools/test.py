"""MMDetection's ``test.py`` for mmped, and what ``mim test mmped`` runs."""

import sys

from mmped.cli import main

if __name__ == '__main__':
    sys.exit(main(['test', *sys.argv[1:]]))
