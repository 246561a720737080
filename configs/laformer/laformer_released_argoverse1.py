# For the authors' weights, which were trained with their features' slips.
_base_ = 'laformer_argoverse1.py'

train_dataloader = dict(dataset=dict(vectoriser=dict(authors_conventions=True)))
val_dataloader = test_dataloader = train_dataloader
