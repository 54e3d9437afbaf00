"""The wayfinder's own words in each language, and those that wayfinder.conf adds."""

import re

from .files import key_of

# A language's own name, and then its English one.
NAMES = dict(
    ar="العربية Arabic", ca="Català Catalan", cs="Čeština Czech", cy="Cymraeg Welsh",
    da="Dansk Danish", de="Deutsch German", el="Ελληνικά Greek", en="English",
    es="Español Spanish", fi="Suomi Finnish", fr="Français French", he="עברית Hebrew",
    hu="Magyar Hungarian", it="Italiano Italian", ja="日本語 Japanese", ko="한국어 Korean",
    nl="Nederlands Dutch", no="Norsk Norwegian", pl="Polski Polish", pt="Português Portuguese",
    ro="Română Romanian", ru="Русский Russian", sv="Svenska Swedish", tr="Türkçe Turkish",
    uk="Українська Ukrainian", zh="中文 Chinese")
KEYBOARDS = dict(de="qwertzuiop asdfghjkl yxcvbnm", fr="azertyuiop qsdfghjklm wxcvbn")

TRANSLATED = "de", "fr", "es"
PHRASES = {
    "Directory": ("Wegweiser", "Plan", "Directorio"),
    "Search": ("Suchen", "Rechercher", "Buscar"),
    "Back": ("Zurück", "Retour", "Volver"),
    "All places": ("Alle Ziele", "Tous les lieux", "Todos los lugares"),
    "Nothing found": ("Nichts gefunden", "Aucun résultat", "Sin resultados"),
    "You are here": ("Ihr Standort", "Vous êtes ici", "Usted está aquí"),
    "Closed": ("Geschlossen", "Fermé", "Cerrado"),
    "Several places": ("Mehrere Orte", "Plusieurs endroits", "Varios lugares"),
    "Scan for more": ("Mehr erfahren", "En savoir plus", "Más información"),
    "Your route": ("Ihr Weg", "Votre itinéraire", "Su ruta"),
    "Step-free": ("Stufenlos", "Sans marches", "Sin escalones"),
    "No route": ("Kein Weg", "Aucun itinéraire", "No hay ruta"),
    "No step-free route": ("Kein stufenloser Weg", "Aucun accès sans marches",
                           "No hay ruta sin escalones"),
    "Take the stairs": ("Zur Treppe", "Prenez l’escalier", "Use la escalera"),
    "Take the lift": ("Zum Aufzug", "Prenez l’ascenseur", "Use el ascensor"),
    "Take the escalator": ("Zur Rolltreppe", "Prenez l’escalator", "Use la escalera mecánica"),
    "Take the ramp": ("Zur Rampe", "Prenez la rampe", "Use la rampa"),
    "Change floors": ("Etage wechseln", "Changez d’étage", "Cambie de planta"),
    "min": ("Min.", "min", "min"),
}


def language_of(text: str) -> str | None:
    """The code that a code or a language's name stands for."""
    key = key_of(text).replace("_", "-")
    for code, names in NAMES.items():
        if key in names.casefold().split():
            return code
    return key if re.fullmatch(r"[a-z]{2}(-[a-z]{2,4})?", key) else None


class Words:
    def __init__(self, language: str, translations: dict[str, dict[str, str]]) -> None:
        self.language = language
        self.base = language.partition("-")[0]
        self.own = translations.get(language, {})

    def __call__(self, text: str) -> str:
        """A phrase, or the name of a floor or a category."""
        if key_of(text) in self.own:
            return self.own[key_of(text)]
        if text in PHRASES and self.base in TRANSLATED:
            return PHRASES[text][TRANSLATED.index(self.base)]
        return text

    def name(self) -> str:
        return self.own.get("language") or NAMES.get(self.base, self.language.upper()).split()[0]

    def keyboard(self) -> list[str]:
        usual = KEYBOARDS.get(self.base, "qwertyuiop asdfghjkl zxcvbnm")
        return self.own.get("keyboard", "").split() or usual.split()
