from axe_playwright_python.sync_playwright import Axe

_AXE = Axe()
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def assert_accessible(page):
    """No axe violation, and nothing to scroll to sideways."""
    results = _AXE.run(page, options={"runOnly": _RULES, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
