"""A small dataset in each native format. Each writer returns the path to read."""

import io
import json
import struct

import numpy as np
import scipy.io
from PIL import Image


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def picture(path, size=(640, 480)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new('RGB', size, (40, 80, 120)).save(path)


def crowdhuman(folder):
    def body(x, tag='person', **more):
        parts = {'fbox': [x, 10, 40, 100], 'vbox': [x, 10, 40, 50], 'hbox': [x + 10, 10, 20, 20]}
        return {'tag': tag, **parts, **more}

    images = {
        'a,1': [body(-5), body(100, head_attr={'ignore': 1}), body(200, extra={'ignore': 1})],
        'b,2': [body(300, 'mask'), body(400, extra={'occ': 1})],
        'c,3': [],
    }
    lines = [json.dumps({'ID': name, 'gtboxes': boxes}) + '\n' for name, boxes in images.items()]
    return write(folder / 'annotation.odgt', ''.join(lines))


def coco(folder):
    def body(image, category, x, **more):
        return {'image_id': image, 'category_id': category, 'bbox': [x, 10, 40, 100], **more}

    names = {7: 'rider', 3: 'person', 9: 'mask'}
    bodies = [
        body(20, 3, 0, vis_ratio=0.5, hbox=[10, 10, 20, 20]),
        body(10, 3, 100, vis_bbox=[100, 10, 40, 25]),
        body(10, 3, 200, iscrowd=1),
        body(10, 7, 300),
        body(20, 9, 400),
    ]
    data = {
        'categories': [{'id': key, 'name': name} for key, name in names.items()],
        'images': [
            {'id': n, 'file_name': f'{n}.jpg', 'width': 640, 'height': 480} for n in (20, 10)
        ],
        'annotations': [{'id': n, 'area': 4000, **each} for n, each in enumerate(bodies, 1)],
    }
    return write(folder / 'coco.json', json.dumps(data, indent=1))


def mot(folder):
    info = '[Sequence]\nimDir=img1\nseqLength=2\nimWidth=640\nimHeight=480\nimExt=.jpg\n'
    write(folder / 'new' / 'seqinfo.ini', info)
    write(
        folder / 'new' / 'gt' / 'gt.txt',
        '1,1,11,21,40,100,1,1,0.5\n2,1,12,21,40,100,0,1,1\n1,2,99,21,40,100,0,7,1\n'
        '1,3,200,21,90,60,0,3,1\n',
    )
    write(folder / 'old' / 'seqinfo.ini', info)
    write(folder / 'old' / 'gt' / 'gt.txt', '2,1,31,41,20.5,50,1,3.5,0.2,0\n')
    return folder


def cells(items):
    array = np.empty((1, len(items)), object)
    for index, item in enumerate(items):
        array[0, index] = item
    return array


def citypersons(folder, compressed=True):
    # As in the real files, the narrowest integer type: these areas overflow it.
    rows = [[kind, 100 * kind, 10, 300, 700, 1, 100 * kind, 10, 300, 350] for kind in range(6)]
    images = [
        {'cityname': 'ulm', 'im_name': 'ulm_1_leftImg8bit.png', 'bbs': np.array(rows, np.uint16)},
        {'cityname': 'jena', 'im_name': 'jena_1_leftImg8bit.png', 'bbs': np.zeros((0, 0))},
    ]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / 'anno_val.mat'
    scipy.io.savemat(path, {'anno_val_aligned': cells(images)}, do_compression=compressed)
    return path


def caltech(folder, sets=(6,)):
    """Videos of 60 frames, with one object of each label in every frame but the last."""
    labels = ['person', 'person', 'person?', 'people', 'ignore', 'person-fa']
    objects = np.zeros((1, len(labels)), [(name, object) for name in ('id', 'pos', 'posv')])
    for track in range(len(labels)):
        x = 10.5 + 100 * track
        visible = [x, 20, 41, 50] if track == 1 else [0, 0, 0, 0]
        objects[0, track] = track + 1, [x, 20, 41, 100], visible
    video = {'nFrame': 60, 'objLists': cells([objects] * 59 + [[]]), 'objLbl': cells(labels)}
    for number in sets:
        path = folder / 'annotations' / f'set{number:02d}' / 'V000.vbb'
        path.parent.mkdir(parents=True, exist_ok=True)
        scipy.io.savemat(path, {'A': video}, appendmat=False, do_compression=True)
    return folder / 'annotations'


def seq(path, frames=60, stamp=8, size=(64, 48), encoding=(201, 'JPEG')):
    """Frame n has the colour (4 n, 0, 0)."""
    content = bytearray(1024)
    struct.pack_into('<I', content, 0, 0xFEED)
    struct.pack_into('<7I', content, 548, *size, 24, 8, 0, encoding[0], frames)
    for frame in range(frames):
        encoded = io.BytesIO()
        Image.new('RGB', size, (4 * frame, 0, 0)).save(encoded, encoding[1])
        content += struct.pack('<I', encoded.tell() + 4) + encoded.getvalue()
        content += struct.pack('<Q', 1234).ljust(stamp, b'\0')
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def caltech_text(folder, number=6):
    write(
        folder / f'set{number:02d}_V000_I00029.txt',
        '% bbGt version=3\n'
        'person 10.5 20 41 100 0 1 1 1 1 0 0\n'
        'person 110 20 41 100 1 110 20 41 50 0 0\n'
        'person 210 20 41 100 1 210 20 41 100 0 0\n'
        'person 310 20 41 100 0 0 0 0 0 1 0\n'
        'ignore 410 20 41 100 0 0 0 0 0 0 0\n'
        'people 510 20 41 100 0 0 0 0 0 0 0\n',
    )
    write(folder / f'set{number:02d}_V000_I00059.txt', '% bbGt version=3\n')
    return folder


def widerperson(folder):
    rows = ''.join(f'{kind} {100 * kind} 10 {100 * kind + 40} 110\n' for kind in range(1, 6))
    write(folder / 'Annotations' / '000040.jpg.txt', f'5\n{rows}')
    write(folder / 'Annotations' / '000041.jpg.txt', '0\n')
    return write(folder / 'val.txt', '000040\n000041\n')


def eurocity(folder):
    kinds = [
        ('pedestrian', []),
        ('pedestrian', ['occluded>10', 'truncated>40']),
        ('pedestrian', ['depiction']),
        ('rider', []),
        ('person-group-far-away', []),
        ('bicycle-group', []),
    ]
    children = [
        {'identity': identity, 'x0': 100 * n, 'y0': 10, 'x1': 100 * n + 40, 'y1': 110, 'tags': tags}
        for n, (identity, tags) in enumerate(kinds)
    ]
    image = {'imagewidth': 1920, 'imageheight': 1024, 'children': children}
    write(folder / 'roma' / 'roma_00001.json', json.dumps(image, indent=1))
    return folder


def pascal(folder, name='crop001', images='Train/pos'):
    box = 'Bounding box for object {} "{}" (Xmin, Ymin) - (Xmax, Ymax) : ({}, 11) - ({}, 110)\n'
    write(
        folder / f'{name}.txt',
        '# PASCAL Annotation Version 1.00\n'
        f'Image filename : "{images}/{name}.png"\n'
        'Image size (X x Y x C) : 640 x 480 x 3\n'
        'Objects with ground truth : 3 { "PASperson" "PASpersonWalking" "PAScar" }\n'
        'Center point on object 1 "PASperson" (X, Y) : (20, 30)\n'
        + box.format(1, 'PASperson', 1, 40)
        + box.format(2, 'PASpersonWalking', 101, 140)
        + box.format(3, 'PAScar', 201, 240),
    )
    return folder
