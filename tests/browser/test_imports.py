from playwright.sync_api import expect

from sheets.models import Card
from tests.browser.screens import faults, live, press
from tests.sheets.imports.files import SAMPLES


def lanterns():
    return Card.objects.filter(name="Lantern of Ash", removed=False)


def test_preview_change_a_column_import_and_undo(cast, phone):
    page = phone(cast.referee, "/import")
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "items-excel-de.csv")
    expect(page.locator(".import-things")).to_contain_text("Épée of the Marsh 1,500 gold · 3 lb")
    page.get_by_label("GM only").focus()
    page.get_by_label("GM only").select_option("skip")
    expect(page.locator(".import-things")).not_to_contain_text("Draws ghosts")
    expect(page.get_by_label("GM only")).to_be_focused()
    assert (faults(page), lanterns().count()) == ([], 0)

    press(page, "Import 3 items")
    expect(page.locator("#imported")).to_contain_text("Imported 3 items")
    assert lanterns().get().secret == ""
    live(page)
    press(page.locator("#imported"), "Undo")
    expect(page.locator("#imported")).to_contain_text("Undone")
    assert not lanterns().exists()


def test_a_paste_larger_than_a_form_field_and_a_file_too_large(cast, desktop):
    page = desktop(cast.referee, "/import")
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"x" * 10_485_761}
    page.get_by_label("Choose a file").set_input_files(large)
    expect(page.locator(".refusal")).to_contain_text("over 10 MB")
    page.get_by_label("Or paste").evaluate(
        """(box) => {
            box.hidden = true;
            box.value = "Name,Text\\n" + `Scroll,${"word ".repeat(3000)}\\n`.repeat(200);
            box.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
    )
    expect(page.get_by_role("button", name="Import 200 items")).to_be_visible()


def test_without_scripts_the_file_is_carried_to_the_import(cast, desktop):
    page = desktop(cast.referee, "/import", java_script_enabled=False)
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "items-wiki.md")
    press(page, "Preview")
    press(page, "Import 3 items")
    expect(page.locator("#imported")).to_contain_text("Imported 3 items")
    assert lanterns().get().secret == "Draws ghosts"
