"""What the browser tests look for on any page."""

import re
from xml.etree import ElementTree

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools.jupyter import live_labs, run_all, write

OUTPUTS = ".jp-Cell-outputArea"
ERRORS = ".edumetrics-error:visible, [data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"


def show_labs(server, page, *sources):
    """Run a new notebook in which each cell shows one lab."""
    server.open(page, write(server.folder, *(f"from edumetrics import labs\n{source}" for source in sources)))
    run_all(page)
    return live_labs(page, len(sources))


def serious_findings(page, within):
    # WCAG 2.2's rule on target size is off by default. Preloading would make requests of axe's own.
    rules = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, context=within, options=rules).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:200], node["failureSummary"]) for each in serious for node in each["nodes"]]


def use_theme(page, name):
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', { theme })", f"JupyterLab {name}")
    page.locator(f"body[data-jp-theme-name='JupyterLab {name}']").wait_for(state="attached")
    page.wait_for_function("!document.getAnimations().some(each => each instanceof CSSTransition)")


def place_of(card, lab, name, values):
    """Where in `card` the grip of the drawing `name` belongs, by the Python lab's own figure at these values."""
    scene = lab.scene
    with scene.restoring_figure():
        scene.move_to(lab.values | values)
        (part,) = {scene.drawings[name].moving[grip.part] for grip in scene.drag_handles if grip.drawing == name}
        x, y = part.get_transform().transform(part.get_xydata()[0])
    script = "(svg, [x, y]) => (({ x, y }) => [x, y])(new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()))"
    return card.get_by_role("img").nth(scene.panel_index(name)).evaluate(script, [x, -y])


def assert_shows(card, lab, values=None, exactly=True):
    """The browser's picture and sentence are Python's. JavaScript rounds its shapes differently: not `exactly`."""
    with lab.scene.restoring_figure():
        frame = lab.scene.render(lab.values | (values or {}))
    expect(card.locator(".edumetrics-summary")).to_have_text(frame.summary)
    layers = [layer for panel in frame.panels for layer in (panel.still, panel.moving)]
    same = "(all, svg) => all.map((g, at) => Object.assign(g.cloneNode(), { innerHTML: svg[at] }).isEqualNode(g))"
    if exactly:
        assert card.locator("svg[role=img] > g").evaluate_all(same, layers) == [True] * len(layers)
    else:
        shown = card.locator("svg[role=img] > g").evaluate_all("all => all.map(g => g.innerHTML)")
        for theirs, ours in zip(shown, layers, strict=True):
            assert_same_shapes(theirs, ours)
    described = card.locator("svg[role=img]").evaluate_all("all => all.map(svg => svg.ariaLabel)")
    assert described == [panel.description for panel in frame.panels]


def shapes(svg):
    """Each element's words and style, with its points."""
    for element in ElementTree.fromstring(f"<all>{svg}</all>").iter():
        if element.tag in ("all", "svg"):
            continue
        style = dict(element.attrib)
        if turn := re.fullmatch(r"rotate\((\S+) (.*)\)", style.get("transform", "")):
            style["angle"], style["transform"] = turn.groups()
        outline = "".join(style.pop(name, "") + " " for name in ("transform", "d", "x", "y")).replace("h0", "")
        points = np.array(re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", outline), dtype=float).reshape(-1, 2)
        apart = np.abs(np.diff(points, axis=0, prepend=np.inf)).max(axis=1) > 0.005  # matplotlib repeats some
        yield (element.tag, element.text, style, outline.count("M"), outline.count("z")), points[apart]


def assert_same_shapes(theirs, ours):
    for (kind, points), (wanted, places) in zip(shapes(theirs), shapes(ours), strict=True) if theirs != ours else []:
        assert kind == wanted
        # Text is centred on its own letters, so a comma shifts it a little.
        np.testing.assert_allclose(points, places, rtol=0, atol=0.5 if kind[0] == "text" else 0.011)


def swipe(page, start, end, steps=8):
    touch = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (here + (there - here) * step / steps for here, there in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(120)  # so that the page is not flung
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pull(page, start, end, by="mouse"):
    if by == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=6)
        return page.mouse.up()
    return swipe(page, start, end)
