import pytest
import torch
from mmengine.structures import InstanceData

from mmped.errors import InputError
from mmped.models.scale.ground import GroundProposer, median_depth
from mmped.models.utils import recording
from tests.boxes import tensor
from tests.models.scale.helpers import SIZE, head_of, maps, sample

# Somebody 1.8 m tall, 1.1 m to the right and 10.2 m ahead, is 40 pixels to the metre.
CAMERA = torch.tensor([408, 40, 30, 1.5])
PERSON = [84 - 0.41 * 36, 18, 84 + 0.41 * 36, 90]
ROW, COLUMN = 32, 12


def shot(people=(PERSON,), regions=()):
    depth_m = torch.zeros(SIZE, SIZE)
    depth_m[18:90, 76:92] = 10.2
    return sample(people, regions, depth_m=depth_m, camera=CAMERA)


@pytest.fixture
def ground():
    return GroundProposer(2, feat_channels=4, right_m=(-2, 2), ahead_m=(2, 14), proposals=1)


def test_features_are_averaged_into_the_cells_under_them(ground):
    features = torch.full((1, 2, 32, 32), -9.0)
    features[:, :, 4:22, 19:23] = torch.tensor([3.0, 5])[:, None, None]
    with recording(ground.layers) as calls:
        ground(features, [shot()])
    *means, up_m, root_area = calls[0][0][0]
    assert root_area.nonzero().tolist() == [[ROW, COLUMN - 1], [ROW, COLUMN], [ROW, COLUMN + 1]]
    assert [own[ROW, COLUMN].item() for own in means] == pytest.approx([3, 5])
    assert up_m[ROW, COLUMN].item() == pytest.approx(0.9, abs=0.05)
    assert (root_area**2).sum().item() == pytest.approx(1.8 * 0.4)


def test_maps_that_fit_their_targets_give_the_persons_box_back(ground):
    samples = [shot()]
    view = ground(torch.zeros(1, 2, 32, 32), samples)
    fitted = torch.zeros_like(view.maps, requires_grad=True)
    optimiser = torch.optim.Rprop([fitted], lr=0.05)
    for _ in range(30):
        optimiser.zero_grad()
        sum(ground.loss(view._replace(maps=fitted), samples).values()).backward()
        optimiser.step()
    assert (fitted[0, 0] > 0).nonzero().tolist() == [[ROW, COLUMN]]
    (found,) = ground.propose(view._replace(maps=fitted))
    assert found.bboxes[0].tolist() == pytest.approx(PERSON, abs=0.1)


def test_cells_under_an_ignore_region_learn_nothing(ground):
    samples = [shot(people=(), regions=[PERSON])]
    view = ground(torch.zeros(1, 2, 32, 32), samples)
    (gradient,) = torch.autograd.grad(ground.loss(view, samples)['loss_ground_centre'], view.maps)
    assert (gradient[0, 0] == 0).nonzero()[:, 0].tolist() == [ROW] * 3


def test_depth_is_the_median_of_what_is_known():
    depth_m = torch.zeros(2, 9, 9)
    depth_m[1, :, :3], depth_m[1, :, 3] = 7, 30
    boxes = tensor([[0, 0, 9, 9]] * 2)
    assert median_depth(depth_m, torch.tensor([1, 0]), boxes).tolist() == [7, 0]


def test_ground_proposals_join_the_rpns():
    head = head_of('w3net-style_r18_quickstart', 'rpn_head').eval()
    x, samples = maps(32, (4, 8, 16, 32)), [shot()]
    (both,) = head.predict(x, samples)
    (from_ground,) = head.ground.propose(head.ground(x[0], samples))
    assert len(both) == head.test_cfg.max_per_img + len(from_ground)
    assert torch.equal(both.bboxes[-len(from_ground) :], from_ground.bboxes)
    with pytest.raises(InputError, match='PackDepthInputs'):
        head.predict(x, [sample()])


def test_the_roi_head_learns_which_parts_are_visible():
    branch = head_of('w3net-style_r18_quickstart', 'roi_head').parts.branches['parts']
    logits = torch.zeros(2, 5, requires_grad=True)
    full = tensor([[0, 0, 40, 100]] * 2)
    people = InstanceData(visible_bboxes=tensor([[0, 0, 40, 55], [torch.nan] * 4]))
    positives = InstanceData(priors=full, person=torch.arange(2), part_visibility=logits)
    branch.loss([positives], [people]).backward()
    assert logits.grad.sign().tolist() == [[-1, -1, -1, 1, 1], [0] * 5]
