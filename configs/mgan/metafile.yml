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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: MGAN + RepLoss + R2NMS
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 63.1, Heavy MR: 70.3, Small MR: 60.3, All MR: 75.3, AP50: 79.3,
          JI: 63.5, Recall: 91.5, Training CPU s: 125, Latency ms: 28.3}
        Intervals:
          Reasonable: [59.5, 66.9]
          Heavy: [65.8, 74.3]
          Small: [54.9, 64.0]
        p: {Reasonable: 0.505, Heavy: 0.557, Small: 0.765}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 63.1, Heavy MR: 70.1, Small MR: 59.6, All MR: 75.3, AP50: 78.8,
              JI: 64.0, Recall: 89.7, Latency ms: 28.3}
            Intervals:
              Reasonable: [59.2, 66.9]
              Heavy: [65.4, 73.9]
              Small: [54.8, 63.8]
            p: {Reasonable: 0.847, Heavy: 0.631, Small: 0.617}
  - Name: faster-rcnn_r18_mgan_quickstart
    In Collection: MGAN
    Config: configs/mgan/faster-rcnn_r18_mgan_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: MGAN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 62.0, Heavy MR: 70.3, Small MR: 58.3, All MR: 73.9, AP50: 80.1,
          JI: 65.8, Recall: 89.7, Training CPU s: 120, Latency ms: 26.4}
        Intervals:
          Reasonable: [58.1, 65.2]
          Heavy: [65.2, 74.1]
          Small: [53.6, 62.3]
        p: {Reasonable: 0.943, Heavy: 0.555, Small: 0.677}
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
