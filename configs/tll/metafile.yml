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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: TLL
        Baseline: CSP
        Metrics: {Reasonable MR: 87.0, Heavy MR: 91.7, Small MR: 73.5, All MR: 89.9, AP50: 37.0,
          JI: 33.5, Recall: 45.9, Training CPU s: 123, Latency ms: 16.8}
        Intervals:
          Reasonable: [84.8, 88.7]
          Heavy: [89.7, 93.4]
          Small: [69.7, 76.8]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.002}
        Variants:
          - Row: no MRF
            Metrics: {Reasonable MR: 84.6, Heavy MR: 91.2, Small MR: 72.8, All MR: 88.5, AP50: 40.3,
              JI: 36.3, Recall: 48.9, Latency ms: 16.0}
            Intervals:
              Reasonable: [81.9, 86.6]
              Heavy: [88.9, 92.8]
              Small: [68.8, 76.9]
            p: {Reasonable: 0.034, Heavy: 0.34, Small: 0.597}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: TLL
        Baseline: CSP
        Metrics: {Reasonable MR: 15.9, Heavy MR: 43.4, Small MR: 12.6, All MR: 41.1, AP50: 71.8,
          JI: 72.7, Recall: 73.0, Training CPU s: 95, Latency ms: 73.8}
        Intervals:
          Reasonable: [11.3, 20.6]
          Heavy: [35.9, 50.2]
          Small: [8.2, 18.9]
        p: {Reasonable: 0.002, Heavy: 0.002, Small: 0.094}
        Variants:
          - Row: no MRF
            Metrics: {Reasonable MR: 15.8, Heavy MR: 42.5, Small MR: 11.6, All MR: 40.8, AP50: 72.3,
              JI: 73.0, Recall: 73.5, Latency ms: 73.3}
            Intervals:
              Reasonable: [10.8, 20.3]
              Heavy: [35.0, 49.2]
              Small: [7.4, 17.7]
            p: {Reasonable: 0.611, Heavy: 0.158, Small: 0.212}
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
