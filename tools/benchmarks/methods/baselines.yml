GIoU loss:
  config: faster-rcnn_r18_giou_quickstart
  baseline: Faster R-CNN
CrowdDet:
  config: crowddet_r18_quickstart
  baseline: Faster R-CNN
SSD:
  config: ssd_r18_quickstart
RetinaNet:
  config: retinanet_r18_quickstart
  baseline: SSD
  variants:
    Soft-NMS: {model.test_cfg.nms.type: soft_nms}
FCOS:
  config: fcos_r18_quickstart
  baseline: SSD
CenterNet:
  config: centernet_r18_quickstart
  baseline: CSP
CornerNet:
  config: cornernet_r18_quickstart
  baseline: CSP
