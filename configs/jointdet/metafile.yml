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
