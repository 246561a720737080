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
  - Name: pedhunter_r50_fpn_crowdhuman
    In Collection: PedHunter
    Config: configs/pedhunter/pedhunter_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 39.5}
        Published: paper
