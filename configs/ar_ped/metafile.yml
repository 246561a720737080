Collections:
  - Name: AR-Ped
    Metadata:
      Labels: [full boxes]
      Idea: Ever stricter RPN phases, then a classifier on image crops
    Paper: Pedestrian Detection with Autoregressive Network Phases
    README: configs/ar_ped/README.md
Models:
  - Name: ar-ped_r18_quickstart
    In Collection: AR-Ped
    Config: configs/ar_ped/ar-ped_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: ar-ped_vgg16_caltech
    In Collection: AR-Ped
    Config: configs/ar_ped/ar-ped_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 6.45, Heavy MR: 48.8}
        Published: authors
