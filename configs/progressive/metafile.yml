Collections:
  - Name: Progressive
    Metadata:
      Architecture: [Sparse R-CNN, Deformable DETR, DINO]
    Paper: https://arxiv.org/abs/2203.07669
    README: configs/progressive/README.md

Models:
  - Name: progressive-deformable-detr_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: progressive-dino_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-dino_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: progressive-sparse-rcnn_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: sparse-rcnn_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r18_quickstart.py
    Metadata:
      Training Data: Generated crowds
  - Name: progressive-sparse-rcnn_r18_mot
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r18_mot.py
    Metadata:
      Training Data: MOTChallenge
  - Name: progressive-deformable-detr_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r50_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: deformable-detr_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_r50_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-deformable-detr_swin-l_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_swin-l_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: deformable-detr_swin-l_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_swin-l_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-dino_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-dino_r50_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: dino_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/dino_r50_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-sparse-rcnn_r50_500q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: sparse-rcnn_r50_500q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_500q_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-sparse-rcnn_r50_500q_upgrade_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_upgrade_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-sparse-rcnn_r50_750q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_750q_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: sparse-rcnn_r50_750q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_750q_crowdhuman.py
    Metadata:
      Training Data: CrowdHuman
  - Name: progressive-sparse-rcnn_r50_500q_citypersons
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_citypersons.py
    Metadata:
      Training Data: CityPersons
  - Name: sparse-rcnn_r50_500q_citypersons
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_500q_citypersons.py
    Metadata:
      Training Data: CityPersons
  - Name: progressive-deformable-detr_r50_coco
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r50_coco.py
    Metadata:
      Training Data: COCO
  - Name: deformable-detr_r50_coco
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_r50_coco.py
    Metadata:
      Training Data: COCO
  - Name: progressive-sparse-rcnn_r50_300q_coco
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_300q_coco.py
    Metadata:
      Training Data: COCO
  - Name: sparse-rcnn_r50_300q_coco
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_300q_coco.py
    Metadata:
      Training Data: COCO
