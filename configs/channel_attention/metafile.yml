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
  - Name: faster-rcnn_r18_part-attention_quickstart
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_r18_part-attention_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: faster-rcnn_r18_self-attention_quickstart
    In Collection: Channel attention
    Config: configs/channel_attention/faster-rcnn_r18_self-attention_quickstart.py
    Metadata: {Training Data: Generated crowds}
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
