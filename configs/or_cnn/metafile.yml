Collections:
  - Name: OR-CNN
    Metadata:
      Labels: [full boxes, visible boxes]
      Idea: Body parts pooled by their visibility, and compact boxes
    Paper: 'Occlusion-aware R-CNN: Detecting Pedestrians in a Crowd'
    README: configs/or_cnn/README.md
Models:
  - Name: or-cnn_r18_quickstart
    In Collection: OR-CNN
    Config: configs/or_cnn/or-cnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: OR-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 60.5, Heavy MR: 75.8, Small MR: 57.3, All MR: 73.9, AP50: 79.1,
          JI: 64.9, Recall: 89.1, Training CPU s: 151, Latency ms: 35.4}
        Intervals:
          Reasonable: [57.1, 63.4]
          Heavy: [71.9, 79.1]
          Small: [52.0, 61.4]
        p: {Reasonable: 0.434, Heavy: 0.012, Small: 0.412}
  - Name: or-cnn_vgg16_citypersons
    In Collection: OR-CNN
    Config: configs/or_cnn/or-cnn_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 12.8, Heavy MR: 55.7}
        Published: paper; Heavy is over 35% occluded
