"""Pedestron's CSP checkpoints."""

from mmped.weights.conversion import Converter

LEVELS = ('p3', 'p4', 'p5')
MAPS = {'cls': 'centre', 'reg': 'scale', 'offset': 'offset'}

PEDESTRON_CSP = Converter(
    config='csp_r50_pedestron_citypersons.py',
    key='state_dict',
    rules=[
        *((rf'neck\.{level}\.', f'neck.deconvs.{i}.') for i, level in enumerate(LEVELS)),
        *((rf'neck\.{level}_l2\.', f'neck.norms.{i}.') for i, level in enumerate(LEVELS)),
        *(
            rule
            for i, (theirs, ours) in enumerate(MAPS.items())
            for rule in (
                (rf'bbox_head\.{theirs}_convs\.0\.', f'bbox_head.layers.towers.{i}.'),
                (rf'bbox_head\.csp_{theirs}\.', f'bbox_head.layers.predictors.{ours}.'),
                (rf'bbox_head\.{theirs}_scales\.0\.', f'bbox_head.layers.gains.{ours}.'),
            )
        ),
    ],
)
