"""A scene with a search field."""

from functools import partial

from game.ui.shell.scene import Scene
from game.ui.widgets.base import Widget
from game.ui.widgets.field import SearchField


class SearchableScene(Scene):
    query = ""
    _editing = False

    def leave(self) -> None:
        super().leave()
        self._edit(on=False)

    def back(self) -> None:
        if self._editing:
            self._edit(on=False)
        else:
            super().back()

    def on_typed(self, text: str) -> None:
        self.query = text

    def on_paste(self, text: str) -> bool:
        if self._editing:
            self.on_typed(self.query + " ".join(text[:100].split()))
            self._edit(on=True)
        return self._editing

    def search_field(self, prompt: str) -> Widget:
        if self.layer.focus_key != SearchField.key or self.dialog:
            self._edit(on=False)
        return SearchField(self.query, prompt, partial(self._edit, on=True), editing=self._editing)

    def _edit(self, *, on: bool) -> None:
        if on or self._editing:
            self.stage.host.edit_text(self.query if on else None)
        self._editing = on
