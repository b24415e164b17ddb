from tests.config.settings_table import HEAD, PAGE, updated


def test_the_manual_lists_every_setting_as_it_is_declared():
    text = PAGE.read_text()
    assert HEAD in text
    assert text == updated(text), "run: python -m tests.config.settings_table"
