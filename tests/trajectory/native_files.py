"""Tiny files in the trajectory datasets' own formats."""

import json

import numpy as np


def argoverse_csv(steps=50):
    lines = ['TIMESTAMP,TRACK_ID,OBJECT_TYPE,X,Y,CITY_NAME']
    for step in range(steps):
        for name, kind, x, y in (
            ('ego', 'AV', 4, 1),
            ('car', 'AGENT', 0, 0.5),
            ('a', 'OTHERS', 9, 0),
        ):
            lines.append(f'{100 + step / 10},{name},{kind},{x}.5,{y * step:.2f},PIT')
    return '\n'.join(lines) + '\n'


def argoverse_maps(folder):
    folder.mkdir(exist_ok=True)
    nodes = ''.join(f'<node id="{i}" x="0" y="{3 * i}"/>\n' for i in range(10))
    tags = dict(has_traffic_control='False', turn_direction='LEFT', is_intersection='True')
    way = ''.join(f'<tag k="{k}" v="{v}"/>\n' for k, v in tags.items())
    way += ''.join(f'<nd ref="{i}"/>\n' for i in range(10))
    xml = f'<Map>\n{nodes}<way lane_id="5">\n{way}</way>\n</Map>\n'
    (folder / 'pruned_argoverse_PIT_10314_vector_map.xml').write_text(xml)
    (folder / 'PIT_10314_tableidx_to_laneid_map.json').write_text('{"0": 5}')
    np.save(folder / 'PIT_10314_halluc_bbox_table.npy', [[-2.0, -2, 2, 29]])
    return folder


def people_text(steps=22):
    """Two people who walk side by side along +x, at 1.25 m/s."""
    rows = [(10 * step, who, 0.5 * step, 0.8 * who) for step in range(steps) for who in (1, 2)]
    return ''.join(f'{frame}\t{who}.0\t{x}\t{y}\n' for frame, who, x, y in rows)


def nuscenes(folder):
    """A car that drives through a stop line, for samples s0 to s3. Returns the tables' folder."""
    pose = dict(instance_token='car', rotation=[1, 0, 0, 0])
    tables = dict(
        sample_annotation=[
            dict(pose, sample_token=f's{i}', translation=[2.0 * i, 0, 0]) for i in range(4)
        ],
        instance=[dict(token='car', category_token='c')],
        category=[dict(token='c', name='vehicle.car')],
        sample=[dict(token=f's{i}', timestamp=500_000 * i, scene_token='d') for i in range(4)],
        scene=[dict(token='d', name='scene-0061', log_token='l')],
        log=[dict(token='l', location='town')],
    )
    corners = dict(a=(4.5, -2), b=(6.5, -2), c=(6.5, 2), d=(4.5, 2))
    area = [dict(token='lane', polygon_token='p')]
    path = dict(start_pose=[0, 0, 0], shape='LSR', radius=10, segment_length=[0, 8, 6])
    town = dict(
        node=[dict(token=name, x=x, y=y) for name, (x, y) in corners.items()],
        polygon=[dict(token='p', exterior_node_tokens=list(corners), holes=[])],
        arcline_path_3=dict(lane=[path]),
        **dict(lane=area, lane_connector=[], stop_line=area, ped_crossing=[], road_segment=area),
    )
    files = {f'v1.0-mini/{name}': table for name, table in tables.items()}
    for name, content in {**files, 'maps/expansion/town': town}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f'{name}.json').write_text(json.dumps(content))
    return folder / 'v1.0-mini'
