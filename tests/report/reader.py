"""Reads a report in Chromium, as a person would."""

from axe_playwright_python.sync_playwright import Axe

WIDE = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
_LINES = """(plot) => Object.fromEntries(plot.renderers.map(
    ({name, data_source: {data}}) => [name, [...data.x].map((x, i) => [x, data.y[i]])]))"""


def _until(condition):
    """Playwright's own wait_for_function needs `eval`, which the page forbids."""
    return f"""for (let tries = 0; !({condition}); tries++) {{
        if (tries > 6000) throw new Error("it never happened");
        await new Promise((resolve) => setTimeout(resolve, 10));
    }}"""


class Reader:
    def __init__(self, browser, folder, view, viewport=WIDE, **options):
        self.address = (folder / "index.html").as_uri()
        self.troubles = []
        context = browser.new_context(
            viewport=viewport, offline=True, permissions=["clipboard-read", "clipboard-write"], **options
        )
        self.page = page = context.new_page()
        page.on("console", lambda said: said.type in ("error", "warning") and self.troubles.append(said.text))
        page.on("pageerror", self.troubles.append)
        page.on("dialog", lambda dialog: (self.troubles.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda asked: asked.url.startswith(self.address) or self.troubles.append(asked.url)
        )
        page.goto(self.address + view)
        if options.get("java_script_enabled", True):
            self.settle()

    @property
    def view(self):
        return self.page.locator(".view:visible")

    def settle(self):
        """Wait for the view that the URL names."""
        self.page.evaluate(f"async () => {{ {_until('document.body.dataset.shown === location.hash')} }}")

    def go(self, view):
        self.page.goto(self.address + view)
        self.settle()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        self.settle()

    def choose(self, **filters):
        for name, value in filters.items():
            field = self.view.locator(f"[name={name}]")
            (field.fill if name == "q" else field.select_option)(value)
            self.settle()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.view.locator(f"{selector}:visible").all_inner_texts()]

    def copy(self, button):
        self.view.get_by_role("button", name=button).click()
        self.page.get_by_text("Copied").wait_for(state="attached")
        return self.page.evaluate("navigator.clipboard.readText()")

    def charts(self):
        """Once all are drawn: for each, the points of its lines as Bokeh has them, by name."""
        return [self.plot(holder, _LINES) for holder in self.view.locator(".plot").all()]

    def plot(self, holder, function):
        return holder.evaluate(
            f"async (holder) => {{ {_until('holder.plot')} return ({function})(holder.plot) }}"
        )

    def barriers(self):
        """What axe-core finds, at any level of impact, and a page that scrolls sideways."""
        self.charts()
        found = Axe().run(self.page).response["violations"]
        wide = self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return [(each["id"], each["nodes"][0]["html"][:200]) for each in found] + ["too wide"] * wide
