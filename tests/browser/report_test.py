"""The page of `suif run --report`, as a user works it."""

from harness import PageTest

PROGRAM = """static int unused = 3;
double v[100];
static int square(int x) { return x * x; }
int five(void) { return 2 + 3; }
void fill(void)
{
    for (int i = 0; i < 100; i++)
        v[i] = square(i);
}
"""
CHOSEN_PASS = '.turn[aria-selected="true"] .name'
CHOSEN_LINE = '#source [aria-selected="true"]'


class ReportTest(PageTest):
    def report(self, *arguments, program=PROGRAM, name="a.c", status=0):
        self.suif("run", self.write(name, program), *arguments, "--report", "r.html", status=status)
        return self.open("r.html")

    def test_clicks_lead_from_a_pass_to_its_changes_and_their_places(self):
        page = self.report("-p", "fold,inline,gc-symbols,parallelize", "-o", "b.c",
                           "--set", "parallelize.min-work=0")
        self.assertEqual(page.texts(".turn .name"),
                         ["read-c", "fold", "inline", "gc-symbols", "parallelize", "print-c"])
        self.assertEqual(len(page.texts(".turn .time", "s")), 6)
        self.assertEqual(page.text(CHOSEN_PASS), "fold")
        self.assertEqual(page.texts(".diff del b") + page.texts(".diff ins b"), ["2 + 3", "5"])
        page.click("#as-text")
        self.assertIn("return(5)", page.text(".diff ins"))
        page.click("#as-source")

        page.click(".turn", "gc-symbols")
        self.assertEqual(page.texts('[data-verb="removed"] .name'), ["square", "unused"])
        page.click("#remarks .place", "a.c:3")
        self.assertIn("static int square", page.text(CHOSEN_LINE))

        page.click(".turn", "parallelize")
        self.assertIn("#pragma omp parallel for", page.text(".diff ins"))
        page.click("#remarks .place")
        self.assertIn("for (int i", page.text(CHOSEN_LINE))
        self.assertEqual(page.texts("#source .badge"), page.texts("#remarks .badge"))
        page.click(".change summary .badge")
        self.assertEqual(page.texts(".diff ins"), [])

    def test_an_object_can_be_read_in_a_low_window(self):
        self.page.resize(1280, 720)
        page = self.report("-p", "fold")
        self.assertEqual(page.evaluate("(e => e.scrollHeight - e.clientHeight)"
                                       "(document.getElementById('details'))"), 0)
        page.click("#referrers .row")
        self.assertIn("procedure_symbol", page.text("#details h3"))
        self.assertEqual(page.evaluate("document.getElementById('details').parentNode.scrollTop"), 0)

    def test_keys(self):
        page = self.report("-p", "fold,inline,to-ssa", "--auto")
        page.press("ArrowDown")
        self.assertEqual(page.text(CHOSEN_PASS), "inline")
        page.press("f")
        self.assertEqual(page.text('.choice [aria-pressed="true"]'), "IR")
        page.press("f", "i", "]")
        self.assertEqual(page.text('.turn[aria-selected="true"] .badge'), "auto")
        page.press("p", "End")
        self.assertEqual(page.text(CHOSEN_PASS), "to-ssa")
        self.assertIn("Shown as IR", page.text("#changes .hint"))
        self.assertTrue(page.texts(".diff ins", "phi"))

    def test_long_lists_come_in_batches_and_are_filtered(self):
        page = self.report("-p", "fold", program="".join(
            f"int f{i}(void) {{ return {i} + 1; }}\n" for i in range(230)))
        self.assertEqual(len(page.texts(".change")), 200)
        page.click(".more")
        page.click(".change .name", "f229")
        page.wait_for("document.querySelector('.change:last-child ins')?.textContent.includes('230')")
        page.click("#report-filter")
        page.type("f117")
        self.assertEqual(page.texts(".change .name"), ["f117"])
        self.assertEqual(page.texts(".diff ins b"), ["118"])

    def test_it_opens_at_a_failure(self):
        page = self.report("-p", "fold", "-o", "b.f90", status=1)
        self.assertIn("print-fortran", page.text("#report-failure"))
        self.assertEqual(page.text(CHOSEN_PASS), "print-fortran")
        self.assertIn("cannot print", page.text('#changes [data-verdict="error"]'))

        page = self.report("-p", "fold", program="int f(void)\n{ return x; }\n", status=1)
        self.assertEqual(page.texts(".turn .gist"), ["failed", "not run"])
        self.assertIn("a.c:2", page.text('#changes [data-verdict="error"]'))

    def test_users_text_stays_text(self):
        markup = "</script><img src=x onerror=alert(1)><!--"
        page = self.report("-p", "fold,gc-symbols", name="<img src=x>.c", program=(
            f'static int unused;\nconst char *f(void) {{ return "{markup}" + (2 - 1); }}\n'))
        self.assertIn(markup, page.text(".diff ins"))
        page.press("]")
        page.click("#remarks .place", "<img src=x>.c:1")
        self.assertIn("unused", page.text(CHOSEN_LINE))
        self.assertEqual(page.evaluate("document.images.length"), 0)

    def test_a_huge_diff_is_cut_and_a_short_one_is_not(self):
        page = self.report("-p", "fold," * 23 + "fold", program=(
            "void say(const char *, int);\nint five(void) { return 2 + 3; }\nvoid big(void) {\n" +
            f'say("{"x" * 20000}", 1 + 1);\n' * 42 + "}\n"))
        five, big = page.texts(".change")
        self.assertNotIn("is cut", five)
        self.assertIn("return 5", five)
        self.assertIn("is cut", big)
        self.assertLess(len(big), 1 << 20)
