Collections:
  - Name: Baselines
    README: configs/baselines/README.md

Models:
  - Name: faster-rcnn_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: faster-rcnn_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: faster-rcnn_vgg16_citypersons
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_vgg16_citypersons.py
    Metadata:
      Training Data: CityPersons
