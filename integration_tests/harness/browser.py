"""Opens a report in headless Chromium, offline, and notes whatever it should not do."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 740}
# Playwright's own flags already turn off updates, sync and background networking.
OFFLINE_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]


@contextlib.contextmanager
def chromium():
    executable = shutil.which("chromium")
    if not executable:
        raise RuntimeError(
            "The report's tests need `chromium` on PATH. On Debian: apt-get install chromium"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE_FLAGS)


@contextlib.contextmanager
def opened(browser, path, view="overview", viewport=LAPTOP, **options):
    """The page. Leaving fails if it logged or threw an error, raised an alert or made a request."""
    errors, address = [], f"{path.as_uri()}#{view}"

    def note_request(request):
        if request.url.partition("#")[0] != path.as_uri():
            errors.append(f"request: {request.url[:200]}")

    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        page = context.new_page()
        page.on("request", note_request)
        page.on("console", lambda message: errors.append(f"{message.type}: {message.text}"))
        page.on("pageerror", lambda error: errors.append(f"exception: {error}"))
        page.on("dialog", lambda alert: (errors.append("alert"), alert.dismiss()))
        page.goto(address)
        yield page
    assert errors == [], errors


def table_rows(page, selector):
    """The text of each visible row's cells, less the headings and the cells that hold a bar."""
    return page.locator(f"{selector} :is(tbody, tfoot) tr:visible").evaluate_all(
        """rows => rows.map(row => [...row.querySelectorAll("th, td:not(.bar)")].map(
            cell => cell.innerText.replace(/\\s+/g, " ").trim()
        ))"""
    )


def text(page, selector):
    return " ".join(page.locator(f"{selector} >> visible=true").inner_text().split())


def follow(page, within, name):
    """Clicks the first link of that name, and waits until the report has shown its address."""
    page.evaluate("void (window.followed = new Promise(done => (onhashchange = done)))")
    page.locator(within).get_by_role("link", name=name, exact=True).first.click()
    page.evaluate("followed.then(() => {})")
    return page


def facts(page):
    """{name: text} of the open page of a model, an asset or the like."""
    pairs = page.locator("#detail .facts div").evaluate_all(
        "facts => facts.map(fact => [...fact.children].map(part => part.innerText))"
    )
    return {name: " ".join(values) for name, *values in pairs}


def dead_links(page):
    """Opens every address that can be reached, and returns those that show nothing."""
    return page.evaluate(
        """() => {
            const seen = new Set(["#overview"]), dead = [];
            for (const address of seen) {
                history.replaceState(null, "", address);
                showAddress();
                const has = (selector) => all(selector).some((found) => found.checkVisibility());
                const isDead = address.startsWith("#queries?") ? !has("#query-list tbody tr")
                    : address.includes("?at=") ? !has(".pointed")
                    : has("[data-part=missing], #missing-run");
                if (isDead) dead.push(address);
                for (const link of all("a[href^='#']")) seen.add(link.getAttribute("href"));
            }
            return dead;
        }"""
    )
