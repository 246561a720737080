import pytest

from mmped import apis

QUICKSTARTS = [
    *('cascade-rcnn', 'alfnet', 'ar-ped', 'saf-rcnn', 'ms-cnn', 'w3net-style'),
    *('ssd', 'centernet', 'cornernet', 'crowddet'),
]


@pytest.mark.slow
@pytest.mark.parametrize('method', QUICKSTARTS)
@pytest.mark.usefixtures('amp_anywhere')
def test_a_quickstart_trains_in_mixed_precision_and_its_checkpoint_is_scored(method, tmp_path):
    options = {'work_dir': str(tmp_path), 'train_cfg.max_iters': 2}
    for split in ('train', 'val', 'test'):
        options[f'{split}_dataloader.dataset.crowd_cfg'] = dict(images=4, size=(160, 128))
    cfg = apis.load_config(f'{method}_r18_quickstart', options)
    runner = apis.train(cfg, amp=True)
    assert all(own.isfinite().all() for own in runner.model.parameters())
    assert 0 < apis.test(cfg, tmp_path / 'iter_2.pth')['ped/mr'] <= 1
