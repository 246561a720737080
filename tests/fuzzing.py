"""Feeds damaged files to a parser, under a cap on memory and time, and prints what escapes.

    python -m tests.fuzzing FOLDER CASES [PARSER...]

A parser may accept a file or raise InputError. Anything else is a fault.
"""

import random
import re
import resource
import signal
import struct
import sys
import traceback
import warnings
import zlib
from pathlib import Path

from mmped.annotations import read_annotations, seq
from mmped.errors import InputError
from mmped.evaluation import evaluate, read_detections
from mmped.trajectory import read_scene
from mmped.trajectory.vectors import VECTORISERS
from tests import native_files
from tests.trajectory import native_files as scene_files

MEMORY_BYTES, CPU_SECONDS = 256 << 20, 2
NUMBERS = [b'-1', b'0', b'1e308', b'1e999', b'nan', b'9' * 10, b'9' * 25, b'9' * 5000, b'', b'"x"']
SIZES = [0, 1, 7, 0x7FFF, 0x10000, 0x0FFFFFFF, 0x7FFFFFFF, 0xFFFFFFFF]


def mutated(content, chance):
    start = chance.randrange(len(content))
    end = start + chance.choice([1, 2, 8, 64])
    numbers = list(re.finditer(rb'\d+\.?\d*', content))
    match chance.randrange(8):
        case 0:
            return content[:start]
        case 1:
            return content[:start] + content[end:]
        case 2:
            return content[:start] + content[start:end] * chance.choice([2, 1000]) + content[end:]
        case 3 | 4 | 5 if b'\0' in content:  # a size in a header
            start -= start % 4
            return content[:start] + struct.pack('<I', chance.choice(SIZES)) + content[start + 4 :]
        case 3 | 4 | 5 if numbers:
            start, end = chance.choice(numbers).span()
            return content[:start] + chance.choice(NUMBERS) + content[end:]
    return content[:start] + chance.randbytes(1) + content[start + 1 :]


def inflated(path):
    """A MATLAB file with its variable unzipped, so that damage reaches its structure."""
    content = path.read_bytes()
    path.write_bytes(content[:128] + zlib.decompress(content[136:]))


def annotations(name):
    def prepare(folder):
        source = getattr(native_files, name)(folder)
        for path in [*folder.rglob('*.vbb'), *folder.rglob('*.mat')]:
            inflated(path)
        options = dict(step=1) if name == 'caltech' else {}
        return lambda: read_annotations(source, name, **options)

    return prepare


def video(folder):
    path = native_files.seq(folder / 'V000.seq', frames=3, size=(8, 8))
    return lambda: [seq.read_frame(path, n) for n in range(len(seq.read_index(path).offsets) + 1)]


def detections(labels, name, text):
    def prepare(folder):
        truth = read_annotations(labels(folder.with_name(f'{folder.name}-labels')))
        path = native_files.write(folder / name, text)
        return lambda: evaluate(truth, read_detections(folder if '/' in name else path, truth))

    return prepare


def vectorised(scene):
    return [kind()(scene, target) for kind in VECTORISERS.values() for target in scene.targets]


def scene(name, text):
    def prepare(folder):
        path = native_files.write(folder / name, text)
        maps = scene_files.argoverse_maps(folder) if name.endswith('.csv') else None
        return lambda: vectorised(read_scene(path, maps=maps))

    return prepare


def nuscenes(folder):
    tables = scene_files.nuscenes(folder)
    return lambda: vectorised(read_scene(tables, sample='s2'))


FORMATS = 'caltech caltech_text citypersons coco crowdhuman eurocity mot pascal widerperson'
FOUND = '"score": 0.5, "bbox": [0, 10, 40, 100], "box": [0, 10, 40, 100]'
PARSERS = {
    **{name: annotations(name) for name in FORMATS.split()},
    'seq': video,
    'coco results': detections(
        native_files.coco, 'a.json', f'[{{"image_id": 20, "category_id": 3, {FOUND}}}]'
    ),
    'crowdhuman results': detections(
        native_files.crowdhuman, 'a.jsonl', f'{{"ID": "a,1", "width": 9, "dtboxes": [{{{FOUND}}}]}}'
    ),
    'caltech results': detections(native_files.caltech, 'set06/V000.txt', '30,10,20,41,100,0.5\n'),
    'argoverse': scene('1.csv', scene_files.argoverse_csv(steps=21)),
    'people': scene('a.txt', scene_files.people_text(steps=4)),
    'scene': scene(
        'a.json', '{"past": [[[0, 0], null, [1, 1]]], "step_s": 0.5, "lanes": [[[0, 0], [5, 5]]]}'
    ),
    'nuscenes': nuscenes,
}


class TooSlow(BaseException):
    pass


def give_up(*_):
    raise TooSlow


def fuzz(name, folder, cases):
    """Each place at which something other than InputError was raised."""
    parse, chance, faults, refused = PARSERS[name](folder), random.Random(name), set(), 0
    files = sorted(path for path in folder.rglob('*') if path.is_file())
    for _ in range(cases):
        path = chance.choice(files)
        clean = path.read_bytes()
        path.write_bytes(mutated(clean, chance))
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            parse()
        except (InputError, OSError):  # the latter, if a damaged name is a file's
            refused += 1
        except (Exception, TooSlow) as error:
            frames = [f for f in traceback.extract_tb(error.__traceback__) if 'mmped' in f.filename]
            faults.add(f'{name}: {error!r:.80} at {frames[-1].filename}:{frames[-1].lineno}')
        signal.setitimer(signal.ITIMER_PROF, 0)
        path.write_bytes(clean)
    assert refused, f'{name} noticed no damage'
    return faults


def main(folder, cases, *names):
    warnings.simplefilter('ignore')
    in_use = int(Path('/proc/self/statm').read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_BYTES, resource.RLIM_INFINITY))
    signal.signal(signal.SIGPROF, give_up)
    for name in names or PARSERS:
        for fault in sorted(fuzz(name, Path(folder, name), int(cases))):
            print(fault)


if __name__ == '__main__':
    main(*sys.argv[1:])
