Collections:
  - Name: Semantic Part R-CNN
    Metadata:
      Labels: [full boxes, key points]
      Idea: Detections rescored from image crops of their body parts
    Paper: Semantic Part RCNN for Real-World Pedestrian Detection
    README: configs/semantic_part/README.md
Models:
  - Name: semantic-part-rcnn_r18_quickstart
    In Collection: Semantic Part R-CNN
    Config: configs/semantic_part/semantic-part-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: semantic-part-rcnn_vgg16_caltech
    In Collection: Semantic Part R-CNN
    Config: configs/semantic_part/semantic-part-rcnn_vgg16_caltech.py
    Metadata: {Training Data: Caltech and COCO}
