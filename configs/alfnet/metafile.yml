Collections:
  - Name: ALFNet
    Metadata:
      Labels: [full boxes]
      Idea: Anchors refined in steps of rising IoU, whose scores multiply
    Paper: Learning Efficient Single-stage Pedestrian Detectors by Asymptotic Localization Fitting
    README: configs/alfnet/README.md
Models:
  - Name: alfnet_r18_quickstart
    In Collection: ALFNet
    Config: configs/alfnet/alfnet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: ALFNet
        Baseline: SSD
        Metrics: {Reasonable MR: 55.2, Heavy MR: 63.1, Small MR: 52.9, All MR: 71.7, AP50: 80.9,
          JI: 66.4, Recall: 92.9, Training CPU s: 91, Latency ms: 15.7}
        Intervals:
          Reasonable: [51.7, 58.9]
          Heavy: [58.1, 67.3]
          Small: [48.9, 57.0]
        p: {Reasonable: 0.016, Heavy: 0.763, Small: 0.052}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: ALFNet
        Baseline: SSD
        Metrics: {Reasonable MR: 14.8, Heavy MR: 41.0, Small MR: 1.9, All MR: 40.1, AP50: 83.6,
          JI: 74.6, Recall: 95.5, Training CPU s: 99, Latency ms: 72.4}
        Intervals:
          Reasonable: [11.6, 17.7]
          Heavy: [35.3, 45.9]
          Small: [0.0, 5.2]
        p: {Reasonable: 0.236, Heavy: 0.056, Small: 0.12}
  - Name: alfnet_r50_citypersons
    In Collection: ALFNet
    Config: configs/alfnet/alfnet_r50_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 12.0, Heavy MR: 51.9}
        Published: authors; Heavy is over 35% occluded
