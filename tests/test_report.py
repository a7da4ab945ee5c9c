"""The static site, as files and in a real browser."""

import html
import json
import re
import shlex
import shutil
import textwrap

import pytest

from compac.claims import ClaimResult, ControlResult, EngineResult
from compac.engines.catalog import LINKS, select
from compac.tools import talk
from compac.tools.report.layout import Edge, arrange, downwards
from compac.tools.report.site import pages, write_site
from compac.tools.report.typeset import typeset

NASTY = "<script>document.title='owned'</script><img src=x onerror=alert(1)>"

HOSTILE = f'''"""Title {NASTY}.

Statement: {NASTY} and $x^2 \\\\text{{{NASTY}}} \\\\href{{javascript:alert(1)}}{{y}}$ and $a < b$.
It costs $5 and $6.

Uses: plain
"""
from compac.claims import claim

@claim(of=abs)
def fails(size, n: int) -> None:
    """{NASTY}"""
    assert size(n) < 3, "{NASTY}"

fails.control(int, name="{NASTY}", why="{NASTY}")
'''

PLAIN = """
from compac.claims import claim

@claim
def says_nothing(b: bool) -> None:
    assert b or not b
"""


WIDTHS = (320, 390, 1280)

# What is wrong with the open page. A line is a bracket, whose ends should touch two boxes.
FAULTS = """() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const rect = element => element.getBoundingClientRect();
  const faults = [], width = document.documentElement.clientWidth, boxes = all('.box').map(rect);
  if (document.documentElement.scrollWidth > width) faults.push('the page overflows');
  for (const math of all('math'))
    if (math.scrollWidth > math.clientWidth + 1 || rect(math).right > width)
      faults.push('clipped: ' + math.textContent);
  for (const image of document.images)
    if (!image.naturalWidth || !image.alt) faults.push('no image: ' + image.src);
  for (const line of all('.line').map(rect))
    if (line.left < 0 || boxes.some(box => Math.abs(box.left - line.right) > 1))
      faults.push('a line is not beside the boxes');
  if (boxes.some(box => box.width < 150)) faults.push('a box is too narrow');
  return faults;
}"""

# Each arrow as it is drawn: the files of the boxes at its tail and at its head.
ARROWS = """() => [...document.querySelectorAll('.line:not(.apart)')].map(line => {
  const {top, bottom} = line.getBoundingClientRect();
  const at = y => [...document.querySelectorAll('.box')].find(box => {
    const {top, bottom} = box.getBoundingClientRect();
    return top < y && y < bottom;
  }).querySelector('a')?.getAttribute('href').replace('.html', '') ?? 'here';
  return line.matches('.up') ? [at(bottom), at(top)] : [at(top), at(bottom)];
})"""

THEOREMS = {theorem.name: theorem for theorem in select([])}
REFUTED = "step_learner"


def made_up(theorem, claim):
    """Running the claims is other tests' job."""
    if theorem.name == REFUTED:
        case = f"x = {'9' * 300}\nf = <function maker.<locals>.<lambda> at 0x7f00>"
        engines = {"hypothesis": EngineResult("refuted", 1, reason="fails", counterexample=case)}
    elif claim.is_proof:
        engines = {"prover": EngineResult("proved", 9, 9, "no bound", strength="verified")}
    else:
        bound = claim.limits("standard")
        engines = {"crosshair": EngineResult("proved", 9, 9, bound, strength="bounded")}
    controls = tuple(ControlResult(c.name, "refuted", (), "n = 0", c.why) for c in claim.controls)
    return ClaimResult(
        theorem.name, claim.name, engines, controls, theorem.is_contract, theorem.role_of(claim)
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    results = [made_up(theorem, claim) for theorem in THEOREMS.values() for claim in theorem.claims]
    write_site(folder, pages(list(THEOREMS.values()), results, 0, "standard"))
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if (path := shutil.which("chromium") or shutil.which("google-chrome")) is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


def at_each_width(page, file):
    page.goto(file.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(FAULTS) == [], (file.name, width)
        yield width


def test_every_link_is_local_and_leads_somewhere(site):
    texts = {page.name: page.read_text() for page in site.glob("*.html")}
    ids = {name: re.findall(r' id="([^"]+)"', text) for name, text in texts.items()}
    for name, text in texts.items():
        assert len(ids[name]) == len(set(ids[name])), name
        for file, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', text):
            assert file == "data:," or (site / (file or name)).is_file()
            assert not anchor or anchor in ids[file or name], (name, file, anchor)
    assert len(list(site.glob("*.svg"))) == 5


def test_each_equivalence_leads_to_a_result_that_states_it(site):
    notions = (site / "index.html").read_text().partition('"notions"')[2].partition("</ol>")[0]
    assert notions.count("implies") == notions.count("but not back") == 3
    links = re.findall(r'href="([^"]+).html">⇔ ([^<]+)', notions)
    assert len(links) == 4
    for name, words in links:
        statement = THEOREMS[name].sections["Statement"]
        assert "if and only if" in statement or "equivalent" in statement
        assert "asymptotic" in statement or "asymptotic" not in words


def test_every_formula_is_typeset_and_every_proof_shows_its_bound(site):
    for theorem in THEOREMS.values():
        page = (site / f"{theorem.name}.html").read_text()
        prose = "".join(re.findall(r"<section.*?</section>", page, re.S))
        signs = sum(text.count("$") for name, text in theorem.sections.items() if name not in LINKS)
        assert prose.count("<math") == signs // 2 and "$" not in prose, theorem.name
        proofs = re.findall(r">proved</span> (?:for|with no bound)", page)
        assert len(proofs) == len(theorem.claims) * (theorem.name != REFUTED)


def test_each_claim_has_its_command_and_each_control_its_source(site):
    for theorem in THEOREMS.values():
        articles = (site / f"{theorem.name}.html").read_text().split("<article ")[1:]
        for claim, article in zip(theorem.claims, map(html.unescape, articles), strict=True):
            assert article.startswith(f'id="{claim.name}"')
            assert (
                f"compac check {theorem.name}.{claim.name} --profile standard --seed 0" in article
            )
            sources = re.findall("The control's source</summary>(.*?)</pre>", article, re.S)
            assert len(sources) == len(claim.controls)
            assert all(re.search(r"\.(control|without)\b", source) for source in sources)
            assert not re.search("<function | at 0x", article)


def test_a_source_that_many_claims_share_is_shown_once(site):
    page = html.unescape((site / "ideal_point_erm.html").read_text())
    [shared] = {c.source for c in THEOREMS["ideal_point_erm"].claims if "_on_boxes" in c.name}
    assert page.count(textwrap.dedent(shared)) == 1
    assert 'erm_law("finds_zero_error_on_boxes", box_setting(2)' in page
    assert page.count("def trusts_entry_0(") == 3  # once under each claim that it is a control of


def test_every_page_fits_a_phone_and_a_desk(site, browser):
    page = browser.new_page()
    for file in sorted(site.glob("*.html")):
        assert tuple(at_each_width(page, file)) == WIDTHS


def test_the_front_page_opens_with_the_talk_and_hides_no_failure(site, browser):
    page = browser.new_page()
    for _ in at_each_width(page, site / "index.html"):
        assert "The step learner" in page.inner_text(".trouble")
        assert "Ackerman" in page.inner_text("main > p")
    cards = {card.split("\n")[0]: card for card in page.locator(".theorem").all_inner_texts()}
    assert list(cards)[:2] == ["Theorem 4.2", "Theorem 3.12"]
    assert "The search finds the first fit" in cards["Theorem 4.2"]
    assert "repaired" in cards["Theorem 4.2"] and "repaired" not in cards[talk.THEOREMS[2].label]
    assert "bounded" not in cards["The corollary of Theorem 10"]
    assert "bounded" in cards["The fundamental theorem"]  # as `vc_sample_bounds` is, here
    assert "unrefuted" not in page.inner_text("#verdicts ~ ul")
    assert {"hypothesis", "crosshair", "telling", "path"} <= {*page.locator("dt").all_inner_texts()}
    with page.expect_navigation():
        page.locator(".repair a").first.click()
    assert "as_in_the_talk_stalls_on_the_sample refuted" in page.inner_text(":target")


def test_a_refuted_theorem_shows_its_case(site, browser):
    page = browser.new_page()
    for _ in at_each_width(page, site / f"{REFUTED}.html"):
        assert page.inner_text(".counts").strip() == f"{len(THEOREMS[REFUTED].claims)} refuted"
        case = page.locator("dd .case").first
        assert case.evaluate("case_ => case_.scrollWidth <= case_.clientWidth")
        assert case.inner_text().endswith("f = <a function from maker>")


def test_the_maps_draw_just_what_the_modules_say(site, browser):
    uses = {(used, t.name) for t in THEOREMS.values() for used in t.related("Uses")}
    results = {name for name, theorem in THEOREMS.items() if theorem.sort == "result"}
    page, name = browser.new_page(), "ideal_point_erm"
    for _ in at_each_width(page, site / "the-map.html"):
        assert page.locator(".box").count() == len(results) and not page.locator(".up").count()
        drawn = sorted(map(tuple, page.evaluate(ARROWS)))
        assert drawn == sorted(pair for pair in uses if set(pair) <= results)
    own = [["here" if end == name else end for end in pair] for pair in uses if name in pair]
    for _ in at_each_width(page, site / f"{name}.html"):
        assert sorted(page.evaluate(ARROWS)) == sorted(own)
        assert page.locator(".box").count() == 1 + len(own) + page.locator(".apart").count()


def test_a_reader_gets_from_the_map_to_a_claims_source_by_keyboard(site, browser):
    page = browser.new_page(viewport={"width": 320, "height": 700})
    page.goto((site / "the-map.html").as_uri())
    page.get_by_role("link", name="Halting is undecidable").focus()
    assert page.evaluate(
        "[...document.querySelectorAll('.line')].every(line => line.parentNode.matches("
        "':focus-within') == (getComputedStyle(line).borderLeftWidth == '3px'))"
    )
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.locator("article h3 a").last.press("Enter")
    last = THEOREMS["halting_undecidable"].claims[-1]
    assert page.get_attribute(":target", "id") == last.name
    page.locator(":target summary", has_text="The claim's source").press("Enter")
    assert "assert" in "".join(page.locator(":target details[open] pre").all_inner_texts())


def test_a_users_text_stays_text(compac, write, tmp_path, browser):
    write("plain.py", PLAIN)
    ran = compac("report", "out", write("it's.py", HOSTILE), "plain.py", "--profile", "quick")
    assert ran.returncode == 0
    page, [hostile] = browser.new_page(), (tmp_path / "out").glob("theorem-*.html")
    for file in (tmp_path / "out/index.html", tmp_path / "out/the-map.html", hostile):
        for _ in at_each_width(page, file):
            assert page.locator("script, img, [href^=javascript]").count() == 0
            assert NASTY in page.inner_text("main") and "refuted" in page.inner_text("main")
            assert "talk" not in page.inner_text("main")
    assert "It costs $5 and $6." in page.inner_text(".statement")
    _, *command = shlex.split(page.inner_text(".command"))
    assert compac(*command, "--engine", "hypothesis").returncode == 1
    for _ in at_each_width(page, tmp_path / "out/plain.html"):
        assert page.locator(".statement").count() == 0 and "uncontrolled" in page.inner_text("main")


@pytest.mark.parametrize(
    ("prose", "read", "formulas"),
    [
        ("$5 and $6", "$5 and $6", 0),
        ("$5 and $6, so $x$.", "$5 and $6, so x.", 1),
        ("from $5-$6", "from $5-$6", 0),
        ("$5% + x$", "5%+x", 1),
        (r"$5\% + \text{min%}$", "5%+min%", 1),
        ("`$a$` and $b$", "$a$ and b", 1),
        ("$a + b + c + d + e + f + g + h + i < 1$; so", "a+b+c+d+e+f+g+h+i&lt;1; so", 1),
    ],
)
def test_typesetting_loses_nothing(prose, read, formulas):
    set_out = typeset(prose)
    assert (re.sub("<[^>]*>", "", set_out), set_out.count("<math")) == (read, formulas)


@pytest.mark.parametrize("tex", ["log_2 n", r"\log n", "2 ln(2)", "min_{i} a", "max(a, b)"])
def test_a_function_is_one_upright_word(tex):
    [word] = re.findall("[a-z]{2,}", tex)
    assert re.search(f"<mo [^>]*>{word}</mo>", typeset(f"${tex}$"))


def test_results_that_use_each_other_in_a_circle_are_drawn():
    order = downwards({"a": ["b"], "b": ["a"], "c": [], "d": ["a"]})
    assert sorted(order) == list("abcd") and order.index("a") < order.index("d")
    there, back = arrange(order, [Edge("a", "b"), Edge("b", "a")]).lines
    assert (there.start, there.end) == (back.end, back.start) and there.lane != back.lane


def test_a_part_of_a_theorem_is_not_taken_for_the_whole():
    theorem = THEOREMS["enumerable_class_erm"]
    bounded = next(claim for claim in theorem.claims if not claim.is_proof)
    front = pages([theorem], [made_up(theorem, bounded)], 0, "quick")["index.html"]
    assert f"{len(theorem.claims) - 1} not run" in front
    assert "none of its main claims is proved without a bound" in front
    assert "Not run for this report: Theorem 4.2; Theorem 3.12" in front


def test_saved_results_make_a_report_that_replaces_only_its_own_files(compac, write, tmp_path):
    saved = compac("check", "real_apartness", "--profile", "quick", "--json").json
    saved["claims"].append(saved["claims"][0] | {"theorem": "../elsewhere"})
    (tmp_path / "saved.json").write_text(json.dumps(saved), encoding="utf-16")
    write("out/notes.txt", "mine")
    for _ in range(2):
        assert compac("report", "out", "--from", "saved.json").returncode == 0
    assert "allows_for_one_error" in (tmp_path / "out/real_apartness.html").read_text()
    assert (tmp_path / "out/notes.txt").read_text() == "mine" and not list(tmp_path.glob("*.html"))
    write("out/index.html", "edited by hand")
    assert compac("report", "out", "--from", "saved.json").refused("not from an earlier report")
    assert compac(
        "report", "new", "--from", write("bad.json", '{"format": 1, "seed": 0, "claims": [{}]}')
    ).refused("claims[0]")
    assert compac("report", "new", "--from", write("bad.json", '{"format": 2}')).refused(
        "newer compac"
    )


def test_the_front_page_counts_the_claims_that_rest_on_few_cases():
    def proved(cases, strength):
        return EngineResult("proved", cases, cases, "some", strength=strength)

    evidence = [
        {"enumeration": proved(30, "enumerated")},
        {"enumeration": proved(31, "enumerated")},
        {"enumeration": proved(2, "enumerated"), "crosshair": proved(2, "bounded")},
        {"hypothesis": EngineResult("unrefuted", 9, 9)},
    ]
    controls = (ControlResult("wrong", "refuted"),)
    results = [ClaimResult("t", f"c{k}", engines, controls) for k, engines in enumerate(evidence)]
    assert "claims, 1 has 30 cases or fewer" in pages([], results, 0, "standard")["index.html"]
