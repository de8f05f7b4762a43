"""Join the stylesheets that site.css imports into that one file."""

import re

from mkdocs.structure.files import Files


def join(files: Files) -> None:
    def take(rule: re.Match[str]) -> str:
        part = files.src_uris[f"assets/{rule[1]}"]
        files.remove(part)
        return part.content_string

    whole = files.src_uris["assets/site.css"]
    whole.content_string = re.sub('@import "(.+)";', take, whole.content_string)
