"""Hints, analysis, game review, puzzles and lessons: logic only."""

from game.coach.analysis import Evaluation, analyse
from game.coach.grades import Grade, MoveReview
from game.coach.hints import hint
from game.coach.puzzle import Answer, Attempt, Difficulty, Puzzle, Theme, daily_puzzle, next_puzzle, puzzles
from game.coach.review import Review
from game.coach.syllabus import lessons
from game.coach.tutor import Lesson, Tutor

__all__ = [
    "Answer",
    "Attempt",
    "Difficulty",
    "Evaluation",
    "Grade",
    "Lesson",
    "MoveReview",
    "Puzzle",
    "Review",
    "Theme",
    "Tutor",
    "analyse",
    "daily_puzzle",
    "hint",
    "lessons",
    "next_puzzle",
    "puzzles",
]
