Collections:
  - Name: Baselines
    Metadata:
      Labels: [full boxes]
      Idea: Faster R-CNN, SSD, RetinaNet, FCOS, CenterNet, CornerNet and CrowdDet, set up for
        crowds; GIoU and Soft-NMS
    README: configs/baselines/README.md
Models:
  - Name: centernet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/centernet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: CenterNet
        Baseline: CSP
        Metrics: {Reasonable MR: 68.1, Heavy MR: 78.7, Small MR: 63.2, All MR: 76.2, AP50: 71.5,
          JI: 63.4, Recall: 78.5, Training CPU s: 97, Latency ms: 19.2}
        Intervals:
          Reasonable: [64.8, 71.7]
          Heavy: [75.0, 82.0]
          Small: [58.9, 67.0]
        p: {Reasonable: 0.384, Heavy: 0.002, Small: 0.753}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: CenterNet
        Baseline: CSP
        Metrics: {Reasonable MR: 40.8, Heavy MR: 65.8, Small MR: 17.6, All MR: 62.9, AP50: 68.9,
          JI: 68.7, Recall: 77.2, Training CPU s: 111, Latency ms: 83.7}
        Intervals:
          Reasonable: [35.1, 46.6]
          Heavy: [59.8, 71.1]
          Small: [9.8, 25.3]
        p: {Reasonable: 0.535, Heavy: 0.014, Small: 0.511}
  - Name: cornernet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/cornernet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: CornerNet
        Baseline: CSP
        Metrics: {Reasonable MR: 94.0, Heavy MR: 97.6, Small MR: 83.7, All MR: 96.9, AP50: 30.6,
          JI: 28.4, Recall: 60.3, Training CPU s: 105, Latency ms: 22.0}
        Intervals:
          Reasonable: [92.6, 95.0]
          Heavy: [96.5, 98.5]
          Small: [80.7, 86.2]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: CornerNet
        Baseline: CSP
        Metrics: {Reasonable MR: 92.2, Heavy MR: 97.3, Small MR: 67.9, All MR: 95.7, AP50: 31.5,
          JI: 37.5, Recall: 74.7, Training CPU s: 114, Latency ms: 87.5}
        Intervals:
          Reasonable: [90.3, 93.7]
          Heavy: [95.8, 98.2]
          Small: [62.4, 73.1]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
  - Name: crowddet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/crowddet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: CrowdDet
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 64.0, Heavy MR: 72.8, Small MR: 59.4, All MR: 75.2, AP50: 79.8,
          JI: 64.6, Recall: 92.2, Training CPU s: 104, Latency ms: 23.8}
        Intervals:
          Reasonable: [59.6, 67.6]
          Heavy: [68.3, 76.9]
          Small: [54.4, 63.8]
        p: {Reasonable: 0.392, Heavy: 0.5, Small: 0.987}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: CrowdDet
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 7.4, Heavy MR: 34.2, Small MR: 12.1, All MR: 32.7, AP50: 84.3,
          JI: 77.9, Recall: 92.9, Training CPU s: 105, Latency ms: 79.8}
        Intervals:
          Reasonable: [5.8, 12.0]
          Heavy: [27.7, 40.2]
          Small: [8.1, 18.1]
        p: {Reasonable: 0.016, Heavy: 0.146, Small: 0.683}
  - Name: faster-rcnn_r18_giou_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_giou_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: GIoU loss
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 66.6, Heavy MR: 73.5, Small MR: 61.8, All MR: 77.2, AP50: 78.1,
          JI: 65.3, Recall: 88.5, Training CPU s: 126, Latency ms: 23.1}
        Intervals:
          Reasonable: [62.2, 70.0]
          Heavy: [69.4, 77.6]
          Small: [56.4, 65.7]
        p: {Reasonable: 0.008, Heavy: 0.226, Small: 0.382}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: GIoU loss
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 11.2, Heavy MR: 38.5, Small MR: 16.1, All MR: 38.3, AP50: 82.1,
          JI: 77.5, Recall: 89.5, Training CPU s: 107, Latency ms: 80.2}
        Intervals:
          Reasonable: [7.1, 15.8]
          Heavy: [31.8, 43.2]
          Small: [9.5, 23.8]
        p: {Reasonable: 0.881, Heavy: 0.973, Small: 0.11}
  - Name: faster-rcnn_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Faster R-CNN
        Metrics: {Reasonable MR: 61.9, Heavy MR: 71.5, Small MR: 59.3, All MR: 73.0, AP50: 80.0,
          JI: 65.7, Recall: 89.6, Training CPU s: 154, Latency ms: 23.1}
        Intervals:
          Reasonable: [57.7, 66.0]
          Heavy: [66.8, 75.5]
          Small: [53.9, 63.8]
        Variants:
          - Row: Soft-NMS
            Metrics: {Reasonable MR: 61.9, Heavy MR: 71.5, Small MR: 59.3, All MR: 73.0, AP50: 83.2,
              JI: 65.7, Recall: 96.6, Latency ms: 23.5}
            Intervals:
              Reasonable: [57.7, 66.0]
              Heavy: [66.8, 75.5]
              Small: [53.9, 63.8]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: Faster R-CNN
        Metrics: {Reasonable MR: 10.7, Heavy MR: 38.3, Small MR: 11.8, All MR: 36.0, AP50: 81.5,
          JI: 77.5, Recall: 88.9, Training CPU s: 197, Latency ms: 88.1}
        Intervals:
          Reasonable: [7.6, 13.7]
          Heavy: [31.4, 43.4]
          Small: [7.9, 17.1]
        Variants:
          - Row: Soft-NMS
            Metrics: {Reasonable MR: 10.7, Heavy MR: 38.0, Small MR: 11.8, All MR: 36.0, AP50: 84.3,
              JI: 77.5, Recall: 97.2, Latency ms: 82.6}
            Intervals:
              Reasonable: [7.6, 13.7]
              Heavy: [31.1, 43.4]
              Small: [7.9, 17.1]
            p: {Reasonable: 1.0, Heavy: 0.535, Small: 1.0}
  - Name: faster-rcnn_r18_soft-nms_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_soft-nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: fcos_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/fcos_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: FCOS
        Baseline: SSD
        Metrics: {Reasonable MR: 76.3, Heavy MR: 76.1, Small MR: 69.2, All MR: 86.4, AP50: 69.4,
          JI: 53.7, Recall: 88.8, Training CPU s: 92, Latency ms: 17.2}
        Intervals:
          Reasonable: [72.7, 79.2]
          Heavy: [71.4, 79.6]
          Small: [64.9, 72.6]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: FCOS
        Baseline: SSD
        Metrics: {Reasonable MR: 40.0, Heavy MR: 55.0, Small MR: 31.0, All MR: 62.0, AP50: 76.9,
          JI: 68.7, Recall: 92.1, Training CPU s: 97, Latency ms: 76.5}
        Intervals:
          Reasonable: [33.4, 44.1]
          Heavy: [48.0, 60.0]
          Small: [23.8, 36.9]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
  - Name: retinanet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/retinanet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: RetinaNet
        Baseline: SSD
        Metrics: {Reasonable MR: 78.2, Heavy MR: 76.7, Small MR: 69.1, All MR: 86.4, AP50: 71.4,
          JI: 54.8, Recall: 92.2, Training CPU s: 83, Latency ms: 17.6}
        Intervals:
          Reasonable: [74.8, 81.1]
          Heavy: [71.9, 80.7]
          Small: [64.1, 73.1]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
        Variants:
          - Row: Soft-NMS
            Metrics: {Reasonable MR: 78.2, Heavy MR: 76.7, Small MR: 69.1, All MR: 86.4, AP50: 71.7,
              JI: 54.8, Recall: 93.0, Latency ms: 21.5}
            Intervals:
              Reasonable: [74.8, 81.1]
              Heavy: [71.9, 80.7]
              Small: [64.1, 73.1]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: RetinaNet
        Baseline: SSD
        Metrics: {Reasonable MR: 36.6, Heavy MR: 53.8, Small MR: 29.5, All MR: 58.0, AP50: 77.4,
          JI: 66.0, Recall: 97.0, Training CPU s: 97, Latency ms: 72.5}
        Intervals:
          Reasonable: [32.1, 41.4]
          Heavy: [48.4, 59.5]
          Small: [23.9, 34.5]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
        Variants:
          - Row: Soft-NMS
            Metrics: {Reasonable MR: 36.6, Heavy MR: 53.8, Small MR: 29.5, All MR: 58.0, AP50: 77.5,
              JI: 66.0, Recall: 97.8, Latency ms: 75.4}
            Intervals:
              Reasonable: [32.1, 41.4]
              Heavy: [48.4, 59.5]
              Small: [23.9, 34.5]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
  - Name: ssd_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/ssd_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: SSD
        Metrics: {Reasonable MR: 59.8, Heavy MR: 63.8, Small MR: 56.6, All MR: 73.4, AP50: 79.8,
          JI: 64.2, Recall: 91.7, Training CPU s: 82, Latency ms: 15.8}
        Intervals:
          Reasonable: [55.6, 63.0]
          Heavy: [58.3, 68.0]
          Small: [52.6, 60.5]
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: SSD
        Metrics: {Reasonable MR: 12.6, Heavy MR: 37.3, Small MR: 4.5, All MR: 39.0, AP50: 83.4,
          JI: 75.5, Recall: 95.4, Training CPU s: 99, Latency ms: 74.1}
        Intervals:
          Reasonable: [9.8, 15.8]
          Heavy: [31.6, 42.5]
          Small: [1.0, 8.8]
  - Name: centernet_r18_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/centernet_r18_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: cornernet_hourglass104_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/cornernet_hourglass104_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: crowddet_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/crowddet_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_citypersons
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: faster-rcnn_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_giou_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_giou_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_soft-nms_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_soft-nms_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_vgg16_citypersons
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: fcos_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/fcos_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: retinanet_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/retinanet_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: ssd_vgg16_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/ssd_vgg16_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
