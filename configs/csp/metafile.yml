Collections:
  - Name: CSP
    Paper: 'High-level Semantic Feature Detection: A New Perspective for Pedestrian Detection'
    README: configs/csp/README.md

Models:
  - Name: csp_r18_quickstart
    In Collection: CSP
    Config: configs/csp/csp_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: csp_r18_mot
    In Collection: CSP
    Config: configs/csp/csp_r18_mot.py
    Metadata:
      Training Data: MOTChallenge
  - Name: csp_r50_caltech
    In Collection: CSP
    Config: configs/csp/csp_r50_caltech.py
    Metadata:
      Training Data: Caltech
  - Name: csp_r50_citypersons
    In Collection: CSP
    Config: configs/csp/csp_r50_citypersons.py
    Metadata:
      Training Data: CityPersons
  - Name: csp_r50_crowdhuman
    In Collection: CSP
    Config: configs/csp/csp_r50_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: csp_r50_pedestron_citypersons
    In Collection: CSP
    Config: configs/csp/csp_r50_pedestron_citypersons.py
    Metadata:
      Training Data: CityPersons
