Collections:
  - Name: MGAN
    Metadata:
      Labels: [full boxes, visible boxes]
      Idea: Attention on the visible part of each RoI
    Paper: Mask-Guided Attention Network for Occluded Pedestrian Detection
    README: configs/mgan/README.md
Models:
  - Name: faster-rcnn_r18_mgan-reploss-r2nms_quickstart
    In Collection: MGAN
    Config: configs/mgan/faster-rcnn_r18_mgan-reploss-r2nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_mgan_quickstart
    In Collection: MGAN
    Config: configs/mgan/faster-rcnn_r18_mgan_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_vgg16_mgan-baseline_citypersons
    In Collection: MGAN
    Config: configs/mgan/faster-rcnn_vgg16_mgan-baseline_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: faster-rcnn_vgg16_mgan_citypersons
    In Collection: MGAN
    Config: configs/mgan/faster-rcnn_vgg16_mgan_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.5, Heavy MR: 51.7}
        Published: paper
