Collections:
  - Name: Semantic Part R-CNN
    Metadata:
      Labels: [full boxes, key points]
      Idea: Detections rescored from image crops of their body parts
    Paper: Semantic Part RCNN for Real-World Pedestrian Detection
    README: configs/semantic_part/README.md
Models:
  - Name: semantic-part-rcnn_r18_quickstart
    In Collection: Semantic Part R-CNN
    Config: configs/semantic_part/semantic-part-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Semantic Part R-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 62.1, Heavy MR: 72.6, Small MR: 59.6, All MR: 74.8, AP50: 79.5,
          JI: 66.6, Recall: 88.8, Training CPU s: 175, Latency ms: 43.7}
        Intervals:
          Reasonable: [57.7, 66.4]
          Heavy: [67.6, 76.2]
          Small: [54.0, 63.9]
        p: {Reasonable: 0.971, Heavy: 0.623, Small: 0.939}
        Variants:
          - Row: no rescoring
            Metrics: {Reasonable MR: 63.1, Heavy MR: 74.1, Small MR: 60.9, All MR: 75.6, AP50: 79.2,
              JI: 66.4, Recall: 88.8, Latency ms: 34.4}
            Intervals:
              Reasonable: [59.0, 67.3]
              Heavy: [69.5, 77.9]
              Small: [55.8, 65.7]
            p: {Reasonable: 0.046, Heavy: 0.012, Small: 0.006}
  - Name: semantic-part-rcnn_vgg16_caltech
    In Collection: Semantic Part R-CNN
    Config: configs/semantic_part/semantic-part-rcnn_vgg16_caltech.py
    Metadata: {Training Data: Caltech and COCO}
