# One fold of leave-one-out. Nothing is validated, so the scene held out chooses nothing.
_base_ = 'laformer_pedestrians.py'

held_out = '{{$MMPED_HELD_OUT:eth}}'  # eth, hotel, univ, zara1 or zara2
train_dataloader = dict(dataset=dict(source=dict(held_out=held_out, split='train')))
test_dataloader = dict(dataset=dict(source=dict(held_out=held_out, split='test')))
