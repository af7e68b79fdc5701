"""Sphinx's settings."""

project = html_title = "edumetrics"
extensions = ["myst_parser", "tools.site.formulas"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": [],
    "navbar_persistent": [],
    "secondary_sidebar_items": [],  # a lab needs the width
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_css_files = ["lab.css", "course.css"]
html_js_files = [("course.js", {"type": "module"})]
html_math_renderer = "svg"
html_copy_source = html_use_index = False
