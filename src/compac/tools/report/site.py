"""Builds the pages, and writes them without touching anything else in the folder."""

import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import compac
from compac.claims.verdicts import HOLDS, ClaimResult
from compac.engines.catalog import Theorem
from compac.kernel.errors import require
from compac.support.files import json_text, read_document, writing
from compac.support.reprs import readable
from compac.support.terminal import counted, without_markup
from compac.tools import talk
from compac.tools.report import maps
from compac.tools.report.chapters import chapters_of
from compac.tools.report.notions import notions
from compac.tools.report.typeset import capitalised, typeset
from compac.tools.summary import evidence, premises, tally

_FEW = 30  # cases, up to which an enumeration is pointed out
_MANIFEST = ".compac-report.json"


def _rests_on_few_cases(result: ClaimResult) -> bool:
    proofs = [found for found in result.engines.values() if found.verdict == "proved"]
    few = [found.strength == "enumerated" and found.cases <= _FEW for found in proofs]
    return result.status == HOLDS and result.role != "lemma" and len(few) > 0 and all(few)


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "typeset": typeset,
        "plain": without_markup,
        "capitalised": capitalised,
        "counted": counted,
        "readable": readable,
        "command": shlex.join,
    }
    templates.globals |= {"evidence": evidence, "premises": premises, "talk": talk}
    return templates


def pages(
    theorems: Sequence[Theorem], results: Sequence[ClaimResult], seed: int, profile: str
) -> dict[str, str]:
    """The text of each file, by its name."""
    require(len(results) > 0, "there are no results to report")
    chapters = chapters_of(theorems, results)
    ours = {name: chapter for name, chapter in chapters.items() if chapter.is_ours}
    items = [*talk.THEOREMS, *talk.DEFINITIONS, *talk.REMARKS]
    edges = maps.edges_of(chapters)
    whole = maps.whole(chapters, edges)
    templates = _templates()
    templates.globals |= {
        "chapters": chapters,
        "ours": ours,
        "has_talk": any(name in ours for item in items for name in item.modules),
        "has_map": len(whole.lines) > 0,
        "version": compac.__version__,
        "profile": profile,
        "seed": str(seed),
    }

    def render(template: str, **context: object) -> str:
        return templates.get_template(template).render(context)

    few = sum(map(_rests_on_few_cases, results))
    files = {
        "style.css": render("style.css"),
        "index.html": render(
            "index.html", tally=tally(results), few=few, few_cases=_FEW, notions=notions(ours)
        ),
    }
    if whole.lines:
        files["the-map.html"] = render("map.html", map=whole)
    listed = list(chapters.values())
    for k, chapter in enumerate(listed):
        files[chapter.file] = render(
            "theorem.html",
            chapter=chapter,
            map=maps.neighbours(chapter.name, edges),
            before=listed[max(k - 1, 0) : k],
            after=listed[k + 1 : k + 2],
        )
        if chapter.picture is not None:
            files[f"{chapter.name}.svg"] = chapter.picture.svg
    return files


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _ours(folder: Path) -> set[str]:
    """The files that an earlier report wrote, and that nobody has changed since."""
    manifest = folder / _MANIFEST
    listed = (
        read_document(manifest, "a report's list of files").get("files")
        if manifest.exists()
        else None
    )
    plain = [path for path in folder.glob("*") if path.is_file() and not path.is_symlink()]
    return {
        p.name
        for p in plain
        if isinstance(listed, dict) and p.name in listed and listed[p.name] == _digest(p)
    }


def check_folder(folder: Path, names: Sequence[str] = ("index.html", "style.css")) -> None:
    require(
        folder.is_dir() or not folder.exists(), f"{folder} is a file, and a report needs a folder"
    )
    for name in sorted(set(names) - _ours(folder)):
        path = folder / name
        require(
            not (path.exists() or path.is_symlink()),
            f"{path} is not from an earlier report, and nothing else is overwritten",
        )


def write_site(folder: Path, files: dict[str, str]) -> None:
    contents = {name: text.encode(errors="replace") for name, text in files.items()}
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    with writing(folder) as put:
        check_folder(folder, list(files))
        # The old pages go before their list, and the new ones come after theirs. So wherever this
        # is cut short, each page is on the list, and none shows old verdicts as new.
        put({_MANIFEST: json_text({"format": 1, "files": digests}), **contents}, _ours(folder))
