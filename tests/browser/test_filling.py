"""However a picture is updated, the result is the same as if it had been made from its markup."""

import pytest

from edumetrics._assets import script

PICTURES = [
    "",
    '<g fill="red"><path d="M0 0h1"/></g><text x="1">one</text>',
    '<g><path d="M0 0h2" stroke="blue"/></g><text x="2" y="3">two</text>',
    '<g><path d="M0 0h2"/><path d="M1 1h2"/></g><text x="2">a &lt; b</text>',
    '<g><text>in place of a path</text></g><text x="2"></text>',
    '<g><!-- a > b --> <use/></g><text x="2">a="b"</text>',
    '<g><!-- a > c --> <use xlink:href="#a"/></g><text x="2">a="c"</text>',
    '<g><!-- same --> <use/></g><text x="2">a="b"</text>',
    '<g><!-- same --> <use xlink:href="#b"/></g><text x="2">a="b"</text>',
    '<g><!-- same --> <use xlink:href="#c"/></g><svg viewBox="0 0 1 1"><path/></svg>',
    '<g><!-- same --> <use/></g><svg viewBox="0 0 2 2"><path/></svg>',
]
MESSAGES = ["", "<div><b>Not yet.</b> One.</div>", "<div><b>Done.</b> Two.</div>", "<div>a<br>b</div>", "a<br>c", "a"]
WRONG_PAIRS = """([tag, all]) => all.flatMap(first => all.map(second => [first, second])).filter(pair => {
  const [updated, made] = pair.map(() => document.querySelector(tag).cloneNode());
  pair.forEach(filler(updated));
  made.innerHTML = pair[1];
  return !updated.isEqualNode(made);
})"""


@pytest.fixture
def blank(browser):
    with browser.new_page() as page:
        page.set_content("<svg></svg><div></div>")
        page.add_script_tag(content=script("_frames/filling.js").replace("export ", ""))
        yield page


@pytest.mark.parametrize(("tag", "markups"), [("svg", PICTURES), ("div", MESSAGES)], ids=["pictures", "messages"])
def test_any_markup_can_follow_any_other(blank, tag, markups):
    assert blank.evaluate(WRONG_PAIRS, [tag, markups]) == []


def test_elements_are_kept_unless_their_number_changes(blank):
    kept = """([first, second]) => {
      const fill = filler(document.querySelector("svg"));
      fill(first);
      const elements = [...document.querySelectorAll("svg *")];
      fill(second);
      return elements.filter(each => each.isConnected).map(each => each.tagName);
    }"""
    assert blank.evaluate(kept, PICTURES[1:3]) == ["g", "path", "text"]
    assert blank.evaluate(kept, PICTURES[2:4]) == ["g", "text"]
