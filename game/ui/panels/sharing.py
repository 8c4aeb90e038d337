"""Handing something to a friend as a link, by another app, the clipboard or a QR code."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.pdn import PdnError, Record, links
from game.publisher import publisher
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import MUTED, SMALL
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets import qr
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Text


def link_to(stage: Stage, shared: links.Shared) -> str:
    """The bare code, where no site is known."""
    site, code = stage.host.address or publisher().site, links.write(shared)
    return f"{site}#{code}" if site else code


def open_sharing(
    scene: Scene,
    title: str,
    shared: Callable[[], links.Shared],
    note: str,
    *,
    extra: Callable[[], Widget | None] = lambda: None,
    sent: Action | None = None,
    stays: bool = False,
) -> None:
    """`sent` is called once the link has left. Unless it `stays`, the dialog then closes."""
    stage, host = scene.stage, scene.stage.host
    try:
        link_to(stage, shared())
    except PdnError as error:
        scene.tell(_("Cannot share that"), str(error))
        return

    def send(way: Callable[[str], object]) -> None:
        way(link_to(stage, shared()))
        if not stays:
            scene.close()
        if sent:
            sent()

    def body() -> Widget:
        link = link_to(stage, shared())
        bare, fits = "#" not in link, len(link) <= qr.LONGEST
        pasting = _("Your friend pastes this code into Crownhead.") if bare else ""
        copy = _("Copy the code") if bare else _("Copy the link")
        return Stack(
            qr.QrCode(link, 180 if len(link) < 110 else 228) if fits else None,
            Text(f"{note} {pasting}".strip(), SMALL, MUTED, CENTRE),
            extra(),
            Button("scanned", _("Mark as sent"), partial(send, len), "check") if sent and fits else None,
            Row(
                Button("copy-link", copy, partial(send, host.copy), "copy", primary=not host.can_share),
                Button("share", _("Share"), partial(send, host.share), "share", primary=True)
                if host.can_share
                else None,
            ),
        )

    scene.open(Dialog("share", title, body, focus_key="share" if host.can_share else "copy-link", aside=True))


def share(scene: Scene, shared: links.Shared) -> None:
    """Something to look at."""
    note = _("It is all in the link, and is stored nowhere else.")
    if isinstance(shared, Record) and shared.annotated:
        note = _("The link holds only the moves. To send the variations and comments too, save a PDN file.")
    open_sharing(scene, _("Share"), lambda: shared, note)
