"""The page of `suif dump --format html`, used with the mouse and the keyboard."""

import json

from harness import ROOT, PageTest

PROGRAM = """#include <stdio.h>
double grid[1000][1000];
/* Fills the grid,
   then adds up. */
double work(int count, double *values)
{
    for (int i = 0; i < 1000; i++)
        for (int j = 0; j < 1000; j++)
            grid[i][j] = i * j;
    for (int k = 1; k < count; k++)
        values[k] = values[k - 1] + 17;
    if (count > 42)
        return values[0];
    return 0;
}
int main(void)
{
    double few[4];
    for (int n = 0; n < 4; n++)
        few[n] = n;
    printf("é %f", work(4, few));
}
"""
FORTRAN = """C     Scales a vector.
      SUBROUTINE SCALE(N, A, FACTOR)
      REAL A(N)
      DO 10 I = 1, N
         A(I) = A(I) * FACTOR
   10 CONTINUE
      END
"""
LINE = '#source [aria-selected="true"]'
ROW = '#tree [aria-selected="true"]'
TOKEN = "#source [data-column]"
# The pairs of blocks that overlap.
OVERLAPS = """[...document.querySelectorAll('#graph .box')].map(box => box.getBoundingClientRect())
    .flatMap((a, i, all) => all.slice(0, i).filter(b =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length"""


class ExplorerTest(PageTest):
    def explore(self, text=PROGRAM, name="a.c", *options):
        self.suif("dump", self.write(name, text), "-o", "page.html", *options)
        return self.open("page.html")

    def search(self, query):
        self.page.click("#tab-search")
        self.page.press("/")
        self.page.type(query)
        return self.page.texts("#results .row")

    def marked(self):
        return "".join(self.page.texts("#source .mark"))

    def assertShows(self, selector, text):
        self.assertIn(text, self.page.text(selector))

    def test_source_and_tree_mark_each_other(self):
        page = self.explore()
        self.assertShows(ROW, "procedure_definition work")
        page.click(TOKEN, "17")
        self.assertShows(ROW, "load_constant_instruction 17")
        self.assertShows("#details .tag", "azot/szot/instruction/load_constant_instruction")
        page.click(TOKEN, "few", -1)  # Its column comes after a character of two bytes.
        self.assertShows(ROW, " few")
        self.assertEqual(page.texts("#source .mark"), ["few"])
        page.click("#source .number", "12")
        self.assertShows(ROW, "if_statement")
        page.click("#tree .class", "is_greater_than")
        self.assertEqual(self.marked(), "count > 42")
        self.assertEqual(page.texts("#source .comment"), ["/* Fills the grid,", "   then adds up. */"])

    def test_each_token_chooses_its_expression(self):
        page = self.explore("struct s { int v; };\nint f(int n, struct s *p, int *a)\n{\n"
                            "  a[n] = p->v + f(n++, p, a) * 3;\n}\n")
        for token, name, text in [("[", "c_subscript", "a[n]"), ("]", "c_subscript", "a[n]"),
                                  ("p", "load_variable", "p"), ("v", "c_member", "p->v"),
                                  ("++", "c_increment", "n++"), (")", "call", "f(n++, p, a)"),
                                  ("*", "multiply", "f(n++, p, a) * 3"),
                                  ("+", "add", "p->v + f(n++, p, a) * 3")]:
            page.click("#source-3 [data-column]", token)
            self.assertShows(ROW + " .class", name)
            self.assertEqual(self.marked(), text)

    def test_references_are_links_both_ways(self):
        page = self.explore()
        page.click(TOKEN, "count", 1)
        page.click('#details [data-field="symbol"] a')
        self.assertShows(ROW, "parameter_symbol count")
        self.assertShows(LINE, "double work(")
        self.assertEqual(len(page.texts("#referrers .row", "load_variable")), 2)
        page.click("#referrers .row", "a.c:12")
        self.assertShows(LINE, "if (count > 42)")
        page.evaluate("history.back()")
        page.wait_for("row => document.querySelector(row).textContent.includes('parameter')", ROW)
        number = page.evaluate("location.hash")
        self.open("page.html", number)
        self.assertShows(ROW, "parameter_symbol count")

    def test_keyboard_alone(self):
        page = self.explore()
        page.press("ArrowLeft", "ArrowDown")
        self.assertShows(ROW, "procedure_definition main")
        page.press("*", "End")
        self.assertShows(LINE, "printf")
        page.press("s", "ArrowUp")
        self.assertShows(LINE, "few[n] = n")
        self.assertShows(ROW, "eval_statement")
        page.press("ArrowRight", "ArrowRight")
        self.assertEqual(self.marked(), "few[n]")
        page.press("ArrowRight", "ArrowRight", "ArrowRight")
        self.assertEqual(self.marked(), "n")
        page.press("d")
        self.assertShows(ROW, "variable_symbol n")
        page.press("3", "Home")
        self.assertShows(LINE, "int i = 0")
        page.press("2", "ArrowDown")
        self.assertShows("#graph .chosen", "int j = 0")
        page.press("?")
        self.assertShows("#keys", "class:loop")

    def test_search(self):
        page = self.explore()
        self.assertIn("procedure_definition main", self.search("MAIN")[0])
        page.press("Enter")
        self.assertShows(LINE, "int main")
        self.assertEqual(len(self.search("class:loop_statement")), 4)
        self.assertEqual(len(self.search("class:parameter values")), 1)
        self.assertEqual(self.search("no_such_thing"), [])
        self.assertEqual(page.text("#found"), "0 matches")

    def test_system_declarations_are_hidden_until_wanted(self):
        page = self.explore()
        self.assertEqual(page.texts("#tree .row", "extern "), [])
        page.click("#system")
        self.assertNotEqual(page.texts("#tree .row", "extern "), [])
        page.click("#system")
        self.search("printf")
        page.press("Enter")
        self.assertShows(ROW, "procedure_symbol printf")
        self.assertShows("#source-notice", "stdio.h")

    def test_graph(self):
        page = self.explore()
        page.click("#tab-graph")
        self.assertEqual(len(page.texts("#graph .block")), 16)
        self.assertEqual(page.evaluate("document.querySelectorAll('#graph .edge').length"), 19)
        self.assertEqual(page.evaluate("document.querySelectorAll('#graph .back').length"), 3)
        self.assertEqual(page.evaluate(OVERLAPS), 0)
        self.assertShows('#graph [data-verdict="serial"]', "k < count")
        page.click("#graph .step", "return values[0]")
        self.assertShows(LINE, "return values[0]")
        page.click(TOKEN, "17")
        self.assertShows("#graph .chosen", "values[k] =")
        page.click(TOKEN, "printf")
        self.assertShows("#graph-title", "main")

    def test_graphs_of_odd_flow(self):
        page = self.explore("int f(int n) { if (n) goto in; a: n++; in: if (n > 9) goto a;\n"
                            "do { n--; } while (0); if (n) for (;;); return n; n = 77; }")
        page.click("#tab-graph")
        self.assertEqual(page.evaluate(OVERLAPS), 0)
        self.assertEqual(page.evaluate("document.querySelectorAll('#graph .back').length"), 2)
        self.assertShows("#graph .unreachable", "n = 77")

    def test_graphs_of_gnu_c_have_no_blank_steps(self):
        page = self.explore("int f(int n, int m) { void *t[] = {&&a, &&z};\n"
                            "a: n = ({ if (m) return 2; 3; }); goto *t[n]; z: return n; }")
        page.click("#tab-graph")
        self.assertNotIn("", page.texts("#graph .block"))
        self.assertNotIn("eval", page.texts("#graph .step"))

    def test_a_label_stands_over_its_case(self):
        page = self.explore("void f(int c, int *a_long_name) { switch (c) { case 1: break;\n" + "".join(
            f"case {i}: a_long_name[c] = {i}; break;\n" for i in range(10, 20)) + "} }")
        page.click("#tab-graph")
        label, case = (page.evaluate("""selector => {
            const box = [...document.querySelectorAll(selector)].find(
                each => each.textContent.includes("10")).getBoundingClientRect();
            return box.left + box.width / 2; }""", f"#graph .{kind}") for kind in ("cases", "block"))
        self.assertAlmostEqual(label, case, delta=5)

    def test_edges_have_their_cases(self):
        def labels():
            self.page.click("#tab-graph")
            self.assertEqual(self.page.evaluate(OVERLAPS), 0)
            return sorted(self.page.texts("#graph .cases text, #graph .outcome"))

        self.explore("int f(int c) { switch (c) { case 1: return 5; case 7 ... 9: c++; break;\n"
                     "case 2: default: c--; } return c; }")
        self.assertEqual(labels(), ["1", "2, default", "7 ... 9"])
        self.suif("run", "a.c", "--auto", "-p", "to-ssa", "-o", "page.html")
        self.open("page.html")
        self.assertEqual(labels(), ["1", "2, default", "7 ... 9"])
        self.explore("subroutine s(n, w)\ncharacter(*) w\nselect case (w)\ncase ('<b>', 'x')\n"
                     "n = 1\nend select\ngo to (20) n\nif (n) 10, 20, 20\n10 n = 3\n20 end\n", "a.f90")
        self.assertEqual(labels(), ["'<b>', 'x'", "1", "< 0", "= 0, > 0", "default", "otherwise"])

    def test_verdicts_are_those_of_parallelize(self):
        page = self.explore()
        self.suif("run", "a.c", "-p", "parallelize", "--remarks", "remarks")
        remarks = [json.loads(line) for line in (self.folder / "remarks").read_text().splitlines()]
        self.assertEqual(page.texts("#source .badge"), ["parallel", "nested", "serial", "unprofitable"])
        self.assertEqual(len(remarks), 4)
        self.assertEqual(len(set(page.evaluate(
            "[...document.querySelectorAll('#source .badge')].map(e => getComputedStyle(e).color)"))), 4)
        page.click("#tab-loops")
        for index, remark in enumerate(remarks):
            page.click("#loops .badge", "", index)
            self.assertEqual(page.text("#loop-reason"), f"{remark['verdict']} {remark['reason']}")
            self.assertEqual(page.text(LINE + " .number"), str(remark["line"]))
        self.assertEqual(self.search("class:directive"), [])

    def test_generic_objects(self):
        inputs = ROOT / "tests/extend/inputs"
        self.suif("run", "--load", inputs / "zoo.yaml", inputs / "zoo.sir", "-o", "zoo.suif")
        self.suif("dump", "zoo.suif", "-o", "page.html")
        page = self.open("page.html")
        page.click("#tree .class", "timed_statement")
        self.assertShows(ROW + " .generic", "generic scope_statement")
        self.assertShows("#details .notice", "'timing' is not loaded")
        self.assertShows('#details [data-field="label"]', '"inner"')
        page.click("#details a", "cost_annote")
        self.assertShows('#details [data-field="cycles"]', "123456789012345678901234567890")
        self.assertGreater(len(self.search("generic")), 4)
        self.suif("dump", "--load", inputs / "zoo.yaml", "zoo.suif", "-o", "page.html")
        self.open("page.html")
        self.assertEqual(self.search("generic"), [])

    def test_fortran(self):
        page = self.explore(FORTRAN, "scale.f")
        self.assertEqual(page.texts("#source .comment"), ["C     Scales a vector."])
        page.click(TOKEN, "FACTOR", 1)
        self.assertShows(ROW, "factor")
        page.click("#source .badge", "parallel")
        self.assertShows(ROW, "fortran_do")
        page.click("#tab-graph")
        self.assertShows('#graph [data-verdict="parallel"]', "do i = 1, N")

    def test_changed_code_is_printed_from_the_ir(self):
        self.suif("run", self.write("a.c", PROGRAM), "--auto", "-p", "to-ssa", "-o", "page.html")
        page = self.open("page.html")
        self.assertShows("#source-notice", "a pass has changed the code")
        page.click("#source .row", "phi(k")
        self.assertShows(ROW, "ssa_phi_instruction")
        self.assertRegex(page.text(LINE), r"k#\d = phi\(k, k#\d\)")
        page.click("#tab-graph")
        self.assertShows("#graph .chosen", "phi(k")

    def test_line_directives_and_headers(self):
        self.write("b.h", "static int one(void) { return 111; }\n")
        page = self.explore('#include "b.h"\n#line 70 "gone.y"\nint two(void) { return 222; }\n')
        self.assertShows(LINE, "return 111")
        page.click("#tree .name", "two")
        page.click(TOKEN, "222")
        self.assertShows('#details [data-field="(position)"]', "gone.y:70:")
        self.assertEqual(page.text(LINE + " .number"), "3")

    def test_ir_that_does_not_verify(self):
        page = self.explore('file_set(symbols: { function t([int]) }, externals: {'
                            ' proc f(definition: f#def): t }) { file("a.c") {} in {'
                            ' procedure(f) {} => { break\n return(5) } } }', "bad.sir")
        self.assertShows("#notice", "does not verify")
        page.click("#source .row", "return(5)")
        self.assertShows(ROW, "eval_statement")
        page.click("#tab-graph")
        self.assertShows("#graph", "does not verify")

    def test_light_and_dark(self):
        page = self.explore()

        def is_dark():
            back, text = (int(page.evaluate(f"getComputedStyle(document.body).{part}")[4:].split(",")[0])
                          for part in ("backgroundColor", "color"))
            self.assertGreater(abs(back - text), 150)
            return back < text

        page.prefer("light")
        self.assertFalse(is_dark())
        page.prefer("dark")
        self.assertTrue(is_dark())
        page.press("t")
        self.assertFalse(is_dark())
        page.click("#theme")
        self.assertTrue(is_dark())

    def test_markup_stays_text(self):
        markup = "</script><b id=made>bold</b><!--"
        name = "</script><b id=made>.c"
        page = self.explore(f'/* {markup} */\nconst char *f(void) {{ return "{markup}"; }}\n', name)
        self.assertNotIn("id=made", (self.folder / "page.html").read_text())
        self.assertShows("#source .comment", markup)
        self.assertEqual(page.evaluate("document.querySelector('#files option').text"), name)
        page.click(TOKEN, '"</script>')
        self.assertShows("#details", markup)
        page.click("#tab-graph")
        self.assertShows("#graph .step", "</script><b")
        self.assertIn(name, self.search("<b")[0])
        self.assertIsNone(page.evaluate("document.getElementById('made')"))

    def test_a_schemas_text_stays_text(self):
        markup = "</script><b id=made>"
        self.write("d.yaml", f'dialect: d\nrequires: [pyg]\nclasses:\n  - name: odd_annote\n'
                   f'    extends: annote\n    doc: "{markup}"\n'
                   f'    fields: [{{name: n, kind: integer, doc: "{markup}"}}]\n')
        page = self.explore('file_set(symbols: {}, externals: {}) {\n# odd_annote(n: 1)\n'
                            'file("a.c") {} in {} }', "a.sir", "--load", "d.yaml")
        self.search("odd_annote")
        page.press("Enter", "Escape", "1")
        self.assertEqual(page.text("#details .doc"), markup)
        self.assertEqual(page.evaluate("document.querySelector('[data-field=n]').title"), markup)
        self.assertIsNone(page.evaluate("document.getElementById('made')"))

    def test_policy_refuses_other_scripts(self):
        self.explore()
        with open(self.folder / "page.html", "a") as file:
            file.write("<script>window.ran = true</script>")
        with self.assertRaisesRegex(AssertionError, "Content.Security.Policy"):
            self.open("page.html")
        self.assertIsNone(self.page.evaluate("window.ran"))

    def test_chain_100000_deep(self):
        page = self.explore("int f(int deepest, int x)\n{\n    return deepest\n" + "+x\n" * 100000 + ";}")
        page.click(TOKEN, "deepest", 1)
        self.assertShows(ROW, "deepest")
        self.assertGreater(int(page.evaluate("row => document.querySelector(row).ariaLevel", ROW)), 100000)
        page.click(ROW + " .class")  # It is in reach, however deep.
        page.press("End")
        self.assertEqual(page.text(LINE + " .number"), "100003")
        page.press("d")
        self.assertShows("#referrers-title", "100,001 references")
        self.assertLess(page.evaluate("document.querySelectorAll('*').length"), 2000)
