"""Miss rate, AP and JI by each benchmark's rules. Nothing here imports torch."""

from mmped.evaluation.breakdown import break_down
from mmped.evaluation.detections import Detections
from mmped.evaluation.protocols import PROTOCOLS, Protocol, Subset, get_protocol
from mmped.evaluation.report import format_scores
from mmped.evaluation.result_files import read_detections
from mmped.evaluation.scoring import Evaluation, evaluate, evaluate_arrays
from mmped.evaluation.submission import write_detections
from mmped.evaluation.uncertainty import compare, confidence_interval

__all__ = [
    'PROTOCOLS',
    'Detections',
    'Evaluation',
    'Protocol',
    'Subset',
    'break_down',
    'compare',
    'confidence_interval',
    'evaluate',
    'evaluate_arrays',
    'format_scores',
    'get_protocol',
    'read_detections',
    'write_detections',
]
