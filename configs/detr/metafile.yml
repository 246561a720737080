Collections:
  - Name: DETR
    Metadata:
      Labels: [full boxes]
      Idea: A set of queries, with COCO's weights; the default of `mmped detect`
    Paper: End-to-End Object Detection with Transformers
    README: configs/detr/README.md

Models:
  - Name: detr_r50_person
    In Collection: DETR
    Config: configs/detr/detr_r50_person.py
    Metadata:
      Training Data: COCO
  - Name: detr_r50_mot
    In Collection: DETR
    Config: configs/detr/detr_r50_mot.py
    Metadata:
      Training Data: MOTChallenge
  - Name: detr_r50_quickstart
    In Collection: DETR
    Config: configs/detr/detr_r50_quickstart.py
    Metadata:
      Training Data: Generated crowds
