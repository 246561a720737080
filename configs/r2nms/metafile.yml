Collections:
  - Name: R2NMS
    Metadata:
      Labels: [full boxes, visible boxes]
      Idea: NMS on the visible boxes
    Paper: 'NMS by Representative Region: Towards Crowded Pedestrian Detection by Proposal Pairing'
    README: configs/r2nms/README.md
Models:
  - Name: paired-rcnn_r18_r2nms_quickstart
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_r18_r2nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: R2NMS
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 58.4, Heavy MR: 79.0, Small MR: 55.9, All MR: 72.8, AP50: 79.1,
          JI: 63.0, Recall: 91.1, Training CPU s: 215, Latency ms: 33.3}
        Intervals:
          Reasonable: [53.6, 62.8]
          Heavy: [75.0, 82.0]
          Small: [51.4, 60.1]
        p: {Reasonable: 0.124, Heavy: 0.002, Small: 0.116}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 58.4, Heavy MR: 78.9, Small MR: 55.7, All MR: 72.7, AP50: 78.3,
              JI: 63.1, Recall: 88.9, Latency ms: 33.2}
            Intervals:
              Reasonable: [53.6, 62.7]
              Heavy: [75.1, 81.8]
              Small: [51.1, 59.9]
            p: {Reasonable: 0.893, Heavy: 0.771, Small: 0.5}
  - Name: faster-rcnn_r50_fpn_r2nms_1x_coco
    In Collection: R2NMS
    Config: configs/r2nms/faster-rcnn_r50_fpn_r2nms_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: paired-rcnn_r50_fpn_r2nms_crowdhuman
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_r50_fpn_r2nms_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 43.3}
        Published: paper
  - Name: paired-rcnn_vgg16_r2nms_citypersons
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_vgg16_r2nms_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.1}
        Published: paper
