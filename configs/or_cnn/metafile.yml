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
  - Name: or-cnn_vgg16_citypersons
    In Collection: OR-CNN
    Config: configs/or_cnn/or-cnn_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 12.8, Heavy MR: 55.7}
        Published: paper; Heavy is over 35% occluded
