from axe_playwright_python.sync_playwright import Axe

_AXE = Axe()
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The text of whatever the first selector's element lies on, among the second's.
OVERLAPS = """([upper, lower]) => {
  const a = document.querySelector(upper).getBoundingClientRect();
  return [...document.querySelectorAll(lower)].filter((other) => {
    const b = other.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).map((other) => other.textContent);
}"""
# The table and the question, but for the last verdict, which a reload does not repeat.
DRAWN = """() => [...document.querySelectorAll(":is(.felt, .ask) *:not(.calls, .calls *)")].map(
  (each) => [
    each.tagName,
    ...[...each.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
    each.childElementCount ? "" : each.textContent,
    each.value,
  ].join(" "),
)"""


def assert_accessible(page):
    """No axe violation, and nothing to scroll to sideways."""
    results = _AXE.run(page, options={"runOnly": _RULES, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
