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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: SAF R-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 58.3, Heavy MR: 72.5, Small MR: 56.3, All MR: 70.2, AP50: 80.2,
          JI: 66.3, Recall: 89.1, Training CPU s: 134, Latency ms: 30.5}
        Intervals:
          Reasonable: [54.8, 61.7]
          Heavy: [68.3, 76.0]
          Small: [51.9, 60.7]
        p: {Reasonable: 0.092, Heavy: 0.605, Small: 0.222}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: SAF R-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 7.4, Heavy MR: 34.7, Small MR: 10.2, All MR: 33.3, AP50: 83.3,
          JI: 79.2, Recall: 90.7, Training CPU s: 133, Latency ms: 91.6}
        Intervals:
          Reasonable: [5.3, 11.3]
          Heavy: [27.8, 40.5]
          Small: [6.7, 17.4]
        p: {Reasonable: 0.11, Heavy: 0.062, Small: 0.567}
  - Name: saf-rcnn_vgg16_caltech
    In Collection: SAF R-CNN
    Config: configs/saf_rcnn/saf-rcnn_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 9.68, Heavy MR: 64.4}
        Published: leaderboards; ACF proposals
