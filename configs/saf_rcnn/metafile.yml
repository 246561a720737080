Collections:
  - Name: SAF R-CNN
    Metadata:
      Labels: [full boxes]
      Idea: Sub-networks for large and small people, mixed by height
    Paper: Scale-aware Fast R-CNN for Pedestrian Detection
    README: configs/saf_rcnn/README.md
Models:
  - Name: saf-rcnn_r18_quickstart
    In Collection: SAF R-CNN
    Config: configs/saf_rcnn/saf-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: saf-rcnn_vgg16_caltech
    In Collection: SAF R-CNN
    Config: configs/saf_rcnn/saf-rcnn_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 9.68, Heavy MR: 64.4}
        Published: leaderboards; ACF proposals
