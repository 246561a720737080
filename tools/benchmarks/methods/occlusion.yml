OR-CNN:
  config: or-cnn_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
Self attention:
  config: faster-rcnn_r18_self-attention_quickstart
  baseline: Faster R-CNN
  data: [generated]
Visible-box attention:
  config: faster-rcnn_r18_box-attention_quickstart
  baseline: Faster R-CNN
  data: [generated]
Part attention:
  config: faster-rcnn_r18_part-attention_quickstart
  baseline: Faster R-CNN
  data: [generated]
MGAN:
  config: faster-rcnn_r18_mgan_quickstart
  baseline: Faster R-CNN
  data: [generated]
Bi-box:
  config: bibox_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
JointDet:
  config: jointdet_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    no relation: {model.test_cfg.rcnn.relation: null}
PedHunter:
  config: pedhunter_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
Double Anchor:
  config: double-anchor_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    greedy NMS: {model.roi_head.suppression: null}
Semantic Part R-CNN:
  config: semantic-part-rcnn_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    no rescoring: {model.test_cfg.rescore: false}
MGAN + RepLoss + R2NMS:
  config: faster-rcnn_r18_mgan-reploss-r2nms_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    greedy NMS: {model.roi_head.suppression: null}
JointDet + MGAN + Semantic Part:
  config: jointdet_r18_mgan-semantic-part_quickstart
  baseline: Faster R-CNN
  data: [generated]
