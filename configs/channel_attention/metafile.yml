Collections:
  - Name: Channel attention
    Metadata:
      Labels: [full boxes, 'visible boxes or key points, by the guide']
      Idea: A weight for each channel of an RoI's features
    Paper: Occluded Pedestrian Detection Through Guided Attention in CNNs
    README: configs/channel_attention/README.md
Models:
  - Name: faster-rcnn_r18_box-attention_quickstart
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_r18_box-attention_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Visible-box attention
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 61.1, Heavy MR: 73.8, Small MR: 59.1, All MR: 72.5, AP50: 79.1,
          JI: 65.5, Recall: 88.7, Training CPU s: 105, Latency ms: 25.1}
        Intervals:
          Reasonable: [57.4, 64.9]
          Heavy: [69.1, 77.5]
          Small: [54.4, 63.3]
        p: {Reasonable: 0.697, Heavy: 0.194, Small: 0.993}
  - Name: faster-rcnn_r18_part-attention_quickstart
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_r18_part-attention_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Part attention
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 61.2, Heavy MR: 72.9, Small MR: 60.2, All MR: 72.3, AP50: 79.7,
          JI: 65.2, Recall: 89.3, Training CPU s: 136, Latency ms: 34.9}
        Intervals:
          Reasonable: [57.3, 64.9]
          Heavy: [68.6, 76.9]
          Small: [55.4, 64.3]
        p: {Reasonable: 0.663, Heavy: 0.366, Small: 0.671}
  - Name: faster-rcnn_r18_self-attention_quickstart
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_r18_self-attention_quickstart.py
    Metadata: {Training Data: Generated crowds}
    Results:
      - Task: Pedestrian Detection
        Dataset: Generated crowds
        Row: Self attention
        Baseline: Faster R-CNN
        Metrics: {Reasonable MR: 60.7, Heavy MR: 74.7, Small MR: 59.5, All MR: 73.6, AP50: 78.0,
          JI: 64.3, Recall: 88.3, Training CPU s: 108, Latency ms: 23.4}
        Intervals:
          Reasonable: [56.7, 64.6]
          Heavy: [70.1, 78.7]
          Small: [55.4, 63.7]
        p: {Reasonable: 0.585, Heavy: 0.074, Small: 0.891}
  - Name: faster-rcnn_vgg16_box-attention_citypersons
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_vgg16_box-attention_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: faster-rcnn_vgg16_part-attention_citypersons
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_vgg16_part-attention_citypersons.py
    Metadata: {Training Data: CityPersons and COCO}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 16.0, Heavy MR: 56.7}
        Published: recalled, unchecked
  - Name: faster-rcnn_vgg16_self-attention_citypersons
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_vgg16_self-attention_citypersons.py
    Metadata: {Training Data: CityPersons}
