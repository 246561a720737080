Collections:
  - Name: Double Anchor
    Metadata:
      Labels: [full boxes, head boxes]
      Idea: Head and body proposed, scored and suppressed as a pair
    Paper: Double Anchor R-CNN for Human Detection in a Crowd
    README: configs/double_anchor/README.md
Models:
  - Name: double-anchor_r18_quickstart
    In Collection: Double Anchor
    Config: configs/double_anchor/double-anchor_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: double-anchor_r50_fpn_crowdhuman
    In Collection: Double Anchor
    Config: configs/double_anchor/double-anchor_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 51.79}
        Published: paper
