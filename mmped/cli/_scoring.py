"""The work of ``mmped eval``."""

import json
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from mmped.annotations import Annotations, read_annotations
from mmped.annotations.reading import guess_image_folder
from mmped.errors import InputError
from mmped.evaluation import (
    Detections,
    Evaluation,
    Protocol,
    Subset,
    break_down,
    compare,
    confidence_interval,
    evaluate,
    get_protocol,
    read_detections,
    report,
    write_detections,
)
from mmped.evaluation.coco_ap import coco_average_precision
from mmped.evaluation.protocols import change_protocol
from mmped.evaluation.submission import ENDINGS

Evaluations = dict[str, Evaluation]
Records = dict[str, dict[str, Any]]  # what --json prints, by detector


def score_files(args: Namespace) -> None:
    names = _names(args)
    annotations = _annotations(args, get_protocol(args.protocol))
    protocol = _protocol(args, annotations)
    evaluations = {}
    for name, path in zip(names, args.detections, strict=True):
        detections = read_detections(path, annotations, args.box or 'full')
        if protocol.clip:
            annotations = _with_sizes(annotations, detections, args)
        evaluations[name] = evaluate(annotations, detections, protocol)

    records: Records = {
        name: {
            'detections': path,
            'annotations': annotations.source,
            'protocol': protocol.name,
            'subsets': {
                subset: scores.as_dict() if args.json else {}
                for subset, scores in evaluations[name].subsets.items()
            },
        }
        for name, path in zip(names, args.detections, strict=True)
    }
    sections = [report.format_scores(evaluations)]
    if args.coco:
        sections.append(_coco(evaluations, records))
    if args.bootstrap:
        sections.append(_bootstrap(evaluations, records, args.resamples))
    if args.errors:
        sections += _errors(evaluations, records, args)
    written = _write(evaluations, args)
    if written:
        sections.append('\n'.join(f'Wrote {path}' for path in written))
    print(json.dumps(list(records.values()), indent=2) if args.json else '\n\n'.join(sections))


def _names(args: Namespace) -> list[str]:
    """As given, or else as few of each path's last parts as tell the detectors apart."""
    count = len(args.detections)
    if args.names:
        if len(set(args.names)) != count or len(args.names) != count:
            raise InputError(f'--names needs {count} different names')
        return args.names
    paths = [Path(re.sub(r'\.(jsonl?|odgt)(\.gz)?$', '', p)).absolute() for p in args.detections]
    for depth in range(1, 5):
        names = ['/'.join(path.parts[-depth:]) for path in paths]
        if len(set(names)) == count:
            return names
    return [f'{path.name}-{number}' for number, path in enumerate(paths, 1)]


def _annotations(args: Namespace, protocol: Protocol) -> Annotations:
    options = dict(args.reader)
    # Caltech's download holds the training sets too.
    both_splits = all((args.annotations / name).is_dir() for name in ('set00', 'set06'))
    if protocol.submission == 'caltech' and both_splits:
        options.setdefault('sets', 'test')
    return read_annotations(args.annotations, args.format, **options).select(args.box or 'full')


def _protocol(args: Namespace, annotations: Annotations) -> Protocol:
    protocol = get_protocol(args.protocol, annotations.format)
    if args.rule:
        name = ' '.join([protocol.name, *(f'{key}={value}' for key, value in args.rule)])
        protocol = change_protocol(protocol, {'name': name, **dict(args.rule)}, '--rule')
    if not args.subset:
        return protocol
    known = protocol.subsets
    for name, ranges in args.subset:
        if not ranges and name not in known:
            raise InputError(f'{protocol.name} has no subset {name!r}; it has {", ".join(known)}')
    chosen = {name: Subset(**ranges) if ranges else known[name] for name, ranges in args.subset}
    return replace(protocol, subsets=chosen)


def _with_sizes(annotations: Annotations, detections: Detections, args: Namespace) -> Annotations:
    unknown = np.isnan(detections.sizes(annotations).sum(axis=1))[detections.image_index].any()
    if unknown and (images := args.images or guess_image_folder(annotations)):
        from mmped.annotations.images import with_image_sizes

        return with_image_sizes(annotations, images)
    return annotations


def _coco(evaluations: Evaluations, records: Records) -> str:
    rows: list[list[str]] = []
    for name, evaluation in evaluations.items():
        figures = coco_average_precision(evaluation.annotations, evaluation.detections)
        records[name] |= figures
        rows = rows or [['Detector', *figures]]
        rows.append([name, *map(report.percent, figures.values())])
    return f"COCO's AP over every labelled person.\n{report.format_table(rows)}"


def _bootstrap(evaluations: Evaluations, records: Records, resamples: int) -> str:
    first, *others = evaluations
    scores = {name: evaluation.headline for name, evaluation in evaluations.items()}
    intervals = {name: confidence_interval(scores[name], resamples) for name in scores}
    tests = {name: compare(scores[name], scores[first], resamples) for name in others}
    for name, evaluation in evaluations.items():
        record = records[name]['subsets'][evaluation.protocol.headline]
        record['mr_interval'] = intervals[name]
        if test := tests.get(name):
            record['against_first'] = test._asdict()
    return report.format_uncertainty(evaluations, intervals, tests)


def _errors(evaluations: Evaluations, records: Records, args: Namespace) -> list[str]:
    first = next(iter(evaluations.values()))
    subset, classes = first.protocol.headline, first.headline.classes
    images = args.images or guess_image_folder(first.annotations)
    sections = []
    for label in (label for label, scores in classes.items() if scores.curve.people):
        scores = {name: each.headline.classes[label] for name, each in evaluations.items()}
        breakdowns = {name: break_down(own) for name, own in scores.items()}
        which = f' {label}' if len(classes) > 1 else ''
        sections.append(report.format_errors(breakdowns, subset + which))
        for name, breakdown in breakdowns.items():
            records[name]['subsets'][subset].setdefault('errors', []).extend(
                {'class': label, 'group': e.group, 'kind': e.kind, 'count': len(e), 'gain': e.gain}
                for e in breakdown
            )
            if args.out and images:
                from mmped.visualization.contact_sheet import write_contact_sheet

                path = args.out / f'errors_{_file_name(name + which)}.jpg'
                labels = scores[name].matches.matcher.annotations
                write_contact_sheet(breakdown, labels, images, path)
                sections[-1] += f'\nWrote {path}'
    return sections


def _write(evaluations: Evaluations, args: Namespace) -> list[Path]:
    written = []
    for name, evaluation in evaluations.items() if args.export else ():
        format = evaluation.protocol.submission
        path = args.export / (_file_name(name) + ENDINGS[format])
        # It could be the very detections that were read, of which only the scored are written.
        if path.exists():
            raise InputError(f'{path}: exists already; remove it or choose another --export')
        write_detections(path, evaluation.annotations, evaluation.detections, format)
        written.append(path)
    if args.out:
        from mmped.visualization import plot_curves

        written += plot_curves(evaluations, f'{args.out}/')
    return written


def _file_name(name: str) -> str:
    return re.sub(r'[^\w+=-]', '_', name)
