Collections:
  - Name: CSP
    Metadata:
      Labels: [full boxes]
      Idea: A person is a centre and a scale; no anchors
    Paper: 'High-level Semantic Feature Detection: A New Perspective for Pedestrian Detection'
    README: configs/csp/README.md
Models:
  - Name: csp_r18_quickstart
    In Collection: CSP
    Config: configs/csp/csp_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: CSP
        Metrics: {Reasonable MR: 70.5, Heavy MR: 68.4, Small MR: 64.1, All MR: 81.6, AP50: 74.3,
          JI: 58.2, Recall: 89.5, Training CPU s: 131, Latency ms: 16.1}
        Intervals:
          Reasonable: [66.0, 73.4]
          Heavy: [63.8, 72.0]
          Small: [58.5, 68.1]
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: CSP
        Metrics: {Reasonable MR: 39.0, Heavy MR: 59.3, Small MR: 20.3, All MR: 62.1, AP50: 75.3,
          JI: 68.6, Recall: 92.6, Training CPU s: 100, Latency ms: 76.5}
        Intervals:
          Reasonable: [33.7, 43.8]
          Heavy: [53.2, 65.1]
          Small: [11.7, 27.4]
  - Name: csp_r18_mot
    In Collection: CSP
    Config: configs/csp/csp_r18_mot.py
    Metadata: {Training Data: MOTChallenge}
  - Name: csp_r18_realtime_mot
    In Collection: CSP
    Config: configs/csp/csp_r18_realtime_mot.py
    Metadata: {Training Data: MOTChallenge}
  - Name: csp_r50_caltech
    In Collection: CSP
    Config: configs/csp/csp_r50_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech new
        Metrics: {Reasonable MR: 4.5}
        Published: paper
  - Name: csp_r50_citypersons
    In Collection: CSP
    Config: configs/csp/csp_r50_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.0, Heavy MR: 49.3}
        Published: paper
  - Name: csp_r50_crowdhuman
    In Collection: CSP
    Config: configs/csp/csp_r50_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: csp_r50_pedestron_citypersons
    In Collection: CSP
    Config: configs/csp/csp_r50_pedestron_citypersons.py
    Metadata: {Training Data: CityPersons}
