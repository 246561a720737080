Collections:
  - Name: Adaptive NMS
    Metadata:
      Labels: [full boxes]
      Idea: A higher NMS threshold where the crowd is dense
    Paper: 'Adaptive NMS: Refining Pedestrian Detection in a Crowd'
    README: configs/adaptive_nms/README.md
Models:
  - Name: csp_r18_adaptive-nms_quickstart
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/csp_r18_adaptive-nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_adaptive-nms_quickstart
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/faster-rcnn_r18_adaptive-nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: cascade-rcnn_r50_fpn_adaptive-nms_1x_coco
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/cascade-rcnn_r50_fpn_adaptive-nms_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: faster-rcnn_r50_fpn_adaptive-nms_1x_coco
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/faster-rcnn_r50_fpn_adaptive-nms_1x_coco.py
    Metadata: {Training Data: COCO}
  - Name: faster-rcnn_r50_fpn_adaptive-nms_crowdhuman
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/faster-rcnn_r50_fpn_adaptive-nms_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
    Results:
      - Task: Pedestrian Detection
        Dataset: CrowdHuman
        Metrics: {All MR: 49.73}
        Published: paper
  - Name: faster-rcnn_vgg16_adaptive-nms_citypersons
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/faster-rcnn_vgg16_adaptive-nms_citypersons.py
    Metadata: {Training Data: CityPersons}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 12.9}
        Published: paper
  - Name: fcos_r50-caffe_fpn_adaptive-nms_1x_coco
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/fcos_r50-caffe_fpn_adaptive-nms_1x_coco.py
    Metadata: {Training Data: COCO}
