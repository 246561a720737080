Collections:
  - Name: R2NMS
    Metadata:
      Labels: [full boxes, visible boxes]
      Idea: NMS on the visible boxes
    Paper: 'NMS by Representative Region: Towards Crowded Pedestrian Detection by Proposal Pairing'
    README: configs/r2nms/README.md
Models:
  - Name: paired-rcnn_r18_r2nms_quickstart
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_r18_r2nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r50_fpn_r2nms_1x_coco
    In Collection: R2NMS
    Config: configs/r2nms/faster-rcnn_r50_fpn_r2nms_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: paired-rcnn_r50_fpn_r2nms_crowdhuman
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_r50_fpn_r2nms_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 43.3}
        Published: paper
  - Name: paired-rcnn_vgg16_r2nms_citypersons
    In Collection: R2NMS
    Config: configs/r2nms/paired-rcnn_vgg16_r2nms_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 11.1}
        Published: paper
