Cascade R-CNN:
  config: cascade-rcnn_r18_quickstart
  baseline: Faster R-CNN
SAF R-CNN:
  config: saf-rcnn_r18_quickstart
  baseline: Faster R-CNN
MS-CNN:
  config: ms-cnn_r18_quickstart
  baseline: Faster R-CNN
W3Net-style:
  config: w3net-style_r18_quickstart
  baseline: Faster R-CNN
  data: [generated]
  variants:
    no ground proposals: {model.rpn_head.ground.proposals: 0}
    ground proposals only: {model.test_cfg.rpn.max_per_img: 0}
ALFNet:
  config: alfnet_r18_quickstart
  baseline: SSD
AR-Ped:
  config: ar-ped_r18_quickstart
  baseline: SSD
  variants:
    no crop classifier: {model.test_cfg.rescore: false}
