"""The locale data and formatting behind Intl, from ICU, which Chromium uses too. https://tc39.es/ecma402/"""
