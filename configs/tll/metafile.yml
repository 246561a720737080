Collections:
  - Name: TLL
    Paper: 'Small-scale Pedestrian Detection Based on Topological Line Localization and Temporal Feature Aggregation'
    README: configs/tll/README.md

Models:
  - Name: tll-tfa_r18_quickstart
    In Collection: TLL
    Config: configs/tll/tll-tfa_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: tll_r18_quickstart
    In Collection: TLL
    Config: configs/tll/tll_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: tll-tfa_r18_mot
    In Collection: TLL
    Config: configs/tll/tll-tfa_r18_mot.py
    Metadata:
      Training Data: MOTChallenge
  - Name: tll-tfa_r50_caltech
    In Collection: TLL
    Config: configs/tll/tll-tfa_r50_caltech.py
    Metadata:
      Training Data: Caltech
  - Name: tll_r18_mot
    In Collection: TLL
    Config: configs/tll/tll_r18_mot.py
    Metadata:
      Training Data: MOTChallenge
  - Name: tll_r50_caltech
    In Collection: TLL
    Config: configs/tll/tll_r50_caltech.py
    Metadata:
      Training Data: Caltech
  - Name: tll_r50_citypersons
    In Collection: TLL
    Config: configs/tll/tll_r50_citypersons.py
    Metadata:
      Training Data: CityPersons
