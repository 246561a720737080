Collections:
  - Name: JointDet
    Metadata:
      Labels: [full boxes, head boxes]
      Idea: Heads propose bodies, and restore those that NMS removed
    Paper: Relational Learning for Joint Head and Human Detection
    README: configs/jointdet/README.md
Models:
  - Name: jointdet_r18_quickstart
    In Collection: JointDet
    Config: configs/jointdet/jointdet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: JointDet
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 58.9, Heavy MR: 69.7, Small MR: 54.9, All MR: 72.0, AP50: 80.2,
          JI: 66.2, Recall: 88.6, Training CPU s: 178, Latency ms: 40.3}
        Intervals:
          Reasonable: [54.2, 63.2]
          Heavy: [64.3, 73.6]
          Small: [50.2, 59.9]
        p: {Reasonable: 0.098, Heavy: 0.396, Small: 0.092}
        Variants:
          - Row: no relation
            Metrics: {Reasonable MR: 58.0, Heavy MR: 69.7, Small MR: 54.7, All MR: 70.9, AP50: 80.3,
              JI: 66.3, Recall: 88.5, Latency ms: 35.3}
            Intervals:
              Reasonable: [53.4, 62.1]
              Heavy: [64.3, 73.6]
              Small: [50.1, 59.8]
            p: {Reasonable: 0.086, Heavy: 1.0, Small: 0.667}
  - Name: jointdet_r50_fpn_crowdhuman
    In Collection: JointDet
    Config: configs/jointdet/jointdet_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 46.5}
        Published: paper
  - Name: jointdet_r18_mgan-semantic-part_quickstart
    In Collection: JointDet
    Config: configs/jointdet/jointdet_r18_mgan-semantic-part_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: JointDet + MGAN + Semantic Part
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 54.6, Heavy MR: 66.2, Small MR: 50.0, All MR: 68.5, AP50: 80.0,
          JI: 67.2, Recall: 87.2, Training CPU s: 283, Latency ms: 65.9}
        Intervals:
          Reasonable: [49.3, 58.8]
          Heavy: [61.0, 70.8]
          Small: [44.5, 54.8]
        p: {Reasonable: 0.002, Heavy: 0.03, Small: 0.002}
