Collections:
  - Name: W3Net-style
    Metadata:
      Labels: [full boxes, visible boxes, depth maps]
      Idea: Proposals from the ground plane; our own reading of W3Net
    Paper: 'Where, What, Whether: Multi-modal Learning Meets Pedestrian Detection'
    README: configs/w3net_style/README.md
Models:
  - Name: w3net-style_r18_quickstart
    In Collection: W3Net-style
    Config: configs/w3net_style/w3net-style_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: W3Net-style
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 57.2, Heavy MR: 69.0, Small MR: 52.0, All MR: 70.6, AP50: 81.1,
          JI: 66.7, Recall: 90.0, Training CPU s: 147, Latency ms: 27.9}
        Intervals:
          Reasonable: [52.9, 61.5]
          Heavy: [63.1, 73.0]
          Small: [46.8, 57.0]
        p: {Reasonable: 0.056, Heavy: 0.148, Small: 0.01}
        Variants:
          - Row: no ground proposals
            Metrics: {Reasonable MR: 61.7, Heavy MR: 72.3, Small MR: 56.7, All MR: 74.3, AP50: 79.2,
              JI: 65.6, Recall: 88.9, Latency ms: 26.8}
            Intervals:
              Reasonable: [56.7, 65.6]
              Heavy: [66.9, 75.8]
              Small: [50.9, 61.1]
            p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
          - Row: ground proposals only
            Metrics: {Reasonable MR: 53.5, Heavy MR: 60.4, Small MR: 44.5, All MR: 63.9, AP50: 72.6,
              JI: 69.0, Recall: 75.3, Latency ms: 23.1}
            Intervals:
              Reasonable: [49.0, 56.6]
              Heavy: [55.0, 65.3]
              Small: [40.0, 49.2]
            p: {Reasonable: 0.046, Heavy: 0.002, Small: 0.002}
  - Name: w3net-style_r50_fpn_citypersons
    In Collection: W3Net-style
    Config: configs/w3net_style/w3net-style_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {W3Net's Reasonable MR: 9.3, W3Net's Heavy MR: 18.7}
        Published: W3Net itself, which this model is not; Reasonable is recalled, unchecked
