Collections:
  - Name: Baselines
    Metadata:
      Labels: [full boxes]
      Idea: Faster R-CNN, SSD, RetinaNet, FCOS, CenterNet, CornerNet and CrowdDet, set up for
        crowds; GIoU and Soft-NMS
    README: configs/baselines/README.md
Models:
  - Name: centernet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/centernet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: cornernet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/cornernet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: crowddet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/crowddet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_giou_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_giou_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_soft-nms_quickstart
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r18_soft-nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: fcos_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/fcos_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: retinanet_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/retinanet_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: ssd_r18_quickstart
    In Collection: Baselines
    Config: configs/baselines/ssd_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: centernet_r18_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/centernet_r18_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: cornernet_hourglass104_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/cornernet_hourglass104_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: crowddet_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/crowddet_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_citypersons
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: faster-rcnn_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_giou_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_giou_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_r50_fpn_soft-nms_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_r50_fpn_soft-nms_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: faster-rcnn_vgg16_citypersons
    In Collection: Baselines
    Config: configs/baselines/faster-rcnn_vgg16_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: fcos_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/fcos_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: retinanet_r50_fpn_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/retinanet_r50_fpn_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: ssd_vgg16_crowdhuman
    In Collection: Baselines
    Config: configs/baselines/ssd_vgg16_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
