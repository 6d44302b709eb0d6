"""Markdown and HTML: whatever a user's text holds, the page has the elements that it has with plain text."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def markdown_page(text):
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(text))


def test_users_text_adds_no_markup_to_html(render, job, awkward):
    assert Page(render(job, "html", awkward)).elements == Page(render(job, "html")).elements


def test_users_text_adds_no_markup_to_markdown(render, job, awkward):
    assert markdown_page(render(job, "markdown", awkward)).elements == markdown_page(render(job, "markdown")).elements


def test_both_show_the_text_itself(render):
    text = "<b>`a` & *b*</b>"
    for page in Page(render("verify", "html", text)), markdown_page(render("verify", "markdown", text)):
        assert f"orders.{text}: said {text}" in page.text
        assert "and 1,000 more rows" in page.text
        assert page.text.index("FAILED") < page.text.index("WARNED") < page.text.index("SKIPPED")


def test_the_html_page_fetches_nothing(render):
    html = render("verify", "html")
    names = {name for tag, attributes in Page(html).elements for name in (tag, *dict(attributes))}
    assert "style" in names and not names & {"script", "link", "src", "href"}
    assert "url(" not in html and "@import" not in html
