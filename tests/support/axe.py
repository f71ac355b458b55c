"""The serious faults of accessibility that axe finds in a page, in both themes."""

from tooling.paths import NODE_MODULES

AXE = (NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8")
_AUDIT = """async (theme) => {
    document.documentElement.dataset.theme = theme;
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finish()));
    // Only colours differ in the dark.
    const rules = theme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await axe.run({ ...rules, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${theme}, ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def audit(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(_AUDIT, "dark") + page.evaluate(_AUDIT, "light")
