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
  - Name: w3net-style_r50_fpn_citypersons
    In Collection: W3Net-style
    Config: configs/w3net_style/w3net-style_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {W3Net's Reasonable MR: 9.3, W3Net's Heavy MR: 18.7}
        Published: W3Net itself, which this model is not; Reasonable is recalled, unchecked
