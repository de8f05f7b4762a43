"""The build's one list of theorems."""

from _plugins.book.theorems import Theorem, find, repeated_ids


def block(title, theorem_id, fence="///"):
    return f"{fence} theorem | {title}\n    id: {theorem_id}\n\nTrue.\n{fence}\n\n"


def test_theorems_come_in_reading_order_with_their_titles_as_typed():
    pages = {"z/": block("a < *b* & τ", "thm-b") + block("A", "thm-a"), "": block("C", "thm-c")}
    assert find(pages) == [
        Theorem("thm-b", "a < *b* & τ", "", ("True.",), "z/", number="1"),
        Theorem("thm-a", "A", "", ("True.",), "z/", number="2"),
        Theorem("thm-c", "C", "", ("True.",), number="1"),
    ]


def test_a_theorem_is_found_however_it_is_written():
    page = block("Long", "thm-a", fence="/////") + block("Quoted", '"thm-b"')
    page += f"<div markdown>\n\n{block('Wrapped', 'thm-c')}</div>"
    assert [theorem.id for theorem in find({"": page})] == ["thm-a", "thm-b", "thm-c"]


def test_a_theorem_in_a_listing_or_a_comment_is_not_stated():
    hidden = block("Hidden", "thm-hidden")
    page = f'```python exec="1"\n"""\n\n{hidden}"""\n```\n\n<!--\n\n{hidden}-->\n\n'
    assert find({"": page + block("A", "thm-a")}) == [
        Theorem("thm-a", "A", "", ("True.",), number="1")
    ]


def test_an_id_that_two_pages_use_is_repeated():
    pages = {"a/": block("A", "thm-a") + block("B", "thm-b"), "b/": block("Again", "thm-a")}
    assert repeated_ids(find(pages)) == ["thm-a"]


def test_the_parts_are_the_items_of_the_numbered_list():
    parts = "1. One:\n\n    1. inner\n    2. inner\n\n2. Two.\n3. Three.\n\nSo:\n\n- a remark"
    [theorem] = find({"": block("A", "thm-a").replace("True.", parts)})
    assert (theorem.setting, theorem.parts) == (
        "So: a remark",
        ("One: inner inner", "Two.", "Three."),
    )


def test_a_listing_or_raw_html_is_part_of_a_statement():
    for inside in ("```text\n{}\n```", "<div>{}</div>"):
        pages = [
            block("A", "thm-a").replace("True.", inside.format(word)) for word in ("yes", "no")
        ]
        assert find({"": pages[0]}) != find({"": pages[1]})
        assert find({"": pages[0]}) == find({"": f"```text\nEarlier\n```\n\n{pages[0]}"})
