"""Quizzes and exams: what an author drafts, the papers drawn from it, and their grades."""
