"""The words and diagrams of How to play."""

from typing import NamedTuple

from game.i18n import N_
from game.rules import AMERICAN, SPANISH, Variant


class Example(NamedTuple):
    """A diagram, seen by the first mover, with an arrow for each of some legal moves."""

    variant: Variant
    fen: str
    moves: str


class Section(NamedTuple):
    heading: str
    text: str
    example: Example | None = None


class Topic(NamedTuple):
    title: str
    icon: str
    sections: tuple[Section, ...]


_AIM = Section(
    N_("The aim"), N_("Leave your opponent with no move: capture every piece, or block the ones that are left.")
)
_CAPTURING = N_(
    "Jump forward over an opposing piece next to yours, onto the empty square behind it. If you can capture, you "
    "must. If the same piece can then jump again, it must go on."
)

TOPICS = {
    "american": Topic(
        AMERICAN.english_title,
        "board",
        (
            _AIM,
            Section(
                N_("Moving"),
                N_(
                    "Each side has twelve men on the dark squares. By tradition Dark moves first. A man steps one "
                    "square diagonally forward, never back."
                ),
                Example(AMERICAN, "B:W21-32:B1-12", "10-14 10-15"),
            ),
            Section(N_("Capturing"), _CAPTURING, Example(AMERICAN, "B:W14,23,29,30:B2,4,9", "9x18x27")),
            Section(
                N_("Choosing a capture"),
                N_("With several captures on offer, choose any. It need not be the longest, but you must finish it."),
            ),
            Section(
                N_("Kings"),
                N_(
                    "A man that reaches the far row, the crownhead, is crowned, and that ends the move. A king steps "
                    "and captures one square at a time, backward as well as forward."
                ),
                Example(AMERICAN, "B:W29,32:BK15", "15-10 15-11 15-18 15-19"),
            ),
            Section(
                N_("Draws"),
                N_(
                    "The game is drawn when the same position comes up for the third time, or after 40 moves each "
                    "with no capture and no man moved. Two players may also agree to a draw."
                ),
            ),
        ),
    ),
    "spanish": Topic(
        SPANISH.english_title,
        "board",
        (
            _AIM,
            Section(
                N_("Moving"),
                N_(
                    "Each side has twelve men on the light squares, with the long diagonal at each player's right. "
                    "Light moves first. A man steps one square diagonally forward, never back."
                ),
                Example(SPANISH, "W:W1-12:B21-32", "10-13 10-14"),
            ),
            Section(N_("Capturing"), _CAPTURING),
            Section(
                N_("The law of quantity"),
                N_("With several captures on offer, you must choose one that takes the most pieces."),
                Example(SPANISH, "W:W9,12:B13,15,23", "12x19x28"),
            ),
            Section(
                N_("The law of quality"),
                N_(
                    "Among captures of equally many pieces, you must choose one that takes the most kings. Whether a "
                    "man or a king does the taking makes no difference."
                ),
                Example(SPANISH, "W:W9,12:BK13,15", "9x18"),
            ),
            Section(
                N_("Flying kings"),
                N_(
                    "A man that reaches the far row is crowned, and that ends the move. A king flies any distance "
                    "along a diagonal. It captures from afar and lands on any empty square behind its victim, but it "
                    "must land where it can capture on, if it can. Jumped pieces stay in the way until the move ends."
                ),
                Example(SPANISH, "W:WK1:B14,27,29", "1x23x30"),
            ),
            Section(
                N_("Draws"),
                N_(
                    "The game is drawn when the same position comes up for the third time, or after 20 moves each "
                    "with no capture and no man moved. Two players may also agree to a draw."
                ),
            ),
        ),
    ),
    "differences": Topic(
        N_("How the two differ"),
        "flip",
        (
            Section(
                N_("The board"),
                N_(
                    "American checkers is played on the dark squares, and Dark starts. Spanish draughts is its mirror "
                    "image, on the light squares, and Light starts."
                ),
            ),
            Section(
                N_("Kings"),
                N_("An American king takes one step. A Spanish king crosses the board, so it is worth far more."),
                Example(SPANISH, "W:WK14:B24", "14-1 14-4 14-25 14-32"),
            ),
            Section(
                N_("Choosing a capture"),
                N_(
                    "In American checkers the choice is yours. In Spanish draughts you must take the most pieces, and "
                    "then the most kings."
                ),
            ),
            Section(
                N_("Draws"),
                N_("Without progress, an American game is drawn after 40 moves each, and a Spanish one after 20."),
            ),
        ),
    ),
    "controls": Topic(
        N_("Controls"),
        "keys",
        (
            Section(
                N_("Moving"),
                N_(
                    "A ring marks each piece that can move. Tap one and then a dot, or drag it there. A thick ring "
                    "with an exclamation mark means that the piece has a capture, and you must capture."
                ),
            ),
            Section(
                N_("Several jumps"),
                N_(
                    "Tap each landing in turn, or just the last square if only one route leads there. To change your "
                    "mind halfway, tap Cancel or the square where the piece started."
                ),
            ),
            Section(
                N_("Undo and hints"),
                N_(
                    "One tap on Hint shows the piece, and a second shows the move. A game with undo or hints is "
                    "marked as assisted, and sets no record."
                ),
            ),
        ),
    ),
    "strategy": Topic(
        N_("Strategy tips"),
        "hint",
        (
            Section(
                N_("Hold the centre"),
                N_("A man in the middle has two ways forward and can help on either wing. At the edge it has one."),
            ),
            Section(
                N_("Advance together"),
                N_("A man cannot be jumped while the square behind it is filled. Bring up support before you push on."),
            ),
            Section(
                N_("Give one, take two"),
                N_(
                    "Captures are compulsory, so a gift can drag a piece to where you want it. Here the step offers a "
                    "man, and the answer to its capture is a double jump."
                ),
                Example(AMERICAN, "B:W17,19,21:B1,2,14", "2-6"),
            ),
            Section(
                N_("Trade when ahead"),
                N_("One man ahead counts for more as the board empties, so even trades help the leader."),
            ),
            Section(
                N_("Race for the long diagonal"),
                N_(
                    "In Spanish draughts the first king often decides the game, and a king on the long diagonal can "
                    "hold off several men. Giving up a man to crown is often worth it."
                ),
            ),
        ),
    ),
    "mistakes": Topic(
        N_("Beginners' mistakes"),
        "warning",
        (
            Section(
                N_("Not looking at the reply"),
                N_(
                    "Before you move, ask what your opponent can jump afterwards. This step leaves gaps behind it, "
                    "and loses two men at once."
                ),
                Example(AMERICAN, "B:W22,27,30:B3,4,11,14", "14-18"),
            ),
            Section(
                N_("Emptying the back row"),
                N_("Men at home stop your opponent from crowning. Keep two there for as long as you have other moves."),
            ),
            Section(
                N_("Hiding at the edges"),
                N_("A man at the edge cannot be jumped, but it gives up the centre and soon runs out of moves."),
            ),
            Section(
                N_("Leaving a king idle"),
                N_("Bring a new king into play behind the opposing men, which cannot capture backward."),
            ),
        ),
    ),
    "computer": Topic(
        N_("How the computer thinks"),
        "review",
        (
            Section(
                N_("Looking ahead"),
                N_(
                    "The computer tries moves and replies, follows every capture to its end, and judges the positions "
                    "that it reaches. Each level may look at a set number of positions, so it is as strong on a phone "
                    "as on a desktop, unless the phone is so slow that time runs out first."
                ),
            ),
            Section(N_("Beginner"), N_("Looks one move ahead, and now and then forgets to check your reply.")),
            Section(
                N_("Easy"), N_("Looks about three moves ahead. It gives nothing away outright, but falls for traps.")
            ),
            Section(
                N_("Medium"),
                N_(
                    "Looks four or five moves ahead, and judges by rules of thumb: the centre, the back row, "
                    "active kings."
                ),
            ),
            Section(N_("Hard"), N_("Looks about as far, but judges by patterns that it learned from playing itself.")),
            Section(
                N_("Expert"),
                N_("Looks about six moves ahead, and knows sound openings and every ending of up to four pieces."),
            ),
            Section(
                N_("Master"),
                N_("Knows all that, and looks about fifteen moves ahead in up to three seconds. A draw is a feat."),
            ),
        ),
    ),
    "questions": Topic(
        N_("Common questions"),
        "help",
        (
            Section(
                N_("Why can't I move this piece?"),
                N_("Most often because another piece has a capture. Tap the piece, and the game says why."),
            ),
            Section(N_("Can a man capture backward?"), N_("No, in neither variant. Only kings go backward.")),
            Section(N_("Can a man capture a king?"), N_("Yes, in both variants.")),
            Section(
                N_("Why did my new king stop jumping?"),
                N_("Being crowned ends the move. The king can capture from your next turn on."),
            ),
            Section(
                N_("What about huffing?"),
                N_("Removing a piece for missing a capture is an old custom. Here a capture cannot be missed."),
            ),
            Section(
                N_("Where are my games kept?"),
                N_(
                    "On this device only, and saved after every move. Clearing a browser's site data removes them, so "
                    "make a backup in Settings. It also carries them to another device."
                ),
            ),
        ),
    ),
}
