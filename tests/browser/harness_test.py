"""The harness gives a page real input, and notices what a page must not do."""

import select
import socket

from harness import PageTest


class HarnessTest(PageTest):
    def show(self, body):
        return self.open(self.write("page.html", "<!doctype html>" + body))

    def test_input_is_real(self):
        page = self.show("""<input><button onclick="this.append(event.isTrusted)">is </button>
            <a style="position: fixed; top: 50px">under</a>
            <p style="position: fixed; inset: 30px 0 0; background: white">""")
        page.click("input")
        page.type("a<b.")
        page.press("Backspace", "Tab", "Enter")
        self.assertEqual(page.evaluate("document.querySelector('input').value"), "a<b")
        self.assertEqual(page.text("button"), "is true")
        with self.assertRaisesRegex(AssertionError, "covered"):
            page.click("a")
        page.screenshot(self.folder / "page.png")
        self.assertEqual((self.folder / "page.png").read_bytes()[:4], b"\x89PNG")

    def test_script_errors_and_dialogs_fail(self):
        page = self.show("<a onclick='missing()'>one</a> <b onclick='alert(1)'>two</b>")
        with self.assertRaisesRegex(AssertionError, "missing is not defined"):
            page.click("a")
        with self.assertRaisesRegex(AssertionError, "dialog: 1"):
            page.click("b")

    def test_requests_fail_and_are_not_sent(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            with self.assertRaisesRegex(AssertionError, "request: http"):
                self.show(f"<img src='http://127.0.0.1:{server.getsockname()[1]}/'>")
            self.assertEqual(select.select([server], [], [], 0)[0], [])

    def test_other_files_fail(self):
        self.write("other.js", "")
        with self.assertRaisesRegex(AssertionError, "request: file.*other.js"):
            self.show("<script src='other.js'></script>")
