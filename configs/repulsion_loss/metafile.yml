Collections:
  - Name: RepLoss
    Metadata:
      Labels: [full boxes]
      Idea: Boxes are pushed off other people and their boxes
    Paper: 'Repulsion Loss: Detecting Pedestrians in a Crowd'
    README: configs/repulsion_loss/README.md
Models:
  - Name: faster-rcnn_r18_reploss_quickstart
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r18_reploss_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r50_fpn_reploss_1x_coco
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_fpn_reploss_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: faster-rcnn_r50_reploss_caltech
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_reploss_caltech.py
    Metadata: {Training Data: Caltech}
    Results:
      - Task: Pedestrian Detection
        Dataset: Caltech new
        Metrics: {Reasonable MR: 5.0}
        Published: paper
  - Name: faster-rcnn_r50_reploss_citypersons
    In Collection: RepLoss
    Config: configs/repulsion_loss/faster-rcnn_r50_reploss_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 13.2}
        Published: paper
  - Name: retinanet_r50_fpn_reploss_1x_coco
    In Collection: RepLoss
    Config: configs/repulsion_loss/retinanet_r50_fpn_reploss_1x_coco.py
    Metadata: {Training Data: COCO}
