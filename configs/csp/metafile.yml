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
