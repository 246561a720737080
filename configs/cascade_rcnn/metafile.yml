Collections:
  - Name: Cascade R-CNN
    Metadata:
      Labels: [full boxes]
      Idea: Three ever stricter RoI stages, with Pedestron's recipe and chain of datasets
    Paper: 'Generalizable Pedestrian Detection: The Elephant in the Room'
    README: configs/cascade_rcnn/README.md
Models:
  - Name: cascade-rcnn_r18_quickstart
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_r18_quickstart.py
    Metadata: {Training Data: Generated crowds}
  - Name: cascade-rcnn_hrnet-w32_citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_citypersons.py
    Metadata: {Training Data: CityPersons}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman.py
    Metadata: {Training Data: CrowdHuman}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman-eurocity
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman-eurocity.py
    Metadata: {Training Data: 'CrowdHuman, EuroCity'}
  - Name: cascade-rcnn_hrnet-w32_crowdhuman-eurocity-citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_hrnet-w32_crowdhuman-eurocity-citypersons.py
    Metadata: {Training Data: 'CrowdHuman, EuroCity, CityPersons'}
    Results:
      - Task: Pedestrian Detection
        Dataset: CityPersons
        Metrics: {Reasonable MR: 7.5, Heavy MR: 28.0}
        Published: Pedestron; its extra pre-training data is unchecked
  - Name: cascade-rcnn_r50_fpn_citypersons
    In Collection: Cascade R-CNN
    Config: configs/cascade_rcnn/cascade-rcnn_r50_fpn_citypersons.py
    Metadata: {Training Data: CityPersons}
