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
