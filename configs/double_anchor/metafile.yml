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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Double Anchor
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 64.2, Heavy MR: 64.2, Small MR: 53.5, All MR: 76.0, AP50: 82.1,
          JI: 71.2, Recall: 89.7, Training CPU s: 215, Latency ms: 34.3}
        Intervals:
          Reasonable: [59.3, 68.3]
          Heavy: [57.9, 69.5]
          Small: [48.8, 58.4]
        p: {Reasonable: 0.442, Heavy: 0.008, Small: 0.046}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 64.7, Heavy MR: 63.7, Small MR: 53.6, All MR: 76.3, AP50: 82.0,
              JI: 70.7, Recall: 89.8, Latency ms: 34.0}
            Intervals:
              Reasonable: [59.7, 68.7]
              Heavy: [57.5, 69.0]
              Small: [48.8, 58.4]
            p: {Reasonable: 0.164, Heavy: 0.18, Small: 0.765}
  - Name: double-anchor_r50_fpn_crowdhuman
    In Collection: Double Anchor
    Config: configs/double_anchor/double-anchor_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 51.79}
        Published: paper
