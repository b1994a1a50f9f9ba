"""The digests of seeded output in data/. Each was made by the release that added its call."""

import json
from hashlib import sha256

from helpers import DATA


def digest(output):
    return sha256(json.dumps(output, default=str).encode()).hexdigest()[:32]


def released(file):
    """The digests in a file, by name. A file may be added to, but never edited."""
    return json.loads((DATA / file).read_text())
