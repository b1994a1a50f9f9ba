"""Reads HTML as a browser would show it."""

from html.parser import HTMLParser

MARKUP = """</title><b id="x">Zoë's</b> &amp; \\ | 橋"""


class Page(HTMLParser):
    """The elements of some HTML, and the words that a reader sees."""

    def __init__(self, markup):
        super().__init__()
        self.elements, self.pieces = [], []
        self.feed(markup)
        self.words = " ".join(" ".join(self.pieces).replace("\ufe0e", "").split())

    def handle_starttag(self, tag, attrs):
        self.elements.append(tag)

    def handle_data(self, data):
        self.pieces.append(data)
