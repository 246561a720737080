"""Wrappers that make any of MMDetection's assigners and samplers fit for crowds."""

from typing import Any

from mmdet.models.task_modules import AssignResult, SamplingResult
from mmengine.structures import InstanceData

from mmped.ops.crowding import covered


class RegionAwareAssigner:
    """Leaves out the negatives that lie in an ignore region.

    Stock assigners do so only if asked, never in an image with nobody, and drop positives too.
    """

    def __init__(self, assigner: Any, share: float) -> None:
        self.assigner = assigner
        self.share = share

    def assign(
        self, candidates: InstanceData, people: InstanceData, regions: InstanceData | None = None
    ) -> AssignResult:
        result = self.assigner.assign(candidates, people, regions)
        if regions:
            inside = covered(candidates.priors, regions.bboxes, self.share)
            result.gt_inds.masked_fill_(inside & (result.gt_inds == 0), -1)
        return result


class PeopleKeepingSampler:
    """Adds ``people`` to each result. Parts need everybody, not just the sampled positives' own."""

    def __init__(self, sampler: Any) -> None:
        self.sampler = sampler

    def sample(
        self, assigned: AssignResult, candidates: InstanceData, people: InstanceData, **options: Any
    ) -> SamplingResult:
        result = self.sampler.sample(assigned, candidates, people, **options)
        result.people = people
        return result
