Collections:
  - Name: Bi-box
    Metadata:
      Labels: [full boxes, visible boxes]
      Idea: Full and visible boxes from two heads, with fused scores
    Paper: Bi-box Regression for Pedestrian Detection and Occlusion Estimation
    README: configs/bibox/README.md
Models:
  - Name: bibox_r18_quickstart
    In Collection: Bi-box
    Config: configs/bibox/bibox_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Bi-box
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 62.1, Heavy MR: 74.5, Small MR: 58.6, All MR: 75.1, AP50: 77.5,
          JI: 64.2, Recall: 87.1, Training CPU s: 111, Latency ms: 26.1}
        Intervals:
          Reasonable: [58.1, 65.6]
          Heavy: [70.2, 77.9]
          Small: [54.5, 62.1]
        p: {Reasonable: 0.959, Heavy: 0.12, Small: 0.811}
  - Name: bibox_vgg16_citypersons
    In Collection: Bi-box
    Config: configs/bibox/bibox_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.2, Heavy MR: 44.2}
        Published: paper, 1.3× scale
