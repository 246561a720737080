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
  - Name: alfnet_r50_citypersons
    In Collection: ALFNet
    Config: configs/alfnet/alfnet_r50_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 12.0, Heavy MR: 51.9}
        Published: authors; Heavy is over 35% occluded
