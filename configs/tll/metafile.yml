Collections:
  - Name: TLL
    Metadata:
      Labels: [full boxes]
      Idea: A person is a line from head to feet; optionally over several frames
    Paper: Small-scale Pedestrian Detection Based on Topological Line Localization and Temporal
      Feature Aggregation
    README: configs/tll/README.md
Models:
  - Name: tll-tfa_r18_quickstart
    In Collection: TLL
    Config: configs/tll/tll-tfa_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
      Labels: [full boxes, video]
  - Name: tll_r18_quickstart
    In Collection: TLL
    Config: configs/tll/tll_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: tll-tfa_r18_mot
    In Collection: TLL
    Config: configs/tll/tll-tfa_r18_mot.py
    Metadata:
      Training Data: MOTChallenge
      Labels: [full boxes, video]
  - Name: tll-tfa_r50_caltech
    In Collection: TLL
    Config: configs/tll/tll-tfa_r50_caltech.py
    Metadata:
      Training Data: Caltech
      Labels: [full boxes, video]
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 7.4}
        Published: paper, on the original labels
  - Name: tll_r18_mot
    In Collection: TLL
    Config: configs/tll/tll_r18_mot.py
    Metadata: {Training Data: MOTChallenge}
  - Name: tll_r50_caltech
    In Collection: TLL
    Config: configs/tll/tll_r50_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech
        Metrics: {Reasonable MR: 8.01}
        Published: paper, on the original labels; 8.45 without the MRF
  - Name: tll_r50_citypersons
    In Collection: TLL
    Config: configs/tll/tll_r50_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 14.4, Heavy MR: 52.0}
        Published: paper; 15.5 and 53.6 without the MRF
