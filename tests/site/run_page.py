"""An example with a Run button as its tests see it: what a reader can press, type and read."""

from playwright.sync_api import expect

# Starting Python takes seconds, and far longer on a busy machine.
PATIENCE = 180_000
# The output that the page came with: a block of its own, or the answers in a docstring.
PRINTED = """(example) => {
    const texts = (parts) => [...example.querySelectorAll(parts)].map((part) => part.textContent);
    const block = texts(".run-controls ~ .highlight code").join("");
    return block.replace(/\\n$/, "") + texts(".language-pycon .go").join("\\n");
}"""


def visit(page, url):
    page.goto(url)
    expect(page.locator(".run-controls :disabled")).to_have_count(0, timeout=PATIENCE)
    return page


class Example:
    def __init__(self, root):
        self.root = root
        self.editor = root.get_by_role("textbox", name="Python code")
        self.status = root.locator("[role=status]")
        self.output = root.locator(".run-output")

    @classmethod
    def first_on(cls, page):
        return cls(page.locator(".runnable:visible").first)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def wait_for(self, status):
        expect(self.status).to_contain_text(status, timeout=PATIENCE)

    def start(self, code):
        self.editor.fill(code)
        self.press("Run")

    def result(self):
        """The status and the output, once the run has ended."""
        expect(self.button("Run")).to_be_visible(timeout=PATIENCE)
        return self.status.text_content(), self.output.text_content()

    def run(self, code=None):
        if code is not None:
            self.editor.fill(code)
        self.press("Run")
        return self.result()

    @property
    def printed(self):
        return self.root.evaluate(PRINTED)
