Collections:
  - Name: PedHunter
    Metadata:
      Labels: [full boxes, head boxes]
      Idea: Head masks, strict positives and simulated occlusion, in training only
    Paper: 'PedHunter: Occlusion Robust Pedestrian Detector in Crowded Scenes'
    README: configs/pedhunter/README.md
Models:
  - Name: pedhunter_r18_quickstart
    In Collection: PedHunter
    Config: configs/pedhunter/pedhunter_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: PedHunter
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 73.4, Heavy MR: 84.0, Small MR: 71.8, All MR: 82.0, AP50: 73.7,
          JI: 57.8, Recall: 89.7, Training CPU s: 134, Latency ms: 22.5}
        Intervals:
          Reasonable: [70.7, 76.3]
          Heavy: [80.7, 86.7]
          Small: [67.9, 75.0]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
  - Name: pedhunter_r50_fpn_crowdhuman
    In Collection: PedHunter
    Config: configs/pedhunter/pedhunter_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 39.5}
        Published: paper
