"""Each benchmark's rules and subsets, as data."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from mmped.annotations.record import Range
from mmped.errors import InputError
from mmped.parsing import read_json

# Written out where exact, since 10 ** -1.0 and its like may fall a bit short of a point.
EXACT_FPPI = (0.01, 10**-1.75, 10**-1.5, 10**-1.25, 0.1, 10**-0.75, 10**-0.5, 10**-0.25, 1.0)
ROUNDED_FPPI = (0.01, 0.0178, 0.0316, 0.0562, 0.1, 0.1778, 0.3162, 0.5623, 1.0)
# The references of CrowdHuman's MR⁻⁴.
WIDE_FPPI = (0.0001, 0.0003, 0.001, 0.0032, 0.01, 0.0316, 0.1, 0.3162, 1.0)

Figure = Literal['mr', 'ap', 'ji']
FIGURES: tuple[Figure, ...] = ('mr', 'ap', 'ji')

Positive = Annotated[float, Meta(gt=0)]


class Subset(Struct, frozen=True, forbid_unknown_fields=True):
    """Who counts. Everybody else becomes an ignore region."""

    height: Range | None = None
    visibility: Range | None = None
    occluded: bool | None = None
    typical_shape: bool | None = None  # width ÷ height within 0.1 of 0.41
    overlap: Annotated[float, Meta(gt=0, le=1)] = 0.5
    expand: Positive = 1.25  # detections this far outside `height` still take part

    def describe(self) -> str:
        words = [_describe('height', self.height), _describe('visibility', self.visibility)]
        if self.occluded is not None:
            words.append('occluded' if self.occluded else 'not occluded')
        if self.typical_shape is not None:
            words.append('typical shape' if self.typical_shape else 'atypical shape')
        if self.overlap != 0.5:
            words.append(f'IoU {self.overlap:g}')
        if self.expand != 1.25:
            words.append(f'expand {self.expand:g}')
        return ', '.join(filter(None, words)) or 'everybody'


def _describe(name: str, limits: Range | None) -> str:
    low, high = limits or (None, None)
    if high is None or high == float('inf'):
        return '' if low is None else f'{name} {low:g}+'
    return f'{name} {low or 0:g}-{high:g}'


class Protocol(Struct, frozen=True, forbid_unknown_fields=True):
    """A benchmark's rules. The defaults are `generic`, which has none of the official quirks."""

    name: str
    subsets: Annotated[dict[str, Subset], Meta(min_length=1)]  # the first is the headline

    # Before matching
    clip: bool = False  # people and detections, to the image
    bounds: tuple[float, float, float, float] | None = None  # people must lie inside these corners
    open_height: bool = False  # the upper end of a height range is excluded
    aspect_ratio: Positive | None = None  # given to detections and to people who count
    height_scale: Positive = 1.0  # of detections, about their centres
    max_detections: Annotated[int, Meta(gt=0)] | None = None  # an image

    # Matching
    strict: bool = False  # an overlap must exceed the threshold, not just reach it
    epsilon: float = 0.0  # added to the denominators of overlaps and of JI
    # Who gets a detection at equal IoU. Unless it is 'position', equal scores go by file order.
    ties: Literal['position', 'earlier', 'later'] = 'position'

    # Summing up
    fppi: Annotated[tuple[Positive, ...], Meta(min_length=1)] = EXACT_FPPI
    sample: Literal['last_below', 'first_above'] = 'last_below'
    ap: Literal['envelope', 'trapezoid'] = 'envelope'
    ji_of_nobody: bool = False  # false positives give JI 0 where nobody counts

    columns: Annotated[tuple[Figure, ...], Meta(min_length=1)] = FIGURES  # of the printed table
    submission: Literal['coco', 'caltech', 'crowdhuman'] = 'coco'

    @property
    def headline(self) -> str:
        return next(iter(self.subsets))


TALL = (50, None)
CLEAR = (0.65, None)
REASONABLE = Subset(TALL, CLEAR)
UNOCCLUDED = Subset(TALL, occluded=False)
ALL = Subset((20, None), (0.2, None))

GENERIC = Protocol('generic', {'All': Subset()})

CITYPERSONS = Protocol(
    'citypersons',
    {
        'Reasonable': REASONABLE,
        'Reasonable_small': Subset((50, 75), CLEAR),
        'Reasonable_occ=heavy': Subset(TALL, (0.2, 0.65)),
        'All': ALL,
        # The rest come from papers' code.
        'Bare': Subset(TALL, (0.9, None)),
        'Partial': Subset(TALL, (0.65, 0.9)),
        'Heavy_0_0.65': Subset(TALL, (0, 0.65)),
        'Medium': Subset((75, 100), CLEAR),
        'Large': Subset((100, None), CLEAR),
        'Reasonable+Heavy': Subset(TALL, (0.2, None)),
    },
    max_detections=1000,
    ties='later',
    fppi=ROUNDED_FPPI,
    columns=('mr', 'ap'),
)

CALTECH = Protocol(
    'caltech',
    {
        'Reasonable': REASONABLE,
        'All': ALL,
        'Small': Subset((50, 75), CLEAR),
        'Scale=large': Subset((100, None), occluded=False),
        'Scale=near': Subset((80, None), occluded=False),
        'Scale=medium': Subset((30, 80), occluded=False),
        'Scale=far': Subset((20, 30), occluded=False),
        'Occ=none': UNOCCLUDED,
        'Occ=partial': Subset(TALL, (0.65, 1), occluded=True),
        'Occ=heavy': Subset(TALL, (0.2, 0.65)),
        'Ar=all': UNOCCLUDED,
        'Ar=typical': replace(UNOCCLUDED, typical_shape=True),
        'Ar=atypical': replace(UNOCCLUDED, typical_shape=False),
        **{f'Overlap={n}': replace(REASONABLE, overlap=n / 100) for n in (25, 50, 75)},
        **{f'Expand={n}': replace(REASONABLE, expand=n / 100) for n in (100, 125, 150)},
    },
    bounds=(5, 5, 635, 475),
    open_height=True,
    aspect_ratio=0.41,
    ties='later',
    columns=('mr', 'ap'),
    submission='caltech',
)

CROWDHUMAN = Protocol(
    'crowdhuman',
    {'All': Subset()},
    clip=True,
    strict=True,
    epsilon=1e-6,
    ties='earlier',
    fppi=ROUNDED_FPPI,
    sample='first_above',
    ap='trapezoid',
    ji_of_nobody=True,
    submission='crowdhuman',
)

PROTOCOLS = {
    protocol.name: protocol
    for protocol in (
        GENERIC,
        CITYPERSONS,
        CALTECH,
        replace(CALTECH, name='caltech_new', open_height=False),
        # INRIA, ETH, Daimler and the other sets in Caltech's format are not all 640×480.
        replace(CALTECH, name='caltech_unbounded', bounds=None),
        CROWDHUMAN,
    )
}

ProtocolLike = Protocol | str | Mapping[str, Any]


def get_protocol(protocol: ProtocolLike, format: str = '') -> Protocol:
    """A protocol by name, from a dict of changes to its `base`, or from such a JSON file.

    `format` is the annotations': Caltech's text annotations come with rules of their own.
    """
    if isinstance(protocol, Protocol):
        return protocol
    if not isinstance(protocol, str):
        return _derive(dict(protocol), 'protocol', format)
    if protocol.lower().endswith('.json'):
        return _derive(read_json(Path(protocol), dict), protocol, format)
    name = protocol.lower()
    if name not in PROTOCOLS:
        raise InputError(f'unknown protocol {protocol!r}; choose from {", ".join(PROTOCOLS)}')
    return PROTOCOLS['caltech_new' if (name, format) == ('caltech', 'caltech_text') else name]


def _derive(changes: dict[str, Any], source: str, format: str) -> Protocol:
    name = str(changes.pop('base', 'generic'))
    if name not in PROTOCOLS:
        raise InputError(f'{source}: unknown base {name!r}; choose from {", ".join(PROTOCOLS)}')
    return change_protocol(get_protocol(name, format), changes, source)


def change_protocol(base: Protocol, changes: dict[str, Any], source: str) -> Protocol:
    """`source` is where the changes were given, for messages."""
    fields = asdict(base) | {'name': f'{base.name} (modified)'} | changes
    try:
        return msgspec.convert(fields, Protocol)
    except msgspec.ValidationError as error:
        raise InputError(f'{source}: {error}') from None
