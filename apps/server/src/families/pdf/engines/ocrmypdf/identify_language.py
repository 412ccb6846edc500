"""Prints the language of each line of its input, as a two-letter code and a probability.

It is a program of its own, because OCRmyPDF's Python cannot import from the engines' environment.
"""

import json
import sys

from py3langid.langid import MODEL_FILE, LanguageIdentifier

identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE, norm_probs=True)
for line in sys.stdin:
    code, probability = identifier.classify(json.loads(line))
    print(json.dumps([code, float(probability)]), flush=True)
