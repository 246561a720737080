Collections:
  - Name: MS-CNN
    Metadata:
      Labels: [full boxes]
      Idea: A proposal branch for each scale, and context around each RoI
    Paper: A Unified Multi-scale Deep Convolutional Neural Network for Fast Object Detection
    README: configs/ms_cnn/README.md
Models:
  - Name: ms-cnn_r18_quickstart
    In Collection: MS-CNN
    Config: configs/ms_cnn/ms-cnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: MS-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 62.3, Heavy MR: 72.8, Small MR: 57.4, All MR: 75.2, AP50: 76.4,
          JI: 62.2, Recall: 88.0, Training CPU s: 120, Latency ms: 28.2}
        Intervals:
          Reasonable: [56.7, 66.0]
          Heavy: [68.0, 77.3]
          Small: [51.8, 62.3]
        p: {Reasonable: 0.907, Heavy: 0.486, Small: 0.49}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: MS-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 9.8, Heavy MR: 34.1, Small MR: 2.1, All MR: 34.2, AP50: 84.4,
          JI: 78.6, Recall: 90.6, Training CPU s: 111, Latency ms: 89.2}
        Intervals:
          Reasonable: [7.2, 12.6]
          Heavy: [28.0, 40.3]
          Small: [0.0, 4.7]
        p: {Reasonable: 0.611, Heavy: 0.198, Small: 0.002}
  - Name: ms-cnn-proposals_vgg16_caltech
    In Collection: MS-CNN
    Config: configs/ms_cnn/ms-cnn-proposals_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
  - Name: ms-cnn_vgg16_caltech
    In Collection: MS-CNN
    Config: configs/ms_cnn/ms-cnn_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 10.0, Heavy MR: 59.9}
        Published: leaderboards
