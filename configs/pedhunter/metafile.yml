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
        Metrics: {Reasonable MR: 66.5, Heavy MR: 76.4, Small MR: 62.0, All MR: 77.3, AP50: 75.7,
          JI: 60.9, Recall: 88.6, Training CPU s: 120, Latency ms: 24.1}
        Intervals:
          Reasonable: [63.1, 69.0]
          Heavy: [72.3, 79.7]
          Small: [57.7, 65.0]
        p: {Reasonable: 0.06, Heavy: 0.016, Small: 0.304}
  - Name: pedhunter_r50_fpn_crowdhuman
    In Collection: PedHunter
    Config: configs/pedhunter/pedhunter_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 39.5}
        Published: paper
