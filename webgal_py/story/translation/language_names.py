"""What languages call themselves, for the options screen."""

from webgal_py.story.translation.language_codes import same_language

_NAMES = {
    "ar": "العربية",
    "bg": "Български",
    "bn": "বাংলা",
    "ca": "Català",
    "cs": "Čeština",
    "da": "Dansk",
    "de": "Deutsch",
    "el": "Ελληνικά",
    "en": "English",
    "eo": "Esperanto",
    "es": "Español",
    "es_419": "Español (Latinoamérica)",
    "fa": "فارسی",
    "fi": "Suomi",
    "fil": "Filipino",
    "fr": "Français",
    "he": "עברית",
    "hi": "हिन्दी",
    "hu": "Magyar",
    "id": "Bahasa Indonesia",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "ms": "Bahasa Melayu",
    "nb": "Norsk",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt": "Português",
    "pt_BR": "Português do Brasil",
    "ro": "Română",
    "ru": "Русский",
    "sv": "Svenska",
    "ta": "தமிழ்",
    "th": "ไทย",
    "tr": "Türkçe",
    "uk": "Українська",
    "vi": "Tiếng Việt",
    "yue": "粵語",
    "zh": "中文",
    "zh_CN": "简体中文",
    "zh_TW": "繁體中文",
}


def name_of(language: str) -> str:
    """One that is not listed shows its code."""
    if known := same_language(language, _NAMES):
        return _NAMES[known]
    code, _, region = language.replace("-", "_").partition("_")
    return f"{_NAMES[code]} ({region})" if code in _NAMES else language
