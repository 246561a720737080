"""Holds the default detector to its publisher's implementation, which needs ``transformers``.

    python tools/benchmarks/detr_agreement.py PICTURE...

Pictures are resized beforehand: the two round a side differently, by one pixel, and that is enough
to change what a doubtful query finds.
"""

import argparse

import numpy as np
import torch
import transformers
from PIL import Image

from mmped.apis import Detector

MODEL = 'facebook/detr-resnet-50'
PERSON = 1
MIN_SCORE = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('pictures', nargs='+')
    pictures = parser.parse_args().pictures
    processor = transformers.AutoImageProcessor.from_pretrained(MODEL)
    model = transformers.DetrForObjectDetection.from_pretrained(MODEL).eval()
    detector = Detector(min_score=MIN_SCORE)

    print('| Picture | Their people | Ours | Largest difference in a box | In a score |')
    print('|---' * 5 + '|')
    for path in pictures:
        image = Image.open(path).convert('RGB')
        image = image.resize(processor(image, return_tensors='pt').pixel_values.shape[:1:-1])
        (ours,) = detector(image)
        with torch.no_grad():
            outputs = model(**processor(image, return_tensors='pt'))
        (theirs,) = processor.post_process_object_detection(outputs, MIN_SCORE, [image.size[::-1]])
        people = theirs['labels'] == PERSON
        # MMDetection clips boxes to the picture.
        boxes = theirs['boxes'][people].numpy().clip(0, image.size * 2)
        distances = np.abs(boxes[:, None] - ours.boxes).max(2)
        scores = np.abs(theirs['scores'][people].numpy() - ours.scores[distances.argmin(1)])
        cells = (
            path,
            len(boxes),
            len(ours),
            f'{distances.min(1).max():.2g} px',
            f'{scores.max():.2g}',
        )
        print('|', ' | '.join(map(str, cells)), '|')


if __name__ == '__main__':
    main()
