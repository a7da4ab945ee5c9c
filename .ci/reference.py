"""Has pdoc write the reference, a page for each public package, in reference/."""

import warnings
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pdoc

import compac.theory

PARTS = ("kernel", "theory", "claims", "strategies", "theorems.laws", "theorems.lemmas", "oracle")
PACKAGES = ["compac", *(f"compac.{part}" for part in PARTS)]

for package in map(import_module, PACKAGES):
    # pdoc doesn't see a name that is imported only on first use.
    vars(package).update({name: getattr(package, name) for name in package.__all__})

warnings.filterwarnings("error", "Found .* but it does not resolve")
# Each of these is a module that has the name of a public function.
hidden = ["!compac.claims.claim", "!compac.claims.steps", "!compac.strategies.reals"]
pdoc.render.configure(docformat="markdown")
subjects = [found.name for found in iter_modules(compac.theory.__path__, "compac.theory.")]
pdoc.pdoc(*PACKAGES, *subjects, *hidden, output_directory=Path("reference"))
