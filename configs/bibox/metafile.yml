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
  - Name: bibox_vgg16_citypersons
    In Collection: Bi-box
    Config: configs/bibox/bibox_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.2, Heavy MR: 44.2}
        Published: paper, 1.3× scale
