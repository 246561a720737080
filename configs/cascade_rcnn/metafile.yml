Collections:
  - Name: Cascade R-CNN
    Metadata:
      Labels: [full boxes]
      Idea: Three ever stricter RoI stages, with Pedestron's recipe and chain of datasets
    Paper: 'Generalizable Pedestrian Detection: The Elephant in the Room'
    README: configs/cascade_rcnn/README.md
Models:
  - Name: cascade-rcnn_r18_quickstart
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Cascade R-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 60.2, Heavy MR: 75.5, Small MR: 59.5, All MR: 72.9, AP50: 78.9,
          JI: 65.3, Recall: 88.6, Training CPU s: 138, Latency ms: 33.0}
        Intervals:
          Reasonable: [56.4, 63.5]
          Heavy: [71.0, 79.1]
          Small: [54.0, 63.5]
        p: {Reasonable: 0.39, Heavy: 0.014, Small: 0.977}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: Cascade R-CNN
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 6.3, Heavy MR: 31.7, Small MR: 4.1, All MR: 29.7, AP50: 82.1,
          JI: 79.0, Recall: 87.0, Training CPU s: 132, Latency ms: 106.2}
        Intervals:
          Reasonable: [4.6, 9.5]
          Heavy: [26.0, 36.6]
          Small: [0.0, 8.0]
        p: {Reasonable: 0.002, Heavy: 0.006, Small: 0.002}
  - Name: cascade-rcnn_hrnet-w32_citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman-eurocity
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman-eurocity.py
    Metadata: {Training Data: 'CrowdHuman, EuroCity'}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman-eurocity-citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman-eurocity-citypersons.py
    Metadata: {Training Data: 'CrowdHuman, EuroCity, CityPersons'}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 7.5, Heavy MR: 28.0}
        Published: Pedestron; its extra pre-training data is unchecked
  - Name: cascade-rcnn_r50_fpn_citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
