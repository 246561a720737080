Faster R-CNN:
  config: faster-rcnn_r18_quickstart
  variants:
    Soft-NMS: {model.test_cfg.rcnn.nms.type: soft_nms}
RepLoss:
  config: faster-rcnn_r18_reploss_quickstart
  baseline: Faster R-CNN
Adaptive NMS:
  config: faster-rcnn_r18_adaptive-nms_quickstart
  baseline: Faster R-CNN
  variants:
    greedy NMS: {model.roi_head.suppression: null}
    soft: {model.roi_head.suppression.soft: linear}
R2NMS:
  config: paired-rcnn_r18_r2nms_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    greedy NMS: {model.roi_head.suppression: null}
CSP:
  config: csp_r18_quickstart
CSP with Adaptive NMS:
  config: csp_r18_adaptive-nms_quickstart
  baseline: CSP
  data: [generated]
  variants:
    greedy NMS: {model.bbox_head.suppression: null}
TLL:
  config: tll_r18_quickstart
  baseline: CSP
  variants:
    no MRF: {model.test_cfg.mrf: null}
