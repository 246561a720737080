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
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: CSP with Adaptive NMS
        Baseline: CSP
        Metrics: {Reasonable MR: 74.6, Heavy MR: 74.8, Small MR: 70.0, All MR: 84.3, AP50: 71.8,
          JI: 56.5, Recall: 89.0, Training CPU s: 129, Latency ms: 17.3}
        Intervals:
          Reasonable: [71.1, 77.7]
          Heavy: [70.6, 78.6]
          Small: [65.8, 73.8]
        p: {Reasonable: 0.012, Heavy: 0.002, Small: 0.002}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 74.6, Heavy MR: 74.8, Small MR: 70.0, All MR: 84.3, AP50: 71.8,
              JI: 56.5, Recall: 89.0, Latency ms: 16.8}
            Intervals:
              Reasonable: [71.1, 77.7]
              Heavy: [70.6, 78.6]
              Small: [65.8, 73.8]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
  - Name: faster-rcnn_r18_adaptive-nms_quickstart
    In Collection: Adaptive NMS
    Config: configs/adaptive_nms/faster-rcnn_r18_adaptive-nms_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Adaptive NMS
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 62.7, Heavy MR: 73.0, Small MR: 59.2, All MR: 73.8, AP50: 78.5,
          JI: 64.0, Recall: 88.8, Training CPU s: 174, Latency ms: 25.1}
        Intervals:
          Reasonable: [58.7, 66.2]
          Heavy: [68.4, 77.2]
          Small: [54.6, 63.2]
        p: {Reasonable: 0.873, Heavy: 0.352, Small: 0.997}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 62.5, Heavy MR: 73.3, Small MR: 59.3, All MR: 73.7, AP50: 78.4,
              JI: 63.9, Recall: 88.7, Latency ms: 24.7}
            Intervals:
              Reasonable: [58.6, 66.0]
              Heavy: [68.7, 77.4]
              Small: [54.8, 63.3]
            p: {Reasonable: 0.468, Heavy: 0.14, Small: 0.218}
          - Row: soft
            Metrics: {Reasonable MR: 62.7, Heavy MR: 73.0, Small MR: 59.2, All MR: 73.8, AP50: 81.7,
              JI: 64.0, Recall: 96.3, Latency ms: 29.1}
            Intervals:
              Reasonable: [58.7, 66.2]
              Heavy: [68.4, 77.2]
              Small: [54.6, 63.2]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
      - Task: Pedestrian Detection
        Dataset: MOT frames
        Row: Adaptive NMS
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 7.0, Heavy MR: 33.6, Small MR: 10.6, All MR: 31.2, AP50: 83.6,
          JI: 78.1, Recall: 91.1, Training CPU s: 193, Latency ms: 83.5}
        Intervals:
          Reasonable: [5.6, 9.1]
          Heavy: [27.5, 38.9]
          Small: [7.0, 14.7]
        p: {Reasonable: 0.002, Heavy: 0.038, Small: 0.344}
        Variants:
          - Row: greedy NMS
            Metrics: {Reasonable MR: 7.0, Heavy MR: 33.6, Small MR: 10.6, All MR: 31.2, AP50: 83.6,
              JI: 78.1, Recall: 91.1, Latency ms: 83.5}
            Intervals:
              Reasonable: [5.6, 9.1]
              Heavy: [27.5, 38.9]
              Small: [7.0, 14.7]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 1.0}
          - Row: soft
            Metrics: {Reasonable MR: 7.0, Heavy MR: 33.6, Small MR: 10.5, All MR: 31.2, AP50: 85.6,
              JI: 78.1, Recall: 97.9, Latency ms: 87.0}
            Intervals:
              Reasonable: [5.6, 9.1]
              Heavy: [27.5, 38.9]
              Small: [6.9, 14.5]
            p: {Reasonable: 1.0, Heavy: 1.0, Small: 0.821}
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
