from scripts.write_reference import COMMAND, PAGE, reference_page


def test_the_page_is_current():
    current = PAGE.read_text(encoding="utf-8") == reference_page()
    assert current, f"docs/reference.md no longer matches the rule tables. Run: {COMMAND}"


def test_a_row_shows_its_numbers_summary_ruling_and_page():
    (knee,) = (line for line in reference_page().splitlines() if line.startswith("| Knee | −8 dice"))
    _, numbers, summary, ruling, page = knee.strip("| ").split(" | ")
    assert "DV limit 1" in numbers
    assert summary
    assert "Knockdown" in ruling
    assert page == "Run & Gun p. 114"
