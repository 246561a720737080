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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: AR-Ped
        Baseline: SSD
        Metrics: {Reasonable MR: 55.4, Heavy MR: 67.6, Small MR: 60.7, All MR: 73.1, AP50: 80.8,
          JI: 64.8, Recall: 93.8, Training CPU s: 170, Latency ms: 22.0}
        Intervals:
          Reasonable: [51.3, 59.2]
          Heavy: [62.2, 72.1]
          Small: [55.9, 64.3]
        p: {Reasonable: 0.044, Heavy: 0.14, Small: 0.092}
        Variants:
          - Row: no crop classifier
            Metrics: {Reasonable MR: 55.1, Heavy MR: 66.7, Small MR: 60.0, All MR: 73.0, AP50: 80.9,
              JI: 64.6, Recall: 93.8, Latency ms: 16.5}
            Intervals:
              Reasonable: [51.1, 59.0]
              Heavy: [61.1, 70.9]
              Small: [55.2, 63.6]
            p: {Reasonable: 0.05, Heavy: 0.032, Small: 0.032}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: AR-Ped
        Baseline: SSD
        Metrics: {Reasonable MR: 37.0, Heavy MR: 52.8, Small MR: 39.4, All MR: 57.0, AP50: 75.9,
          JI: 56.4, Recall: 92.8, Training CPU s: 138, Latency ms: 102.0}
        Intervals:
          Reasonable: [32.3, 41.9]
          Heavy: [46.5, 58.6]
          Small: [33.9, 45.0]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
        Variants:
          - Row: no crop classifier
            Metrics: {Reasonable MR: 37.1, Heavy MR: 53.1, Small MR: 39.7, All MR: 57.1, AP50: 75.8,
              JI: 52.2, Recall: 92.8, Latency ms: 93.6}
            Intervals:
              Reasonable: [32.4, 42.0]
              Heavy: [46.8, 59.3]
              Small: [34.1, 45.0]
            p: {Reasonable: 0.3, Heavy: 0.07, Small: 1.0}
  - Name: ar-ped_vgg16_caltech
    In Collection: AR-Ped
    Config: configs/ar_ped/ar-ped_vgg16_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 6.45, Heavy MR: 48.8}
        Published: authors
