Collections:
  - Name: RepLoss
    Metadata:
      Labels: [full boxes]
      Idea: Boxes are pushed off other people and their boxes
    Paper: 'Repulsion Loss: Detecting Pedestrians in a Crowd'
    README: configs/repulsion_loss/README.md
Models:
  - Name: faster-rcnn_r18_reploss_quickstart
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r18_reploss_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: RepLoss
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 63.3, Heavy MR: 71.0, Small MR: 60.2, All MR: 75.3, AP50: 78.4,
          JI: 64.2, Recall: 89.2, Training CPU s: 165, Latency ms: 23.2}
        Intervals:
          Reasonable: [59.3, 67.2]
          Heavy: [66.1, 75.2]
          Small: [54.8, 64.6]
        p: {Reasonable: 0.498, Heavy: 0.877, Small: 0.677}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: RepLoss
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 9.9, Heavy MR: 35.1, Small MR: 12.0, All MR: 33.1, AP50: 83.3,
          JI: 77.6, Recall: 90.7, Training CPU s: 184, Latency ms: 80.8}
        Intervals:
          Reasonable: [7.5, 15.4]
          Heavy: [28.9, 40.0]
          Small: [8.2, 19.8]
        p: {Reasonable: 0.897, Heavy: 0.194, Small: 0.679}
  - Name: faster-rcnn_r50_fpn_reploss_1x_coco
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_fpn_reploss_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: faster-rcnn_r50_reploss_caltech
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_reploss_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech new
        Metrics: {Reasonable MR: 5.0}
        Published: paper
  - Name: faster-rcnn_r50_reploss_citypersons
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_reploss_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 13.2}
        Published: paper
  - Name: retinanet_r50_fpn_reploss_1x_coco
    In Collection: RepLoss
    Config: configs/repulsion_loss/retinanet_r50_fpn_reploss_1x_coco.py
    Metadata: {Training Data: COCO}
