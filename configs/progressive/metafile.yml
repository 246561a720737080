Collections:
  - Name: Progressive
    Metadata:
      Architecture: [Sparse R-CNN, Deformable DETR, DINO]
      Labels: [full boxes]
      Idea: Confident queries settle the doubtful ones in Sparse R-CNN, Deformable DETR or DINO;
        no NMS
    Paper: https://arxiv.org/abs/2203.07669
    README: configs/progressive/README.md
Models:
  - Name: progressive-deformable-detr_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Metrics: {All MR: 69.6, AP50: 82.4, JI: 70.8}
        Measured: '[its own, longer schedule](progressive.md#deformable-detr-and-dino)'
  - Name: progressive-dino_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-dino_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Metrics: {All MR: 61.0, AP50: 88.9, JI: 73.6}
        Measured: '[its own, longer schedule](progressive.md#deformable-detr-and-dino)'
  - Name: progressive-sparse-rcnn_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: sparse-rcnn_r18_quickstart
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: progressive-sparse-rcnn_r18_mot
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r18_mot.py
    Metadata: {Training Data: MOTChallenge}
    Results:
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Metrics: {All MR: 53.1, COCO AP50: 73.6, JI: 67.1}
        Measured: '[its own, longer schedule](progressive.md#motchallenge-frames)'
  - Name: progressive-deformable-detr_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r50_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 41.5, AP50: 92.1, JI: 84.0}
        Published: authors
  - Name: deformable-detr_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_r50_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 43.7, AP50: 91.5, JI: 83.1}
        Published: authors
  - Name: progressive-deformable-detr_swin-l_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_swin-l_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 37.7, AP50: 94.1, JI: 87.1}
        Published: authors
  - Name: deformable-detr_swin-l_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_swin-l_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: progressive-dino_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-dino_r50_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: dino_r50_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/dino_r50_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: progressive-sparse-rcnn_r50_500q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 41.4, AP50: 92.0, JI: 83.2}
        Published: authors
  - Name: sparse-rcnn_r50_500q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_500q_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 44.7, AP50: 90.7, JI: 81.4}
        Published: authors
  - Name: progressive-sparse-rcnn_r50_500q_upgrade_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_upgrade_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: progressive-sparse-rcnn_r50_750q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_750q_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {AP50: 92.5, JI: 83.3}
        Published: authors
  - Name: sparse-rcnn_r50_750q_crowdhuman
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_750q_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: progressive-sparse-rcnn_r50_500q_citypersons
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_500q_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: sparse-rcnn_r50_500q_citypersons
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_500q_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: progressive-deformable-detr_r50_coco
    In Collection: Progressive
    Config: configs/progressive/progressive-deformable-detr_r50_coco.py
    Metadata: {Training Data: COCO}
  - Name: deformable-detr_r50_coco
    In Collection: Progressive
    Config: configs/progressive/deformable-detr_r50_coco.py
    Metadata: {Training Data: COCO}
  - Name: progressive-sparse-rcnn_r50_300q_coco
    In Collection: Progressive
    Config: configs/progressive/progressive-sparse-rcnn_r50_300q_coco.py
    Metadata: {Training Data: COCO}
  - Name: sparse-rcnn_r50_300q_coco
    In Collection: Progressive
    Config: configs/progressive/sparse-rcnn_r50_300q_coco.py
    Metadata: {Training Data: COCO}
